; Nested loops with a private swap.
; RUN: private [{"array<int>": [5, -3, 9, 0, 5]}] => 0xfffd 0 5 5 9
; RUN: private [{"array<int>": [5, 4, 3, 2, 1]}] => 1 2 3 4 5
define void @sort(ptr sret([5 x i16]) %items, ptr byval([5 x i16]) "private_input" %input) {
entry:
  call void @llvm.memcpy.p0.p0.i64(ptr %items, ptr %input, i64 10, i1 false)
  br label %pass
pass:
  %end = phi i64 [ 4, %entry ], [ %shorter, %pass.end ]
  br label %compare
compare:
  %i = phi i64 [ 0, %pass ], [ %next, %step ]
  %next = add i64 %i, 1
  %left = getelementptr i16, ptr %items, i64 %i
  %right = getelementptr i16, ptr %items, i64 %next
  %a = load i16, ptr %left
  %b = load i16, ptr %right
  %is.wrong = icmp sgt i16 %a, %b
  br i1 %is.wrong, label %swap, label %step
swap:
  store i16 %b, ptr %left
  store i16 %a, ptr %right
  br label %step
step:
  %more = icmp ult i64 %next, %end
  br i1 %more, label %compare, label %pass.end
pass.end:
  %shorter = sub i64 %end, 1
  %again = icmp ne i64 %shorter, 0
  br i1 %again, label %pass, label %done
done:
  ret void
}
