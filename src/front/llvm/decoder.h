// From LLVM's objects to the plain data of ir.h.
#ifndef ASSIGNER_FRONT_LLVM_DECODER_H
#define ASSIGNER_FRONT_LLVM_DECODER_H

#include <llvm-c/Target.h>

#include "front/llvm/loader.h"
#include "front/llvm/values.h"

// Types and constants that nest deeper decode as unsupported, so that users of them may recurse.
enum { DECODER_MOST_DEPTH = 512 };

// The run-time library was compiled for its own data layout, which need not be the program's.
typedef struct {
    LLVMTargetDataRef data;
    PointerMap types;
    PointerMap constants;
} Layout;

typedef struct {
    Loader *loader;
    Layout program;
    Layout native;
    Layout *layout;     // of what is being decoded
    PointerMap indices; // of globals, functions, blocks and registers
    VEC(IrConstant) constants;
    size_t depth;
} Decoder;

static inline void index_set(Decoder *decoder, PointerMap *map, const void *key, uint32_t index) {
    uint32_t *boxed = SCRATCH(decoder->loader, uint32_t, 1);
    *boxed = index;
    map_set(decoder->loader, map, key, boxed);
}

// IR_NONE if there is none.
static inline uint32_t index_get(const PointerMap *map, const void *key) {
    const uint32_t *boxed = map_get(map, key);
    return boxed ? *boxed : IR_NONE;
}

const IrType *decode_type(Decoder *decoder, LLVMTypeRef type);
const IrType *decode_dialect_type(Decoder *decoder, const DialectType *dialect);
uint32_t decode_constant(Decoder *decoder, LLVMValueRef value);
IrOperand decode_operand(Decoder *decoder, LLVMValueRef value);

// An instruction or a constant expression; all but its result, place and text.
void decode_operation(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value);

// Its last step: makes the operation IR_UNSUPPORTED, and names it, if it cannot be run.
void decode_refusal(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value);

void decode_function(Decoder *decoder, IrFunction *decoded, LLVMValueRef function);

// Adds what debug information says of the parameters and the result.
void decode_signature(Decoder *decoder, IrFunction *decoded, IrParameter *parameters,
                      LLVMValueRef function);

static inline uint64_t saturating_add(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t saturating_multiply(uint64_t a, uint64_t b) {
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static inline uint64_t align_up(uint64_t size, uint64_t alignment) {
    return saturating_add(size, (alignment - size % alignment) % alignment);
}

#endif
