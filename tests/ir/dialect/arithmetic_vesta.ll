; (a * b - 0x1F) / (a + b) in the circuit's own field.
; NATIVE: no, stock LLVM does not read the dialect
; FLAGS: -e vesta
; RUN: private [{"field": 3}, \
;   {"field": 4}] \
;   => 0x92492492492492492492492492492492977ccb64a82f38d5d2eb3e024924922
; RUN: private [{"field": "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000000"}, \
;   {"field": "0x40000000000000000000000000000000224698fc0994a8dd8c46eb20ffffffff"}] \
;   => 0x1555555555555555555555555555555560c232feaddc3849d96cf90b0000000a
; RUN: private [{"field": 0}, {"field": 0}] => exit 1 at "%ratio =" "by zero"
; RUN: private [{"field": "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001"}, \
;   {"field": 0}] \
;   => exit 2 "left"
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

define __zkllvm_field_vesta_base @ratio(
    __zkllvm_field_vesta_base private_input %left, __zkllvm_field_vesta_base private_input %right) #0 {
  %product = mul __zkllvm_field_vesta_base %left, %right
  %top = sub __zkllvm_field_vesta_base %product, f0x1F
  %bottom = add __zkllvm_field_vesta_base %left, %right
  %ratio = udiv __zkllvm_field_vesta_base %top, %bottom
  ret __zkllvm_field_vesta_base %ratio
}

attributes #0 = { circuit }
