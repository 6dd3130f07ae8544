; A pointer parameter takes its length from its input: the bytes and a final zero.
; RUN: public [{"string": ""}] => 0
; RUN: public [{"string": "abc"}] => 294
; RUN: public [{"string": "x\u00e9"}] => 484
define i32 @first_bytes(ptr %text) {
entry:
  %first = load i8, ptr %text
  %is.empty = icmp eq i8 %first, 0
  br i1 %is.empty, label %done, label %add
add:
  %at1 = getelementptr i8, ptr %text, i64 1
  %at2 = getelementptr i8, ptr %text, i64 2
  %second = load i8, ptr %at1
  %third = load i8, ptr %at2
  %a = zext i8 %first to i32
  %b = zext i8 %second to i32
  %c = zext i8 %third to i32
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  br label %done
done:
  %sum = phi i32 [ 0, %entry ], [ %abc, %add ]
  ret i32 %sum
}
