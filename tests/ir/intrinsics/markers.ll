; Intrinsics that pass a value on, or do nothing.
; RUN: private [5] => 5 0
; RUN: private [-1] => 4294967295 0
%Results = type { i32, i1 }

define %Results @run(i32 "private_input" %x) "circuit" {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  store i32 %x, ptr %slot
  call void @llvm.prefetch.p0(ptr null, i32 0, i32 3, i32 1)
  call void @llvm.donothing()
  %frozen = call ptr @llvm.invariant.start.p0(i64 4, ptr %slot)
  %laundered = call ptr @llvm.launder.invariant.group.p0(ptr %slot)
  %inside = getelementptr i8, ptr %laundered, i64 3
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %inside, i64 -4)
  %loaded = load i32, ptr %aligned
  call void @llvm.invariant.end.p0(ptr %frozen, i64 4, ptr %slot)
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  %expected = call i32 @llvm.expect.i32(i32 %loaded, i32 5)
  %constant = call i1 @llvm.is.constant.i32(i32 %x)
  %r0 = insertvalue %Results poison, i32 %expected, 0
  %r1 = insertvalue %Results %r0, i1 %constant, 1
  ret %Results %r1
}
