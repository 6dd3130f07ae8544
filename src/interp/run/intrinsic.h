// A function that the interpreter provides. The table of them is in src/intrinsics.
#ifndef ASSIGNER_INTERP_RUN_INTRINSIC_H
#define ASSIGNER_INTERP_RUN_INTRINSIC_H

#include "interp/run/run.h"

typedef struct {
    Machine *machine;
    Trace *trace;
    const IrFunction *callee;
    const IrInstruction *instruction; // its operands are the arguments, then the callee
    uint32_t argument_count;
    int variant;
    Value *result; // starts as zero
} Call;

struct Intrinsic {
    const char *name; // one that ends in '.' matches any name that starts so
    // The result and then the arguments: 'i' an integer, 'l' one of 64 bits, 'p' a pointer, 'f' a
    // field element, 'v' nothing, '?' anything, and a final '*' any further arguments. NULL if LLVM
    // has verified them.
    const char *signature;
    void (*run)(Call *call);
    int variant;
};

static inline const IrType *call_type(const Call *call, uint32_t argument) {
    return call->instruction->operands[argument].type;
}

static inline const Value *call_leaves(const Call *call, uint32_t argument) {
    return machine_operand(call->machine, call->instruction->operands[argument]);
}

static inline Term call_bits(const Call *call, uint32_t argument) {
    return call_leaves(call, argument)->bits;
}

// Runs an intrinsic in place of `callee`, if the call suits its signature.
void intrinsic_run(Machine *machine, const Intrinsic *intrinsic, const IrFunction *callee,
                   const IrInstruction *instruction, Value *result);

// The intrinsic for a function that has no body, or NULL.
const Intrinsic *intrinsic_for(Machine *machine, const IrFunction *function);

#endif
