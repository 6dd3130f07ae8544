; Recursion that constants end, with a frame of its own for each call.
; RUN: private [1] => 55
; RUN: private [1000] => 55000
define internal i32 @fibonacci(i32 %n, i32 %unit) {
entry:
  %saved = alloca i32
  %is.leaf = icmp ult i32 %n, 2
  br i1 %is.leaf, label %leaf, label %split
leaf:
  %value = mul i32 %n, %unit
  ret i32 %value
split:
  %one.less = sub i32 %n, 1
  %two.less = sub i32 %n, 2
  %left = call i32 @fibonacci(i32 %one.less, i32 %unit)
  store i32 %left, ptr %saved
  %right = call i32 @fibonacci(i32 %two.less, i32 %unit)
  %reloaded = load i32, ptr %saved
  %sum = add i32 %reloaded, %right
  ret i32 %sum
}

define i32 @tenth(i32 "private_input" %unit) "circuit" {
  %result = call i32 @fibonacci(i32 10, i32 %unit)
  ret i32 %result
}
