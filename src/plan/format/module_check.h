// What the interpreter takes for granted, because LLVM's verifier and our decoder have seen to it.
// IR from a plan has passed neither.
#ifndef ASSIGNER_PLAN_FORMAT_MODULE_CHECK_H
#define ASSIGNER_PLAN_FORMAT_MODULE_CHECK_H

#include "interp/run/intrinsic.h"

// For a module that codec_module has read. False too when out of memory.
bool module_check(const IrModule *module, Diag *diag);

// instruction_check.c

// Whether values of the two types have the same leaves.
bool same_leaves(const IrType *a, const IrType *b);

// A scalar's own type, a vector's element, or else NULL.
const IrType *lane_of(const IrType *type);

// Whether the operands, the result and the number of blocks suit the opcode.
bool instruction_check(const IrInstruction *instruction);

// intrinsic_shapes.c

// An intrinsic that checks each call before it runs the real one.
typedef struct {
    Intrinsic intrinsic;
    const Intrinsic *real;
    const char *shape; // NULL if none is known, and every call is refused
} Guarded;

// What to run for a function of this name, or NULL. It may be made in `guarded`.
const Intrinsic *intrinsic_guard(const char *name, Guarded *guarded);

#endif
