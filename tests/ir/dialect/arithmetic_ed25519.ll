; (a * b - 0x1F) / (a + b) in the circuit's own field.
; NATIVE: no, stock LLVM does not read the dialect
; FLAGS: -e ed25519
; RUN: private [{"field": 3}, \
;   {"field": 4}] \
;   => 0x4924924924924924924924924924924924924924924924924924924924924917
; RUN: private [{"field": "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec"}, \
;   {"field": "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeb"}] \
;   => 0x2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaae
; RUN: private [{"field": 0}, {"field": 0}] => exit 1 at "%ratio =" "by zero"
; RUN: private [{"field": "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"}, \
;   {"field": 0}] \
;   => exit 2 "left"
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

define __zkllvm_field_curve25519_base @ratio(
    __zkllvm_field_curve25519_base private_input %left, __zkllvm_field_curve25519_base private_input %right) #0 {
  %product = mul __zkllvm_field_curve25519_base %left, %right
  %top = sub __zkllvm_field_curve25519_base %product, f0x1F
  %bottom = add __zkllvm_field_curve25519_base %left, %right
  %ratio = sdiv __zkllvm_field_curve25519_base %top, %bottom
  ret __zkllvm_field_curve25519_base %ratio
}

attributes #0 = { circuit }
