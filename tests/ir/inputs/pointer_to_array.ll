; The input decides how many items a pointer points to.
; PINNED: 0=count
; RUN: public [3] private [{"array<int>": [1, 20, 300]}] => 321
; RUN: public [3] private [{"array<int>": [4, 50, 600]}] => 654
; RUN: public [1] private [{"array<int>": [4, 50]}] => 4
; RUN: public [3] private [{"array<int>": [4, 50]}] => exit 1 at "load" "out of bounds"
define i32 @total(ptr "private_input" %items, i64 %count) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %cell = getelementptr i32, ptr %items, i64 %i
  %item = load i32, ptr %cell
  %sum = add i32 %total, %item
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum
}
