; An index from a null pointer reaches no allocation.
; NATIVE: no, it would crash
; RUN: private [0, "0x40000000"] => exit 1 at "load"
; RUN: private [1, "0x40000000"] => exit 1 at "load"
; RUN: private [1, 1] => 4
@secret = global i32 8
@table = global [2 x i32] [i32 3, i32 4]
define i32 @null_index(i1 "private_input" %has_table, i32 "private_input" %i) "circuit" {
  %base = select i1 %has_table, ptr @table, ptr null
  %wide = zext i32 %i to i64
  %p = getelementptr i32, ptr %base, i64 %wide
  %v = load i32, ptr %p
  ret i32 %v
}
