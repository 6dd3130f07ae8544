; The phis of a block read their operands all at once.
; RUN: private [1, 2] => 201
; RUN: private [9, 4] => 409
define i32 @swap(i32 "private_input" %first, i32 "private_input" %second) {
entry:
  br label %loop
loop:
  %a = phi i32 [ %first, %entry ], [ %b, %loop ]
  %b = phi i32 [ %second, %entry ], [ %a, %loop ]
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  %hundreds = mul i32 %a, 100
  %result = add i32 %hundreds, %b
  ret i32 %result
}
