// Builds the code that takes a value from one of its shape's layouts to the other.
#ifndef ASSIGNER_FRONT_LLVM_CONVERSION_H
#define ASSIGNER_FRONT_LLVM_CONVERSION_H

#include "front/llvm/shape.h"

typedef enum { INTO_MEMORY, OUT_OF_MEMORY } Direction;

// Converts `count` values, an i64. The destination must hold zeros, which is what stays wherever
// the value has no meaning.
void build_conversion(const Loader *loader, const Shape *shape, LLVMValueRef count,
                      LLVMValueRef outer, LLVMValueRef memory, Direction way);

// Gives memory one value of a slice's shape, whose elements are `length`, an i64, from `outer` on.
void build_slice(const Loader *loader, const Shape *shape, LLVMValueRef length, LLVMValueRef outer,
                 LLVMValueRef memory);

// Calls a function of one or two arguments that is built in, or that the run-time library has.
LLVMValueRef build_named_call(const Loader *loader, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count);

// These assume no alignment.
LLVMValueRef build_load(const Loader *loader, LLVMTypeRef type, LLVMValueRef base, uint64_t offset);
void build_store(const Loader *loader, LLVMValueRef value, LLVMValueRef base, uint64_t offset);

// `size` is an i64.
LLVMValueRef build_zeroed(const Loader *loader, LLVMValueRef size, uint64_t alignment);

static inline LLVMValueRef build_size(const Loader *loader, uint64_t value) {
    return LLVMConstInt(LLVMInt64TypeInContext(loader->context), value, false);
}

#endif
