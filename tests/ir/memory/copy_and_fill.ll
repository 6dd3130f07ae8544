; memset with a private byte, memcpy of parts of values and of a pointer, and an overlapping move.
; RUN: private [171, "0x11223344"] => 0xababababab1122332233abab
; RUN: private [0, -1] => 72057594037862400
define i96 @bytes(i8 "private_input" %fill, i32 "private_input" %word) {
  %buffer = alloca [12 x i8], align 16
  %source = alloca i32
  %link = alloca ptr
  %link.copy = alloca ptr
  store i32 %word, ptr %source
  store ptr %source, ptr %link
  call void @llvm.memcpy.p0.p0.i64(ptr %link.copy, ptr %link, i64 8, i1 false)
  %found = load ptr, ptr %link.copy
  %tail = getelementptr i8, ptr %found, i64 1
  %at2 = getelementptr i8, ptr %buffer, i64 2
  %at4 = getelementptr i8, ptr %buffer, i64 4
  call void @llvm.memset.p0.i32(ptr %buffer, i8 %fill, i32 12, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %at2, ptr %tail, i64 3, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %at4, ptr %at2, i64 6, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr null, ptr null, i64 0, i1 false)
  %result = load i96, ptr %buffer
  ret i96 %result
}
