; Numbers, strings, zeros, and pointers into other globals.
; RUN: private [0] => 7 105 0 10
; RUN: private [1000] => 7 105 0 1010
%Entry = type { i16, ptr }

@primes = constant [4 x i32] [i32 2, i32 3, i32 5, i32 7]
@text = private constant [3 x i8] c"hi\00"
@zeros = global [100 x i64] zeroinitializer
@entry = global %Entry { i16 -2, ptr getelementptr ([4 x i32], ptr @primes, i64 0, i64 3) }
@counter = global i32 10

define [4 x i32] @read(i32 "private_input" %x) {
  %pointer = load ptr, ptr getelementptr (%Entry, ptr @entry, i64 0, i32 1)
  %prime = load i32, ptr %pointer
  %letter = load i8, ptr getelementptr (i8, ptr @text, i64 1)
  %code = zext i8 %letter to i32
  %zero = load i32, ptr getelementptr (i8, ptr @zeros, i64 796)
  %old = load i32, ptr @counter
  %new = add i32 %old, %x
  store i32 %new, ptr @counter
  %count = load i32, ptr @counter
  %r0 = insertvalue [4 x i32] poison, i32 %prime, 0
  %r1 = insertvalue [4 x i32] %r0, i32 %code, 1
  %r2 = insertvalue [4 x i32] %r1, i32 %zero, 2
  %r3 = insertvalue [4 x i32] %r2, i32 %count, 3
  ret [4 x i32] %r3
}
