; select on scalars, aggregates and pointers.
; RUN: private [1, 10, 20] => 10 20 11
; RUN: private [0, 10, 20] => 20 7 21
define [3 x i32] @choose(i1 "private_input" %c, i32 "private_input" %a, i32 "private_input" %b) {
  %scalar = select i1 %c, i32 %a, i32 %b
  %pair = insertvalue { i8, i32 } zeroinitializer, i32 %b, 1
  %chosen = select i1 %c, { i8, i32 } %pair, { i8, i32 } { i8 1, i32 7 }
  %member = extractvalue { i8, i32 } %chosen, 1
  %x = alloca i32
  %y = alloca i32
  store i32 %a, ptr %x
  store i32 %b, ptr %y
  %pointer = select i1 %c, ptr %x, ptr %y
  %loaded = load i32, ptr %pointer
  %next = add i32 %loaded, 1
  %r0 = insertvalue [3 x i32] poison, i32 %scalar, 0
  %r1 = insertvalue [3 x i32] %r0, i32 %member, 1
  %r2 = insertvalue [3 x i32] %r1, i32 %next, 2
  ret [3 x i32] %r2
}
