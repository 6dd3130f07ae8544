// LLVM's integer operations, twice: as the interpreter records them, and as GMP computes them.
#ifndef ASSIGNER_TESTS_OPERATIONS_H
#define ASSIGNER_TESTS_OPERATIONS_H

#include "rig.h"
#include "trace/word.h"

typedef enum {
    WORD_ADD,
    WORD_SUB,
    WORD_MUL,
    WORD_AND,
    WORD_OR,
    WORD_XOR,
    WORD_SHL,
    WORD_LSHR,
    WORD_ASHR,
    WORD_EQ,
    WORD_SLT,
    WORD_UDIV,
    WORD_UREM,
    WORD_SDIV,
    WORD_SREM,
    WORD_ULT,
    WORD_TRUNC, // of the first operand, to half its bits, rounded up
    WORD_SEXT,  // to twice its bits and one more
    WORD_UADD_OVERFLOW,
    WORD_USUB_OVERFLOW,
    WORD_UMUL_OVERFLOW,
    WORD_SADD_OVERFLOW,
    WORD_SSUB_OVERFLOW,
    WORD_SMUL_OVERFLOW,
    OPERATION_COUNT
} Operation;

const char *operation_name(Operation operation);

// A division also requires that it is defined. Without overflow intrinsics, the flag is zero.
Checked operation_record(Trace *trace, Operation operation, Term a, Term b, uint32_t bits);

// False where the operation is undefined.
bool operation_compute(NumPool *numbers, Operation operation, Num a, Num b, uint32_t bits,
                       Checked *result);

// An unbuilt rig with two inputs, and with the word and the flag as its outputs.
Rig *operation_rig(const Field *field, Operation operation, uint32_t bits);

// Sets what the first two outputs must be, or that the run must fail.
void operation_expect(Rig *rig, Operation operation, Num a, Num b, uint32_t bits);

// The same, and sets the two inputs.
void operation_set(Rig *rig, Operation operation, Num a, Num b, uint32_t bits);

// Often one that lies next to a power of two, or has long runs of equal bits.
Num random_word(NumPool *numbers, uint64_t *seed, uint32_t bits);

#endif
