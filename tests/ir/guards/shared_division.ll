; The same division under two guards: sharing it must keep the failure of each.
; RUN: private [1, 0, 12, 4] => 3
; RUN: private [0, 1, 12, 4] => 3
; RUN: private [1, 1, 12, 4] => 6
; RUN: private [0, 0, 12, 0] => 0
; RUN: private [1, 0, 12, 0] => exit 1 at "%q1 =" "by zero"
; RUN: private [0, 1, 12, 0] => exit 1 at "%q2 =" "by zero"
define i32 @twice(i1 "private_input" %c1, i1 "private_input" %c2, i32 "private_input" %a, i32 "private_input" %b) {
entry:
  br i1 %c1, label %first, label %middle
first:
  %q1 = udiv i32 %a, %b
  br label %middle
middle:
  %x = phi i32 [ %q1, %first ], [ 0, %entry ]
  br i1 %c2, label %second, label %done
second:
  %q2 = udiv i32 %a, %b
  br label %done
done:
  %y = phi i32 [ %q2, %second ], [ 0, %middle ]
  %sum = add i32 %x, %y
  ret i32 %sum
}
