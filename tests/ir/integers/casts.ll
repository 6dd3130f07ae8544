; Casts are not no-ops: the same bits mean different numbers on the way.
; RUN: private ["0x1234567890abcdef"] => 239 239 4294967279 1 18446744073709551615 \
;   0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffef
; RUN: private [127] => 127 127 127 1 18446744073709551615 127
; RUN: private [-1] => 255 255 4294967295 1 18446744073709551615 \
;   0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
%Casts = type { i8, i32, i32, i1, i64, i300 }

define %Casts @casts(i64 "private_input" %a) {
  %byte = trunc i64 %a to i8
  %unsigned = zext i8 %byte to i32
  %signed = sext i8 %byte to i32
  %bit = trunc i64 %a to i1
  %mask = sext i1 %bit to i64
  %wide = sext i32 %signed to i300
  %r0 = insertvalue %Casts poison, i8 %byte, 0
  %r1 = insertvalue %Casts %r0, i32 %unsigned, 1
  %r2 = insertvalue %Casts %r1, i32 %signed, 2
  %r3 = insertvalue %Casts %r2, i1 %bit, 3
  %r4 = insertvalue %Casts %r3, i64 %mask, 4
  %r5 = insertvalue %Casts %r4, i300 %wide, 5
  ret %Casts %r5
}
