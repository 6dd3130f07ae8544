; A field division on the side not taken, merged through memory.
; NATIVE: no, stock LLVM does not read the dialect
; RUN: private [{"field": 0}] => 7
; RUN: private [{"field": 1}] => 1
; RUN: private [{"field": 2}] => 0x2000000000000000000000000000000011234c7e04a67c8dcc96987680000001
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

define __zkllvm_field_pallas_base @invert(__zkllvm_field_pallas_base private_input %x) #0 {
entry:
  %slot = alloca __zkllvm_field_pallas_base, align 1
  store __zkllvm_field_pallas_base f0x7, ptr %slot, align 1
  %is.zero = icmp eq __zkllvm_field_pallas_base %x, f0x0
  br i1 %is.zero, label %done, label %divide
divide:
  %inverse = sdiv __zkllvm_field_pallas_base f0x1, %x
  store __zkllvm_field_pallas_base %inverse, ptr %slot, align 1
  br label %done
done:
  %result = load __zkllvm_field_pallas_base, ptr %slot, align 1
  ret __zkllvm_field_pallas_base %result
}

attributes #0 = { circuit }
