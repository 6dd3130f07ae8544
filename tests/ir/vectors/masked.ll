; Masked access. A lane that is off may point anywhere.
; RUN: private [5, {"vector<int>": [5, 1000, 0, -9]}] \
;   => 13 1000 15 4294967287 15 0 10 0 10 7 11 7 15 11 10 5 0 13
; RUN: private [7, {"vector<int>": [1, 1, 2, 1000]}] \
;   => 13 14 15 1000 11 11 12 0 10 11 12 7 11 14 15 1 1 2
; RUN: private [0, {"vector<int>": [9, 9, 9, 9]}] => 9 9 9 9 0 0 0 0 7 7 7 7 10 11 12 13 14 15
; RUN: private [8, {"vector<int>": [0, 0, 0, 0]}] => exit 1 at "masked.load" "out of bounds"
; RUN: private [1, {"vector<int>": [6, 0, 0, 0]}] => exit 1 at "masked.gather" "out of bounds"
%Results = type { <4 x i32>, <4 x i32>, <4 x i32>, [6 x i32] }

@cells = global [6 x i32] [i32 10, i32 11, i32 12, i32 13, i32 14, i32 15]

define %Results @run(i4 "private_input" %bits, <4 x i32> "private_input" %indices) "circuit" {
  %mask = bitcast i4 %bits to <4 x i1>
  %tail = getelementptr i32, ptr @cells, i64 3
  %each = getelementptr i32, ptr @cells, <4 x i32> %indices
  %loaded = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %tail, i32 4, <4 x i1> %mask, <4 x i32> %indices)
  %gathered = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %each, i32 4, <4 x i1> %mask, <4 x i32> zeroinitializer)
  %expanded = call <4 x i32> @llvm.masked.expandload.v4i32(ptr @cells, <4 x i1> %mask, <4 x i32> splat (i32 7))
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %gathered, ptr @cells, i32 4, <4 x i1> %mask)
  call void @llvm.masked.compressstore.v4i32(<4 x i32> %indices, ptr %tail, <4 x i1> %mask)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %loaded, <4 x ptr> %each, i32 4, <4 x i1> %mask)
  %after = load [6 x i32], ptr @cells
  %r0 = insertvalue %Results poison, <4 x i32> %loaded, 0
  %r1 = insertvalue %Results %r0, <4 x i32> %gathered, 1
  %r2 = insertvalue %Results %r1, <4 x i32> %expanded, 2
  %r3 = insertvalue %Results %r2, [6 x i32] %after, 3
  ret %Results %r3
}
