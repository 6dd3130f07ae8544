// Builds calls of the run-time library's float functions (guest/float/soft_float.h).
#ifndef ASSIGNER_FRONT_LLVM_SOFT_FLOAT_H
#define ASSIGNER_FRONT_LLVM_SOFT_FLOAT_H

#include "front/llvm/loader.h"

// 32 or 64 for the scalar types float and double, otherwise 0.
unsigned soft_width(LLVMTypeRef type);

// Calls __assigner_float_NAME(width, arguments...), which takes and returns only i64. A float
// argument goes as its bits, and an integer as its unsigned value; the result is cut to `result`.
LLVMValueRef soft_call(const Loader *loader, const char *name, unsigned width, LLVMTypeRef result,
                       const LLVMValueRef *arguments, unsigned count);

// `predicate` is an LLVMRealPredicate.
LLVMValueRef soft_compare(const Loader *loader, unsigned predicate, LLVMValueRef a, LLVMValueRef b);

LLVMValueRef soft_to_integer(const Loader *loader, LLVMValueRef value, LLVMTypeRef type,
                             bool is_signed);
LLVMValueRef soft_to_saturated(const Loader *loader, LLVMValueRef value, LLVMTypeRef type,
                               bool is_signed);
LLVMValueRef soft_from_integer(const Loader *loader, LLVMValueRef value, LLVMTypeRef type,
                               bool is_signed);

#endif
