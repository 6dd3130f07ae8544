; A private index into a small table, for a load and for a store.
; RUN: private [0] => 1 20
; RUN: private [1] => 1 21
; RUN: private [3] => 1 20
; RUN: private [4] => exit 1 at "%old =" "out of bounds"
; RUN: private [-1] => exit 1 at "%old =" "out of bounds"
@table = global [4 x i32] [i32 10, i32 20, i32 30, i32 40]

define [2 x i32] @bump(i64 "private_input" %index) {
  %cell = getelementptr inbounds [4 x i32], ptr @table, i64 0, i64 %index
  %old = load i32, ptr %cell
  %new = add i32 %old, 1
  store i32 %new, ptr %cell
  %again = load i32, ptr %cell
  %digit = urem i32 %again, 10
  %second = load i32, ptr getelementptr (i32, ptr @table, i64 1)
  %r0 = insertvalue [2 x i32] poison, i32 %digit, 0
  %r1 = insertvalue [2 x i32] %r0, i32 %second, 1
  ret [2 x i32] %r1
}
