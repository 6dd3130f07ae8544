; Programs that would never end, or never fit. bench/limits.py times their refusal.
declare ptr @malloc(i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @loop() {
entry:
  br label %round
round:
  %count = phi i64 [ 0, %entry ], [ %next, %round ]
  %next = add i64 %count, 3
  br label %round
}

define void @loop_on_input(i64 "private_input" %seed) {
entry:
  br label %round
round:
  %value = phi i64 [ %seed, %entry ], [ %next, %round ]
  %square = mul i64 %value, %value
  %next = udiv i64 %square, %seed
  br label %round
}

define void @loop_on_wide_constants() {
entry:
  br label %round
round:
  %value = phi i65536 [ -3, %entry ], [ %next, %round ]
  %square = mul i65536 %value, %value
  %next = add i65536 %square, 1
  br label %round
}

define void @loop_of_wide_sums() {
entry:
  br label %round
round:
  %value = phi i4096 [ -3, %entry ], [ %next, %round ]
  %next = sub i4096 %value, 1
  br label %round
}

define void @loop_of_fills() {
entry:
  %block = call ptr @malloc(i64 2000000)
  %half = getelementptr i8, ptr %block, i64 1000000
  br label %round
round:
  call void @llvm.memset.p0.i64(ptr %block, i8 7, i64 1000000, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %half, ptr %block, i64 1000000, i1 false)
  br label %round
}

define void @loop_of_allocations() {
entry:
  br label %round
round:
  %block = call ptr @malloc(i64 1)
  store i8 1, ptr %block
  br label %round
}

define void @loop_of_sparse_allocations() {
entry:
  br label %round
round:
  %block = call ptr @malloc(i64 4000000000)
  %last = getelementptr i8, ptr %block, i64 3999999999
  store i8 1, ptr %last
  br label %round
}

define void @loop_of_vectors() {
entry:
  br label %round
round:
  %value = phi <65536 x i32> [ splat (i32 3), %entry ], [ %next, %round ]
  %next = mul <65536 x i32> %value, splat (i32 5)
  br label %round
}

define void @recursion() {
  call void @recursion()
  ret void
}

define void @recursion_with_locals() {
  %block = alloca [100000 x i8]
  call void @llvm.memset.p0.i64(ptr %block, i8 1, i64 100000, i1 false)
  call void @recursion_with_locals()
  ret void
}

define void @terabyte_alloca() {
  %block = alloca [1099511627776 x i8]
  store i8 1, ptr %block
  ret void
}

define i64 @widest_integer(i64 "private_input" %seed) {
  %wide = zext i64 %seed to i8388607
  %square = mul i8388607 %wide, %wide
  %low = trunc i8388607 %square to i64
  ret i64 %low
}

define i64 @wide_products(i64 "private_input" %seed) {
entry:
  %first = sext i64 %seed to i65536
  br label %round
round:
  %count = phi i32 [ 0, %entry ], [ %later, %round ]
  %value = phi i65536 [ %first, %entry ], [ %next, %round ]
  %next = mul i65536 %value, %value
  %later = add i32 %count, 1
  %is_done = icmp eq i32 %later, 10000
  br i1 %is_done, label %exit, label %round
exit:
  %high = lshr i65536 %next, 65472
  %top = trunc i65536 %high to i64
  ret i64 %top
}
