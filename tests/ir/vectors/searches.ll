; What the vectoriser makes of loops that leave early, keep a last match or widen a sum.
; NATIVE: no, lli cannot compile these for x86-64
; RUN: private [{"vector<int>": [0, 0, 200, 7]}] => 2 7 210
; RUN: private [{"vector<int>": [5, 255, 0, 0]}] => 0 255 263
; RUN: private [{"vector<int>": [0, 0, 0, 0]}] => 4 99 3
%Results = type { i64, i8, i32 }

define %Results @run(<4 x i8> "private_input" %v) "circuit" {
  %set = icmp ne <4 x i8> %v, zeroinitializer
  %first = call i64 @llvm.experimental.cttz.elts.i64.v4i1(<4 x i1> %set, i1 false)
  %last = call i8 @llvm.experimental.vector.extract.last.active.v4i8(<4 x i8> %v, <4 x i1> %set, i8 99)
  %wide = zext <4 x i8> %v to <4 x i32>
  %sums = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v4i32(<2 x i32> <i32 1, i32 2>, <4 x i32> %wide)
  %sum = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %sums)
  call void (...) @llvm.fake.use(<4 x i8> %v)
  %r0 = insertvalue %Results poison, i64 %first, 0
  %r1 = insertvalue %Results %r0, i8 %last, 1
  %r2 = insertvalue %Results %r1, i32 %sum, 2
  ret %Results %r2
}
