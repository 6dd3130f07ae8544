; What a switch over strings becomes in position-independent code.
; RUN: private [0] => 114
; RUN: private [1] => 103
; NATIVE: no, it reads past the table
; RUN: private [2] => exit 1 at "call ptr @llvm.load.relative" "out of bounds"
@red = private constant [4 x i8] c"red\00"
@green = private constant [6 x i8] c"green\00"
@names = private constant [2 x i32] [
  i32 trunc (i64 sub (i64 ptrtoint (ptr @red to i64), i64 ptrtoint (ptr @names to i64)) to i32),
  i32 trunc (i64 sub (i64 ptrtoint (ptr @green to i64), i64 ptrtoint (ptr @names to i64)) to i32)]

define i8 @initial(i64 "private_input" %colour) {
  %offset = shl i64 %colour, 2
  %name = call ptr @llvm.load.relative.i64(ptr @names, i64 %offset)
  %letter = load i8, ptr %name
  ret i8 %letter
}
