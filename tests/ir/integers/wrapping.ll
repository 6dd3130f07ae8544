; Sums, differences and products wrap at the type's width, whatever nsw and nuw promise.
; RUN: private [200, 100] => 44 100 32 44 32
; RUN: private [0, 255] => 255 1 0 255 0
; RUN: private [127, 127] => 254 0 1 254 1
define [5 x i8] @wrap(i8 "private_input" %a, i8 "private_input" %b) {
  %sum = add i8 %a, %b
  %difference = sub i8 %a, %b
  %product = mul i8 %a, %b
  %promised.sum = add nuw nsw i8 %a, %b
  %promised.product = mul nuw nsw i8 %a, %b
  %r0 = insertvalue [5 x i8] poison, i8 %sum, 0
  %r1 = insertvalue [5 x i8] %r0, i8 %difference, 1
  %r2 = insertvalue [5 x i8] %r1, i8 %product, 2
  %r3 = insertvalue [5 x i8] %r2, i8 %promised.sum, 3
  %r4 = insertvalue [5 x i8] %r3, i8 %promised.product, 4
  ret [5 x i8] %r4
}
