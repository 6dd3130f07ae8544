// The state of emitting one module, and shorthands for building its IR.
#ifndef ASSIGNER_KERNELS_EMIT_EMITTER_H
#define ASSIGNER_KERNELS_EMIT_EMITTER_H

#include <llvm-c/Core.h>

#include "kernels/emit/target.h"
#include "kernels/generator.h"
#include "kernels/operations.h"

typedef LLVMValueRef Value;

// Room for a product of two elements in 32-bit words, and its carries.
enum { MAX_WORDS = 4 * FIELD_MAX_LIMBS + 2, MAX_PARAMETERS = 5 };

typedef struct {
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    const Target *target;
    mpz_srcptr modulus;
    unsigned limbs;
    unsigned spare_bits; // above the modulus, in its top limb
    unsigned word_bits;  // of the integers that scalar kernels compute with
    unsigned words;      // in an element
    LLVMTypeRef word;
    LLVMTypeRef index; // size_t
    LLVMTypeRef pointer;
    Value p[MAX_WORDS];            // the modulus
    Value complement[MAX_WORDS];   // from p up to the next power of two
    Value word_inverse[MAX_WORDS]; // 1 / 2^word_bits mod p
    Value r_squared[MAX_WORDS];    // R^2 mod p
    Value scalar[KERNEL_COUNT];    // the function for each Operation on one element
    Value lanes_multiplier;        // the function that arrays.c shares among its products
} Emitter;

LLVMTypeRef integer_type(const Emitter *e, unsigned bits);
Value word_constant(const Emitter *e, uint64_t value);
Value index_constant(const Emitter *e, uint64_t value);
bool is_constant(Value value, uint64_t expected);

// Bits [first, first + count) of `value`; count is at most 64.
uint64_t bits_of(mpz_srcptr value, unsigned first, unsigned count);

// -1/p mod 2^64.
uint64_t montgomery_factor(const Emitter *e);

// Adds an internal function of some pointers and then some size_t, and moves the builder into it.
Value begin_function(Emitter *e, const char *name, unsigned pointers, unsigned sizes,
                     Value *parameters);

Value current_function(const Emitter *e);
void add_attribute(Emitter *e, Value function, const char *name, uint64_t value);

// `overload` is the type that selects among the intrinsic's forms, or NULL.
Value call_intrinsic(Emitter *e, const char *name, LLVMTypeRef overload, Value *arguments,
                     unsigned count);
void call_function(Emitter *e, Value function, Value *arguments);

// The address of item `index` of an array of items of `bytes` bytes.
Value offset_pointer(Emitter *e, Value pointer, Value index, unsigned bytes);

// Room in the current function's frame.
Value stack_array(Emitter *e, LLVMTypeRef item, unsigned count);
Value stack_elements(Emitter *e, unsigned count);

// A constant table in the module, as an ordinary pointer.
Value constant_table(Emitter *e, const char *name, Value initializer);

// for (index = first; index < end; index += step), with values carried between rounds.
typedef struct {
    LLVMBasicBlockRef before;
    LLVMBasicBlockRef body;
    Value index;
    Value carried[MAX_WORDS];
    unsigned carried_count;
} Loop;

// The body runs at least once. `values` are replaced by what the current round sees.
void loop_begin(Emitter *e, Loop *loop, Value first, Value *values, unsigned count);
void loop_end(Emitter *e, Loop *loop, Value end, Value step, Value *values);

// Code between these two runs only if the condition, which must not be secret, holds.
LLVMBasicBlockRef if_begin(Emitter *e, Value condition);
void if_end(Emitter *e, LLVMBasicBlockRef after);

#endif
