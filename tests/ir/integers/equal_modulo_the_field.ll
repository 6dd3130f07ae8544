; Wide integers that differ by the field's modulus are still different.
; RUN: private [1, 1] => 1
; RUN: private [1, "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000002"] => 0
; RUN: private ["0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001", 0] => 0
define i1 @same(i255 "private_input" %a, i255 "private_input" %b) {
  %same = icmp eq i255 %a, %b
  ret i1 %same
}
