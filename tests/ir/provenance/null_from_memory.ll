; A null pointer that was never stored, only read from zeroed memory, reaches no allocation either.
; NATIVE: no, it would crash
; RUN: private [0, "0x100000000", 0] => exit 1 at "store i32"
; RUN: private [1, "0x100000000", 0] => exit 1 at "store i32"
; RUN: private [1, "0x100000000", 11] => exit 1 at "store i32"
; RUN: private [1, 0, 11] => 8
@balance = global i32 8
@spare = global i32 0
@slots = global [16 x ptr] zeroinitializer
define i32 @null_from_memory(i1 "private_input" %fills, i64 "private_input" %offset, i4 "private_input" %slot) "circuit" {
entry:
  br i1 %fills, label %fill, label %use
fill:
  store ptr @spare, ptr getelementptr (ptr, ptr @slots, i64 11)
  br label %use
use:
  %index = zext i4 %slot to i64
  %at = getelementptr ptr, ptr @slots, i64 %index
  %base = load ptr, ptr %at
  %p = getelementptr i8, ptr %base, i64 %offset
  store i32 1000, ptr %p
  %v = load i32, ptr @balance
  ret i32 %v
}
