; A pointer that was made from an integer stays in the allocation that it first named.
; NATIVE: no, an access out of bounds
; RUN: private ["0x100000000"] => exit 1 at "load"
; RUN: private [0] => 8
@t = global i32 8
@u = global i32 3
define i32 @walk(i64 "private_input" %i) "circuit" {
  %a = ptrtoint ptr @t to i64
  %b = xor i64 %a, 1
  %c = xor i64 %b, 1
  %d = inttoptr i64 %c to ptr
  %p = getelementptr i8, ptr %d, i64 %i
  %v = load i32, ptr %p
  ret i32 %v
}
