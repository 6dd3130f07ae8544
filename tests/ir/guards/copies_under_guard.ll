; memcpy on one side and memset on the other.
; RUN: private [1, "0x0102030405060708"] => 0x0102030405060708
; RUN: private [0, "0x0102030405060708"] => 0xffffffababababff
define i64 @fill(i1 "private_input" %c, i64 "private_input" %x) {
entry:
  %source = alloca i64
  %target = alloca i64
  store i64 %x, ptr %source
  store i64 -1, ptr %target
  br i1 %c, label %copy, label %set
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr %target, ptr %source, i64 8, i1 false)
  br label %done
set:
  %second = getelementptr i8, ptr %target, i64 1
  call void @llvm.memset.p0.i64(ptr %second, i8 171, i64 4, i1 false)
  br label %done
done:
  %result = load i64, ptr %target
  ret i64 %result
}
