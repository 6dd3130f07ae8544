; A failure counts even if nothing uses the value, or if the operands are constants.
; FLAGS: --entry unused
; RUN: private [3] => 3
; RUN: private [4] => 4
; RUN: private [0] => exit 1 at "%unused =" "by zero"
define i32 @unused(i32 "private_input" %a) {
  %unused = udiv i32 100, %a
  ret i32 %a
}

; FLAGS: --entry constant
; RUN: private [3] => exit 1 at "%never =" "by zero"
define i32 @constant(i32 "private_input" %a) {
  %never = urem i32 %a, 0
  ret i32 %never
}
