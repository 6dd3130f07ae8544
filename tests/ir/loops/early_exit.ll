; A constant exit bounds the loop, whatever its private exit does.
; RUN: private [{"array<int>": [4, 8, 15, 16, 15]}, 4] => 0
; RUN: private [{"array<int>": [4, 8, 15, 16, 15]}, 15] => 2
; RUN: private [{"array<int>": [1, 2, 3, 4, 5]}, 5] => 4
; RUN: private [{"array<int>": [1, 2, 3, 4, 5]}, 6] => 99
define i64 @find(ptr byval([5 x i32]) "private_input" %items, i32 "private_input" %wanted) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %step ]
  %cell = getelementptr i32, ptr %items, i64 %i
  %item = load i32, ptr %cell
  %found = icmp eq i32 %item, %wanted
  br i1 %found, label %hit, label %step
step:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 5
  br i1 %more, label %loop, label %miss
hit:
  ret i64 %i
miss:
  ret i64 99
}
