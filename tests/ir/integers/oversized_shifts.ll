; A shift by the width or more is poison, and gives what x86-64's instruction does.
; NATIVE: no, the values are poison
; RUN: private [0, 0] => 0 0 0 0
; RUN: private ["0x80000001", 31] => 0x80000000 1 0xffffffff 0xff800000
; RUN: private ["0x80000001", 32] => 0x80000001 0x80000001 0x80000001 0xff800000
; RUN: private ["0x80000001", 33] => 2 0x40000000 0xc0000000 0xff800000
; RUN: private ["0x80000001", "0xffffffff"] => 0x80000000 1 0xffffffff 0xff800000
define [4 x i32] @shifts(i32 "private_input" %a, i32 "private_input" %by) {
  %left = shl i32 %a, %by
  %right = lshr i32 %a, %by
  %signed = ashr i32 %a, %by
  %fixed = ashr i32 %a, 40
  %r0 = insertvalue [4 x i32] poison, i32 %left, 0
  %r1 = insertvalue [4 x i32] %r0, i32 %right, 1
  %r2 = insertvalue [4 x i32] %r1, i32 %signed, 2
  %r3 = insertvalue [4 x i32] %r2, i32 %fixed, 3
  ret [4 x i32] %r3
}
