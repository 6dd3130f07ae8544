; Euclid's algorithm ends when its private operands say so, and needs a bound.
; RUN: private [12, 18] => exit 3 "private_end.ll:" "--max-iterations"
; FLAGS: --max-iterations 10
; RUN: private [12, 18] => 6
; RUN: private [7, 0] => 7
; RUN: private [1071, 462] => 21
; RUN: private [46368, 28657] => exit 1 "--max-iterations"
define i32 @gcd(i32 "private_input" %first, i32 "private_input" %second) {
entry:
  br label %test
test:
  %a = phi i32 [ %first, %entry ], [ %b, %body ]
  %b = phi i32 [ %second, %entry ], [ %rest, %body ]
  %is.done = icmp eq i32 %b, 0
  br i1 %is.done, label %done, label %body
body:
  %rest = urem i32 %a, %b
  br label %test
done:
  ret i32 %a
}
