; A pointer survives ptrtoint, arithmetic, a copy as an integer, and inttoptr.
; RUN: private [5] => 5
; RUN: private [6] => 6
define i32 @round_trip(i32 "private_input" %x) {
  %pair = alloca [2 x i32], align 64
  %slot = alloca i64
  %second = getelementptr i32, ptr %pair, i64 1
  store i32 %x, ptr %second
  %address = ptrtoint ptr %pair to i64
  %misalignment = and i64 %address, 63
  %step = add i64 %misalignment, 4
  %moved = add i64 %address, %step
  store i64 %moved, ptr %slot
  %copy = load i64, ptr %slot
  %pointer = inttoptr i64 %copy to ptr
  %result = load i32, ptr %pointer
  ret i32 %result
}
