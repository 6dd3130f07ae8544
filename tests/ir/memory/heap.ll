; Each way to allocate, with its way to free.
; RUN: private [1] => 15
; RUN: private [100] => 1500
declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @_Znwm(i64)
declare void @_ZdlPv(ptr)
declare void @_ZdlPvm(ptr, i64)
declare ptr @_Znam(i64)
declare void @_ZdaPv(ptr)

define internal i32 @double_through(ptr %block, i32 %x) {
  %twice = shl i32 %x, 1
  store i32 %twice, ptr %block
  ret i32 %twice
}

define i32 @blocks(i32 "private_input" %x) "circuit" {
  %a = call ptr @malloc(i64 4)
  %b = call ptr @_Znwm(i64 4)
  %c = call ptr @_Znwm(i64 4)
  %d = call ptr @_Znam(i64 400)
  %empty = call ptr @malloc(i64 0)
  store i32 %x, ptr %a
  %x2 = call i32 @double_through(ptr %b, i32 %x)
  %x4 = call i32 @double_through(ptr %c, i32 %x2)
  %last = getelementptr i32, ptr %d, i64 99
  %x8 = call i32 @double_through(ptr %last, i32 %x4)
  %from.a = load i32, ptr %a
  call void @free(ptr %a)
  %from.b = load i32, ptr %b
  call void @_ZdlPv(ptr %b)
  %from.c = load i32, ptr %c
  call void @_ZdlPvm(ptr %c, i64 4)
  %from.d = load i32, ptr %last
  call void @_ZdaPv(ptr %d)
  call void @free(ptr %empty)
  call void @free(ptr null)
  %ab = add i32 %from.a, %from.b
  %cd = add i32 %from.c, %from.d
  %sum = add i32 %ab, %cd
  ret i32 %sum
}
