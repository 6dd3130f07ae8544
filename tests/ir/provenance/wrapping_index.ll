; An offset that wraps round the address space.
; NATIVE: no, an access out of bounds
; RUN: private ["0x4000000000000001"] => exit 1 at "load"
; RUN: private ["0x40000000"] => exit 1 at "load"
; RUN: private ["0xffffffffffffffff"] => exit 1 at "load"
; RUN: private [1] => 9
@t = global [12 x i32] [i32 8, i32 9, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1]
@u = global i32 3
define i32 @wrap(i64 "private_input" %i) "circuit" {
  %p = getelementptr i32, ptr @t, i64 %i
  %v = load i32, ptr %p
  ret i32 %v
}
