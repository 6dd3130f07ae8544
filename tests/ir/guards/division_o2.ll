; if (b) a / b else 100 % a, in registers: only the side taken can fail.
; RUN: private [17, 5] => 3
; RUN: private [17, 0] => 15
; RUN: private [0, 5] => 0
; RUN: private [0, 0] => exit 1 at "urem" "by zero"
; FLAGS: -e bn254
; RUN: private [17, 5] => 3
; RUN: private [17, 0] => 15
define i32 @divide(i32 "private_input" %a, i32 "private_input" %b) {
entry:
  %is.zero = icmp eq i32 %b, 0
  br i1 %is.zero, label %else, label %then
then:
  %quotient = udiv i32 %a, %b
  br label %done
else:
  %remainder = urem i32 100, %a
  br label %done
done:
  %result = phi i32 [ %quotient, %then ], [ %remainder, %else ]
  ret i32 %result
}
