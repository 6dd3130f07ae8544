; Signed division rounds towards zero, and signext makes the result print with its sign.
; FLAGS: --entry quotient
; RUN: public [-7] private [2] => -3
; RUN: public [7] private [-2] => -3
; RUN: public [-7] private [-2] => 3
; RUN: public [-32768] private [1] => -32768
; RUN: public [-32768] private [-1] => exit 1 at "sdiv" "overflow"
; RUN: public [1] private [0] => exit 1 at "sdiv" "by zero"
define signext i16 @quotient(i16 %a, i16 "private_input" %b) {
  %q = sdiv i16 %a, %b
  ret i16 %q
}

; FLAGS: --entry remainder
; RUN: public [-7] private [2] => -1
; RUN: public [7] private [-2] => 1
; RUN: public [-32768] private [-1] => exit 1 at "srem" "overflow"
define signext i16 @remainder(i16 %a, i16 "private_input" %b) {
  %r = srem i16 %a, %b
  ret i16 %r
}
