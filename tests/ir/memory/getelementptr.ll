; Nested indices, a narrow negative index, and a pointer that leaves its array and comes back.
; RUN: private [77] => 77 77 46
; RUN: private [-1] => 0xffff 0xffff 46
%Row = type { i32, [5 x i16] }

define [3 x i16] @address(i16 "private_input" %x) {
  %rows = alloca %Row, i32 3
  %cell = getelementptr inbounds %Row, ptr %rows, i64 2, i32 1, i8 4
  store i16 %x, ptr %cell
  %end = getelementptr %Row, ptr %rows, i32 3
  %back = getelementptr i16, ptr %end, i8 -2
  %a = load i16, ptr %back
  %far = getelementptr i8, ptr %cell, i64 1000000
  %near = getelementptr i8, ptr %far, i64 -1000000
  %b = load i16, ptr %near
  %after = getelementptr i16, ptr %cell, i64 1
  %high = ptrtoint ptr %after to i64
  %low = ptrtoint ptr %rows to i64
  %distance = sub i64 %high, %low
  %c = trunc i64 %distance to i16
  %r0 = insertvalue [3 x i16] poison, i16 %a, 0
  %r1 = insertvalue [3 x i16] %r0, i16 %b, 1
  %r2 = insertvalue [3 x i16] %r1, i16 %c, 2
  ret [3 x i16] %r2
}
