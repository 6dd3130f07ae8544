; LLVM 16's typed pointers, a struct with a field at byte 1, and the dialect's own heap.
; NATIVE: no, stock LLVM does not read the dialect
; RUN: public [{"struct<int, field>": [1, 20]}] => 40
; RUN: public [{"struct<int, field>": [0, 20]}] => 20
target datalayout = "e-m:e-p:64:8-a:8-i16:8-i32:8-i64:8-v768:8-v1152:8-v1536:8"
target triple = "assigner"

%Tagged = type { i8, __zkllvm_field_pallas_base }

define __zkllvm_field_pallas_base @maybe_double(%Tagged* byval(%Tagged) align 1 %input) #0 {
  %heap = call i8* @llvm.assigner.malloc(i64 33)
  %bytes = bitcast %Tagged* %input to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %heap, i8* %bytes, i64 33, i1 false)
  %tag = load i8, i8* %heap
  %after.tag = getelementptr i8, i8* %heap, i64 1
  %value.at = bitcast i8* %after.tag to __zkllvm_field_pallas_base*
  %value = load __zkllvm_field_pallas_base, __zkllvm_field_pallas_base* %value.at, align 1
  call void @llvm.assigner.free(i8* %heap)
  %twice = add __zkllvm_field_pallas_base %value, %value
  %is.set = icmp ne i8 %tag, 0
  %result = select i1 %is.set, __zkllvm_field_pallas_base %twice, __zkllvm_field_pallas_base %value
  ret __zkllvm_field_pallas_base %result
}

declare i8* @llvm.assigner.malloc(i64)
declare void @llvm.assigner.free(i8*)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)

attributes #0 = { circuit }
