; Memory is bytes: a value can be read in parts, and a read can span several values.
; RUN: private ["0x1122334455667788", "0xaabb"] => 0x66 0x11223344 0xaabb1122 0x112233aabb667788
; RUN: private [-1, 0] => 0xff 0xffffffff 0xffff 0xffffff0000ffffff
%Parts = type { i8, i32, i32, i64 }

define %Parts @parts(i64 "private_input" %word, i16 "private_input" %half) {
  %buffer = alloca [10 x i8], align 8
  %at2 = getelementptr i8, ptr %buffer, i64 2
  %at3 = getelementptr i8, ptr %buffer, i64 3
  %at4 = getelementptr i8, ptr %buffer, i64 4
  %at6 = getelementptr i8, ptr %buffer, i64 6
  %at8 = getelementptr i8, ptr %buffer, i64 8
  store i64 %word, ptr %buffer
  store i16 %half, ptr %at8
  %byte = load i8, ptr %at2
  %high = load i32, ptr %at4
  %across = load i32, ptr %at6, align 1
  store i16 %half, ptr %at3, align 1
  %patched = load i64, ptr %buffer
  %r0 = insertvalue %Parts poison, i8 %byte, 0
  %r1 = insertvalue %Parts %r0, i32 %high, 1
  %r2 = insertvalue %Parts %r1, i32 %across, 2
  %r3 = insertvalue %Parts %r2, i64 %patched, 3
  ret %Parts %r3
}
