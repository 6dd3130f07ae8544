; Reductions and lane-wise intrinsics on an odd number of lanes.
; RUN: private [{"vector<int>": [3, -7, 101, 15, -127]}] \
;   => 241 57 1 255 17 3 249 129 101 2 6 4 4 2 6 242 127 30 128 129 15 101 249 3
; RUN: private [{"vector<int>": [0, 1, 2, 3, 4]}] \
;   => 10 0 0 7 4 0 4 0 4 0 1 1 2 1 0 2 4 6 8 4 3 2 1 0
%Results = type { i8, i8, i8, i8, i8, i8, i8, i8, i8, <5 x i8>, <5 x i8>, <5 x i8> }

define %Results @run(<5 x i8> "private_input" %v) "circuit" {
  %add = call i8 @llvm.vector.reduce.add.v5i8(<5 x i8> %v)
  %mul = call i8 @llvm.vector.reduce.mul.v5i8(<5 x i8> %v)
  %and = call i8 @llvm.vector.reduce.and.v5i8(<5 x i8> %v)
  %or = call i8 @llvm.vector.reduce.or.v5i8(<5 x i8> %v)
  %xor = call i8 @llvm.vector.reduce.xor.v5i8(<5 x i8> %v)
  %umin = call i8 @llvm.vector.reduce.umin.v5i8(<5 x i8> %v)
  %umax = call i8 @llvm.vector.reduce.umax.v5i8(<5 x i8> %v)
  %smin = call i8 @llvm.vector.reduce.smin.v5i8(<5 x i8> %v)
  %smax = call i8 @llvm.vector.reduce.smax.v5i8(<5 x i8> %v)
  %ones = call <5 x i8> @llvm.ctpop.v5i8(<5 x i8> %v)
  %clamped = call <5 x i8> @llvm.sadd.sat.v5i8(<5 x i8> %v, <5 x i8> %v)
  %reversed = call <5 x i8> @llvm.vector.reverse.v5i8(<5 x i8> %v)
  %r0 = insertvalue %Results poison, i8 %add, 0
  %r1 = insertvalue %Results %r0, i8 %mul, 1
  %r2 = insertvalue %Results %r1, i8 %and, 2
  %r3 = insertvalue %Results %r2, i8 %or, 3
  %r4 = insertvalue %Results %r3, i8 %xor, 4
  %r5 = insertvalue %Results %r4, i8 %umin, 5
  %r6 = insertvalue %Results %r5, i8 %umax, 6
  %r7 = insertvalue %Results %r6, i8 %smin, 7
  %r8 = insertvalue %Results %r7, i8 %smax, 8
  %r9 = insertvalue %Results %r8, <5 x i8> %ones, 9
  %r10 = insertvalue %Results %r9, <5 x i8> %clamped, 10
  %r11 = insertvalue %Results %r10, <5 x i8> %reversed, 11
  ret %Results %r11
}
