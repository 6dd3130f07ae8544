; Globals that point at each other, walked until the pointer comes back.
; RUN: private [1] => 123
; RUN: private [2] => 246
%Node = type { i32, ptr }

@a = global %Node { i32 100, ptr @b }
@b = global %Node { i32 20, ptr @c }
@c = global %Node { i32 3, ptr @a }

define i32 @walk(i32 "private_input" %weight) {
entry:
  br label %loop
loop:
  %node = phi ptr [ @a, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %value = load i32, ptr %node
  %weighted = mul i32 %value, %weight
  %sum = add i32 %total, %weighted
  %link = getelementptr %Node, ptr %node, i64 0, i32 1
  %next = load ptr, ptr %link
  %is.back = icmp eq ptr %next, @a
  br i1 %is.back, label %done, label %loop
done:
  ret i32 %sum
}
