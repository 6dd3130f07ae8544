; freeze passes a value through, and undef and poison read as zero.
; NATIVE: no, undef may be anything there
; RUN: private [5] => 5
; RUN: private [-1] => 0xffffffff
define i32 @frozen(i32 "private_input" %a) {
  %same = freeze i32 %a
  %zero = freeze i32 undef
  %pair = freeze { i32, i32 } poison
  %member = extractvalue { i32, i32 } %pair, 1
  %sum = add i32 %same, %zero
  %total = add i32 %sum, %member
  %result = add i32 %total, undef
  ret i32 %result
}
