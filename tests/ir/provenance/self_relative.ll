; One address plus the distance to another is that other.
; RUN: private [5] => 5
; RUN: private [6] => 6
define i32 @relative(i32 "private_input" %x) "circuit" {
  %a = alloca i32
  %b = alloca i32
  store i32 %x, ptr %b
  %from = ptrtoint ptr %a to i64
  %to = ptrtoint ptr %b to i64
  %distance = sub i64 %to, %from
  %sum = add i64 %from, %distance
  %p = inttoptr i64 %sum to ptr
  %v = load i32, ptr %p
  ret i32 %v
}
