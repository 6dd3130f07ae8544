; Fresh memory reads as zero.
; NATIVE: no, it may hold anything there
; RUN: private [7] => 7
; RUN: private [255] => 255
declare ptr @malloc(i64)

define i64 @fresh(i8 "private_input" %x) {
  %stack = alloca i64
  %heap = call ptr @malloc(i64 8)
  store i8 %x, ptr %stack
  %a = load i64, ptr %stack
  %b = load i64, ptr %heap
  %sum = add i64 %a, %b
  ret i64 %sum
}
