; Constant expressions that LLVM 16 allowed and LLVM 22 does not.
; NATIVE: no, stock LLVM does not read the dialect
; RUN: public [0] => 0x31
; RUN: public [256] => 0x131
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

@a = global i32 0
@b = global i32 0

define i32 @fold(i32 %x) #0 {
  %differ = add i32 %x, zext (i1 icmp ne (i32* @a, i32* @b) to i32)
  %result = add i32 %differ, select (i1 icmp eq (i32* @a, i32* null), i32 9, i32 mul (i32 shl (i32 3, i32 3), i32 2))
  ret i32 %result
}

attributes #0 = { circuit }
