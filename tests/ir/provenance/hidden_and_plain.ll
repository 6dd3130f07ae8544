; A pointer that was hidden in an integer still works when it is merged with a plain one.
; RUN: private [1] => 5
; RUN: private [0] => 6
define i32 @mixed(i1 "private_input" %c) "circuit" {
  %a = alloca [2 x i32]
  %b = alloca i32
  store i32 5, ptr %a
  store i32 6, ptr %b
  %plain = ptrtoint ptr %b to i64
  %hidden = xor i64 %plain, 85
  %shown = xor i64 %hidden, 85
  %q = inttoptr i64 %shown to ptr
  %p = select i1 %c, ptr %a, ptr %q
  %slot = alloca [16 x ptr]
  %i = zext i1 %c to i64
  %j = mul i64 %i, 9
  %k = urem i64 %j, 13
  %at = getelementptr ptr, ptr %slot, i64 %k
  store ptr %p, ptr %at
  %r = load ptr, ptr %at
  %v = load i32, ptr %r
  ret i32 %v
}
