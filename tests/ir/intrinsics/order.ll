; Extremes and three-way comparisons, where signed and unsigned order differ.
; RUN: private [-4096, 4095] => 4095 4096 4096 4095 4096 1 255
; RUN: private [7, -1] => 7 8191 8191 7 7 3 1
; RUN: private [-5, -5] => 8187 8187 8187 8187 5 0 0
; RUN: private [3, 9] => 3 9 3 9 3 3 255
%Results = type { i13, i13, i13, i13, i13, i2, i8 }

define %Results @run(i13 "private_input" %a, i13 "private_input" %b) "circuit" {
  %umin = call i13 @llvm.umin.i13(i13 %a, i13 %b)
  %umax = call i13 @llvm.umax.i13(i13 %a, i13 %b)
  %smin = call i13 @llvm.smin.i13(i13 %a, i13 %b)
  %smax = call i13 @llvm.smax.i13(i13 %a, i13 %b)
  %abs = call i13 @llvm.abs.i13(i13 %a, i1 false)
  %ucmp = call i2 @llvm.ucmp.i2.i13(i13 %a, i13 %b)
  %scmp = call i8 @llvm.scmp.i8.i13(i13 %a, i13 %b)
  %r0 = insertvalue %Results poison, i13 %umin, 0
  %r1 = insertvalue %Results %r0, i13 %umax, 1
  %r2 = insertvalue %Results %r1, i13 %smin, 2
  %r3 = insertvalue %Results %r2, i13 %smax, 3
  %r4 = insertvalue %Results %r3, i13 %abs, 4
  %r5 = insertvalue %Results %r4, i2 %ucmp, 5
  %r6 = insertvalue %Results %r5, i8 %scmp, 6
  ret %Results %r6
}
