; The flag changes exactly at the edge of each intrinsic's range.
; FLAGS: --entry uadd
; RUN: private [4294967294, 1] => 4294967295 0
; RUN: private [4294967295, 1] => 0 1
define { i32, i1 } @uadd(i32 "private_input" %a, i32 "private_input" %b) {
  %r = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %r
}

; FLAGS: --entry sadd
; RUN: private [2147483646, 1] => 0x7fffffff 0
; RUN: private [2147483647, 1] => 0x80000000 1
; RUN: private [-2147483647, -1] => 0x80000000 0
; RUN: private [-2147483648, -1] => 0x7fffffff 1
define { i32, i1 } @sadd(i32 "private_input" %a, i32 "private_input" %b) {
  %r = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %r
}

; FLAGS: --entry usub
; RUN: private [5, 5] => 0 0
; RUN: private [5, 6] => 0xffffffff 1
define { i32, i1 } @usub(i32 "private_input" %a, i32 "private_input" %b) {
  %r = call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %r
}

; FLAGS: --entry ssub
; RUN: private [-1, -2147483648] => 0x7fffffff 0
; RUN: private [0, -2147483648] => 0x80000000 1
; RUN: private [-2147483648, 1] => 0x7fffffff 1
define { i32, i1 } @ssub(i32 "private_input" %a, i32 "private_input" %b) {
  %r = call { i32, i1 } @llvm.ssub.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %r
}

; FLAGS: --entry umul
; RUN: private [65535, 65537] => 0xffffffff 0
; RUN: private [65536, 65536] => 0 1
define { i32, i1 } @umul(i32 "private_input" %a, i32 "private_input" %b) {
  %r = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %r
}

; FLAGS: --entry smul
; RUN: private [-65536, 32768] => 0x80000000 0
; RUN: private [65536, 32768] => 0x80000000 1
; RUN: private [-2147483648, -1] => 0x80000000 1
; RUN: private [-1, -1] => 1 0
define { i32, i1 } @smul(i32 "private_input" %a, i32 "private_input" %b) {
  %r = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %r
}
