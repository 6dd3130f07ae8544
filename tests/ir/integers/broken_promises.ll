; A prover can break what flags and metadata promise, so they must not narrow any range.
; NATIVE: no, the values are poison
; FLAGS: --entry wrapped_sum
; RUN: private [255] => 0
; RUN: private [7] => 1
define i1 @wrapped_sum(i8 "private_input" %a) {
  %next = add nuw i8 %a, 1
  %larger = icmp ugt i8 %next, %a
  ret i1 %larger
}

; FLAGS: --entry ranged_load
; RUN: private [200] => 100
; RUN: private [1] => 0
define i8 @ranged_load(i8 "private_input" %a) {
  %slot = alloca i8
  store i8 %a, ptr %slot
  %small = load i8, ptr %slot, !range !{i8 0, i8 2}
  %half = lshr i8 %small, 1
  ret i8 %half
}

; FLAGS: --entry overlapping_or
; RUN: private [6, 3] => 7
; RUN: private [4, 3] => 7
define i8 @overlapping_or(i8 "private_input" %a, i8 "private_input" %b) {
  %both = or disjoint i8 %a, %b
  ret i8 %both
}

; FLAGS: --entry inexact
; RUN: private [135] => 19
; RUN: private [14] => 2
define i16 @inexact(i8 "private_input" %a) {
  %wide = zext nneg i8 %a to i16
  %seventh = udiv exact i16 %wide, 7
  ret i16 %seventh
}
