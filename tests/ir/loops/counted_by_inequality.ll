; An optimised loop ends on `i != n`. The range of n bounds it, so a private n needs no flag.
; RUN: private [0, 7] => 0
; RUN: private [5, 7] => 35
; RUN: private [255, 7] => 1785
define i32 @times(i8 "private_input" %count, i32 "private_input" %step) {
entry:
  %n = zext i8 %count to i64
  %empty = icmp eq i8 %count, 0
  br i1 %empty, label %done, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %sum = add i32 %total, %step
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, %n
  br i1 %last, label %done, label %loop
done:
  %result = phi i32 [ 0, %entry ], [ %sum, %loop ]
  ret i32 %result
}
