; Saturation at each end, and just short of it.
; RUN: private [127, 1, 1] => 128 126 254 127 126 127
; RUN: private [-128, 1, 1] => 129 127 255 129 128 128
; RUN: private [-128, -1, 0] => 255 0 128 128 129 128
; RUN: private [100, -100, 7] => 255 0 255 0 127 127
; RUN: private [-2, 1, 6] => 255 253 255 255 253 128
; RUN: private [1, 126, 7] => 127 0 128 127 131 127
%Results = type { i8, i8, i8, i8, i8, i8 }

define %Results @run(i8 "private_input" %a, i8 "private_input" %b, i8 "private_input" %n) "circuit" {
  %uadd = call i8 @llvm.uadd.sat.i8(i8 %a, i8 %b)
  %usub = call i8 @llvm.usub.sat.i8(i8 %a, i8 %b)
  %ushl = call i8 @llvm.ushl.sat.i8(i8 %a, i8 %n)
  %sadd = call i8 @llvm.sadd.sat.i8(i8 %a, i8 %b)
  %ssub = call i8 @llvm.ssub.sat.i8(i8 %a, i8 %b)
  %sshl = call i8 @llvm.sshl.sat.i8(i8 %a, i8 %n)
  %r0 = insertvalue %Results poison, i8 %uadd, 0
  %r1 = insertvalue %Results %r0, i8 %usub, 1
  %r2 = insertvalue %Results %r1, i8 %ushl, 2
  %r3 = insertvalue %Results %r2, i8 %sadd, 3
  %r4 = insertvalue %Results %r3, i8 %ssub, 4
  %r5 = insertvalue %Results %r4, i8 %sshl, 5
  ret %Results %r5
}
