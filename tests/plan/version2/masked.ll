; The source of masked.plan, which was saved with LLVM 19 and --trust-hints. It doubles the bytes
; that the mask names, and clears the others.
declare void @__assigner_hint(ptr, ptr, ptr, i64)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, i32, <4 x i1>, <4 x i8>)
declare <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i8>)
declare void @llvm.masked.store.v4i8.p0(<4 x i8>, ptr, i32, <4 x i1>)
declare void @llvm.masked.scatter.v4i8.v4p0(<4 x i8>, <4 x ptr>, i32, <4 x i1>)

define void @double(ptr %input, ptr %output) {
  %copy = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %copy)
  %place = getelementptr i8, ptr %input, i64 4
  %byte = load i8, ptr %place
  %bits = trunc i8 %byte to i4
  %mask = bitcast i4 %bits to <4 x i1>
  %each = getelementptr i8, ptr %copy, <4 x i64> <i64 3, i64 2, i64 1, i64 0>
  %first = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr %input, i32 1, <4 x i1> %mask, <4 x i8> zeroinitializer)
  call void @llvm.masked.scatter.v4i8.v4p0(<4 x i8> %first, <4 x ptr> %each, i32 1, <4 x i1> %mask)
  %second = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> %each, i32 1, <4 x i1> %mask, <4 x i8> splat (i8 9))
  %sum = add <4 x i8> %first, %second
  store i32 0, ptr %output
  call void @llvm.masked.store.v4i8.p0(<4 x i8> %sum, ptr %output, i32 1, <4 x i1> %mask)
  ret void
}

define i32 @run(i32 "private_input" %bytes, i8 "private_input" %mask) "circuit" {
  %input = alloca [5 x i8], align 4
  %output = alloca i32
  %place = getelementptr i8, ptr %input, i64 4
  store i32 %bytes, ptr %input
  store i8 %mask, ptr %place
  call void @__assigner_hint(ptr @double, ptr %input, ptr %output, i64 4)
  %result = load i32, ptr %output
  ret i32 %result
}
