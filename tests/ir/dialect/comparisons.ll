; Fields compare by their canonical values, and signed predicates agree with unsigned ones.
; NATIVE: no, stock LLVM does not read the dialect
; RUN: private [{"field": 5}, {"field": 5}] => 1 0 1 0
; RUN: private [{"field": 0}, \
;   {"field": "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000"}] \
;   => 0 1 0 1
; RUN: private [{"field": "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000"}, \
;   {"field": "0x40000000000000000000000000000000224698fc094cf91b992d30ecffffffff"}] \
;   => 0 0 1 0
; RUN: private [{"field": "0x4000000000000000000000000000000000000000000000000000000000000000"}, \
;   {"field": "0x3fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"}] \
;   => 0 0 1 0
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

define [4 x i1] @compare(__zkllvm_field_pallas_base private_input %a,
                         __zkllvm_field_pallas_base private_input %b) #0 {
  %eq = icmp eq __zkllvm_field_pallas_base %a, %b
  %ult = icmp ult __zkllvm_field_pallas_base %a, %b
  %uge = icmp uge __zkllvm_field_pallas_base %a, %b
  %slt = icmp slt __zkllvm_field_pallas_base %a, %b
  %r0 = insertvalue [4 x i1] undef, i1 %eq, 0
  %r1 = insertvalue [4 x i1] %r0, i1 %ult, 1
  %r2 = insertvalue [4 x i1] %r1, i1 %uge, 2
  %r3 = insertvalue [4 x i1] %r2, i1 %slt, 3
  ret [4 x i1] %r3
}

attributes #0 = { circuit }
