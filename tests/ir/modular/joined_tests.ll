; What an optimiser makes of a == 0 && b == c.
; RUN: private [0, 5, 5] => 1
; RUN: private [0, 5, "0x100000000000000000000000000000000000000005"] => 0
; RUN: private ["0x8000000000000000000000000000000000000000000000000000000000000000", 5, 5] => 0
define i1 @all(i256 "private_input" %a, i256 "private_input" %b, i256 "private_input" %c) "circuit" {
  %different = xor i256 %b, %c
  %any = or i256 %a, %different
  %none = icmp eq i256 %any, 0
  ret i1 %none
}
