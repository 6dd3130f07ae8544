; itogf takes the wrapped, unsigned value of its operand.
; NATIVE: no, stock LLVM does not read the dialect
; RUN: public [200, 100] => 1936
; RUN: public [-2, 1] => 65025
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

define __zkllvm_field_pallas_base @square(i8 %a, i8 %b) #0 {
  %sum = add i8 %a, %b
  %element = itogf i8 %sum to __zkllvm_field_pallas_base
  %square = mul __zkllvm_field_pallas_base %element, %element
  ret __zkllvm_field_pallas_base %square
}

attributes #0 = { circuit }
