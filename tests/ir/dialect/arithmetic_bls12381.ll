; (a * b - 0x1F) / (a + b) in the circuit's own field.
; NATIVE: no, stock LLVM does not read the dialect
; FLAGS: -e bls12381
; RUN: private [{"field": 3}, \
;   {"field": 4}] \
;   => 0x76e051e599241e2f0e3547d37cc7a86aefd834a8eb84e7fd457179bb4328f7808c36db67bcedb6da2db2492492479e5
; RUN: private [{"field": "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa"}, \
;   {"field": "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa9"}] \
;   => 0x8ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063fcd104635a790520c0a395554e5c6aaaa9354ffffffffe398
; RUN: private [{"field": 0}, {"field": 0}] => exit 1 at "%ratio =" "by zero"
; RUN: private [{"field": "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab"}, \
;   {"field": 0}] \
;   => exit 2 "left"
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

define __zkllvm_field_bls12381_base @ratio(
    __zkllvm_field_bls12381_base private_input %left, __zkllvm_field_bls12381_base private_input %right) #0 {
  %product = mul __zkllvm_field_bls12381_base %left, %right
  %top = sub __zkllvm_field_bls12381_base %product, f0x1F
  %bottom = add __zkllvm_field_bls12381_base %left, %right
  %ratio = sdiv __zkllvm_field_bls12381_base %top, %bottom
  ret __zkllvm_field_bls12381_base %ratio
}

attributes #0 = { circuit }
