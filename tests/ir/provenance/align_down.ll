; An address less its own low bits is rounded down, whichever allocation it lies in.
; RUN: private [0] => 6
; RUN: private [1] => 5
define i8 @align_down(i1 "private_input" %c) "circuit" {
  %a = alloca [8 x i8], align 8
  %b = alloca [8 x i8], align 8
  store i8 5, ptr %a
  store i8 6, ptr %b
  %base = select i1 %c, ptr %a, ptr %b
  %inside = getelementptr i8, ptr %base, i64 3
  %address = ptrtoint ptr %inside to i64
  %excess = and i64 %address, 7
  %rounded = sub i64 %address, %excess
  %p = inttoptr i64 %rounded to ptr
  %v = load i8, ptr %p
  ret i8 %v
}
