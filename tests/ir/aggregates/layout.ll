; Padding and packing follow the data layout, when a whole struct is stored and read in parts.
; RUN: private [1, 2, 3] => 2 3 0x0300000002 16
; RUN: private [-1, -2, -3] => 0xfffffffe 0xfffd 0xfffdfffffffe 16
target datalayout = "e-m:e-i64:64-i128:128-n8:16:32:64-S128"

%Padded = type { i8, i32, i16 }
%Packed = type <{ i8, i32, i16 }>
%Results = type { i32, i16, i48, i64 }

define %Results @parts(i8 "private_input" %a, i32 "private_input" %b, i16 "private_input" %c) {
  %padded = alloca %Padded
  %p0 = insertvalue %Padded poison, i8 %a, 0
  %p1 = insertvalue %Padded %p0, i32 %b, 1
  %p2 = insertvalue %Padded %p1, i16 %c, 2
  store %Padded %p2, ptr %padded
  %at4 = getelementptr i8, ptr %padded, i64 4
  %at8 = getelementptr i8, ptr %padded, i64 8
  %word = load i32, ptr %at4
  %half = load i16, ptr %at8

  %packed = alloca %Packed
  %q0 = insertvalue %Packed poison, i8 %a, 0
  %q1 = insertvalue %Packed %q0, i32 %b, 1
  %q2 = insertvalue %Packed %q1, i16 %c, 2
  store %Packed %q2, ptr %packed
  %at1 = getelementptr i8, ptr %packed, i64 1
  %both = load i48, ptr %at1, align 1

  %size = ptrtoint ptr getelementptr ({ i8, i64 }, ptr null, i64 1) to i64
  %r0 = insertvalue %Results poison, i32 %word, 0
  %r1 = insertvalue %Results %r0, i16 %half, 1
  %r2 = insertvalue %Results %r1, i48 %both, 2
  %r3 = insertvalue %Results %r2, i64 %size, 3
  ret %Results %r3
}
