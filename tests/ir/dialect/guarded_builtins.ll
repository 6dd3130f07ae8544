; Builtins that would fail, on the sides not taken.
; NATIVE: no, stock LLVM does not read the dialect
; RUN: private [0, {"field": 0}, {"field": 0}] => 0
; RUN: private [0, {"field": 77}, {"field": 5}] => 0
; RUN: private [1, {"field": 6}, {"field": 0}] => 3
; RUN: private [1, {"field": 8}, {"field": 0}] => exit 1 at "%bits, i32 3, __zkllvm" "more bits"
; RUN: private [2, {"field": 1}, {"field": 1}] => 4
; RUN: private [2, {"field": 0}, {"field": 0}] => exit 1 at "%between =" "division by zero"
; RUN: private [3, {"field": 0}, {"field": 0}] => 1
; RUN: private [3, {"field": 1}, {"field": 1}] => exit 1 at "%point =" "not on the curve"
target triple = "assigner"

define __zkllvm_field_pallas_base @choose(i8 private_input %which, __zkllvm_field_pallas_base private_input %x, __zkllvm_field_pallas_base private_input %y) circuit {
entry:
  %bits = alloca [3 x __zkllvm_field_pallas_base], align 1
  switch i8 %which, label %none [ i8 1, label %reverse  i8 2, label %interpolate  i8 3, label %compare ]
none:
  ret __zkllvm_field_pallas_base f0x0
reverse:
  call void @llvm.assigner.bit.decomposition.field.field(ptr %bits, i32 3, __zkllvm_field_pallas_base %x, i1 true)
  %reversed = call __zkllvm_field_pallas_base @llvm.assigner.bit.composition.field(ptr %bits, i32 3, i1 false)
  ret __zkllvm_field_pallas_base %reversed
interpolate:
  %between = call __zkllvm_field_pallas_base @llvm.assigner.fri.lin.inter.field(__zkllvm_field_pallas_base %x, __zkllvm_field_pallas_base f0x4, __zkllvm_field_pallas_base f0x9, __zkllvm_field_pallas_base %y)
  ret __zkllvm_field_pallas_base %between
compare:
  %point = call __zkllvm_curve_pallas @llvm.assigner.curve.init.curve.field(__zkllvm_field_pallas_base %x, __zkllvm_field_pallas_base %y)
  %double = add __zkllvm_curve_pallas %point, %point
  %is.identity = icmp eq __zkllvm_curve_pallas %point, %double
  %flag = itogf i1 %is.identity to __zkllvm_field_pallas_base
  ret __zkllvm_field_pallas_base %flag
}

declare void @llvm.assigner.bit.decomposition.field.field(ptr, i32, __zkllvm_field_pallas_base, i1)
declare __zkllvm_field_pallas_base @llvm.assigner.bit.composition.field(ptr, i32, i1)
declare __zkllvm_field_pallas_base @llvm.assigner.fri.lin.inter.field(__zkllvm_field_pallas_base, __zkllvm_field_pallas_base, __zkllvm_field_pallas_base, __zkllvm_field_pallas_base)
declare __zkllvm_curve_pallas @llvm.assigner.curve.init.curve.field(__zkllvm_field_pallas_base, __zkllvm_field_pallas_base)
