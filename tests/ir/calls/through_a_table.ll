; A call through a pointer that is read from a constant table.
; RUN: private [6] => 72
; RUN: private [10] => 200
@steps = constant [2 x ptr] [ptr @square, ptr @double]

define internal i32 @square(i32 %x) {
  %y = mul i32 %x, %x
  ret i32 %y
}

define internal i32 @double(i32 %x) {
  %y = shl i32 %x, 1
  ret i32 %y
}

define i32 @pipeline(i32 "private_input" %x) "circuit" {
  %first = load ptr, ptr @steps
  %second = load ptr, ptr getelementptr (ptr, ptr @steps, i64 1)
  %y = call i32 %first(i32 %x)
  %z = call i32 %second(i32 %y)
  ret i32 %z
}
