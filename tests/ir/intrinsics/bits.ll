; Counting and moving bits, in a width that is no power of two and in a wide one.
; RUN: private [0, 74, 0] => 0 37 37 0 0 74 0 0 128 0
; RUN: private ["0x1234567890", 5, "0x0102030405060708090a0b0c0d0e0f41"] \
;   => 15 0 4 4895622537 28098630144 68719476736 75744134272 \
;   86477989166325283654133605141959606785 7 6007599495966741797863302722782167940
; RUN: private [-1, -2, -1] \
;   => 37 0 0 137438953471 137438953471 137438953470 137438953471 \
;   340282366920938463463374607431768211455 0 340282366920938463463374607431768211455
%Results = type { i37, i37, i37, i37, i37, i37, i37, i128, i128, i128 }

define %Results @run(i37 "private_input" %a, i37 "private_input" %b, i128 "private_input" %w) "circuit" {
  %ones = call i37 @llvm.ctpop.i37(i37 %a)
  %leading = call i37 @llvm.ctlz.i37(i37 %a, i1 false)
  %trailing = call i37 @llvm.cttz.i37(i37 %a, i1 false)
  %mirrored = call i37 @llvm.bitreverse.i37(i37 %a)
  %left = call i37 @llvm.fshl.i37(i37 %a, i37 %b, i37 %b)
  %right = call i37 @llvm.fshr.i37(i37 %a, i37 %b, i37 %b)
  %fixed = call i37 @llvm.fshl.i37(i37 %a, i37 %b, i37 40)
  %swapped = call i128 @llvm.bswap.i128(i128 %w)
  %wide_leading = call i128 @llvm.ctlz.i128(i128 %w, i1 false)
  %rotated = call i128 @llvm.fshr.i128(i128 %w, i128 %w, i128 %w)
  %r0 = insertvalue %Results poison, i37 %ones, 0
  %r1 = insertvalue %Results %r0, i37 %leading, 1
  %r2 = insertvalue %Results %r1, i37 %trailing, 2
  %r3 = insertvalue %Results %r2, i37 %mirrored, 3
  %r4 = insertvalue %Results %r3, i37 %left, 4
  %r5 = insertvalue %Results %r4, i37 %right, 5
  %r6 = insertvalue %Results %r5, i37 %fixed, 6
  %r7 = insertvalue %Results %r6, i128 %swapped, 7
  %r8 = insertvalue %Results %r7, i128 %wide_leading, 8
  %r9 = insertvalue %Results %r8, i128 %rotated, 9
  ret %Results %r9
}
