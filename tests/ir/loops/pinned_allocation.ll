; An array whose checked size comes from a public input, as `new long[count]` compiles.
; PINNED: 0=count
; RUN: public [1] private [9] => 9
; RUN: public [50] private [9] => 9
; RUN: public [50] private [8] => 8
; RUN: public [0] private [9] => exit 1 at "store" "out of bounds"
; RUN: public [-1] private [9] => exit 1 at "call ptr @_Znam" "alloc"
declare ptr @_Znam(i64)

define i64 @last(i32 %count, i64 "private_input" %x) {
  %wide = sext i32 %count to i64
  %checked = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %wide, i64 8)
  %product = extractvalue { i64, i1 } %checked, 0
  %overflows = extractvalue { i64, i1 } %checked, 1
  %size = select i1 %overflows, i64 -1, i64 %product
  %array = call ptr @_Znam(i64 %size)
  %end = getelementptr i64, ptr %array, i64 %wide
  %cell = getelementptr i64, ptr %end, i64 -1
  store i64 %x, ptr %cell
  %result = load i64, ptr %cell
  ret i64 %result
}
