// Intrinsics that only inform the optimiser or the debugger. Decoding drops the plain calls of
// those that return nothing, but the code in a stored plan may still have them.
#include <string.h>

#include "intrinsics/intrinsics.h"

static void ignore(Call *call) {
    (void)call;
}

static void pass_through(Call *call) {
    memmove(call->result, call_leaves(call, 0), call->instruction->type->leaves * sizeof(Value));
}

// The answer for an object of unknown size: 0 if the least is asked for, otherwise all ones.
static void object_size(Call *call) {
    if (num_is(call_bits(call, 1), 0)) {
        call->result->bits = num_all_ones(call->trace->numbers, call->instruction->type->bits);
    }
}

const Intrinsic MARKER_INTRINSICS[] = {
    {"llvm.lifetime.", NULL, ignore, 0},
    {"llvm.dbg.", NULL, ignore, 0},
    {"llvm.invariant.", NULL, ignore, 0},
    {"llvm.experimental.noalias.scope.decl", NULL, ignore, 0},
    {"llvm.var.annotation.", NULL, ignore, 0},
    {"llvm.codeview.annotation", NULL, ignore, 0},
    {"llvm.donothing", NULL, ignore, 0},
    {"llvm.sideeffect", NULL, ignore, 0},
    {"llvm.pseudoprobe", NULL, ignore, 0},
    {"llvm.prefetch.", NULL, ignore, 0},
    {"llvm.va_end.", NULL, ignore, 0},
    {"llvm.is.constant.", NULL, ignore, 0},
    // The circuit ends when its function returns, so destructors of statics never run.
    {"atexit", "i*", ignore, 0},
    {"__cxa_atexit", "i*", ignore, 0},
    {"__cxa_thread_atexit", "i*", ignore, 0},
    {"llvm.objectsize.", NULL, object_size, 0},
    {"llvm.expect.", NULL, pass_through, 0},
    {"llvm.annotation.", NULL, pass_through, 0},
    {"llvm.ptr.annotation.", NULL, pass_through, 0},
    {"llvm.ssa.copy.", NULL, pass_through, 0},
    {"llvm.arithmetic.fence.", NULL, pass_through, 0},
    {"llvm.threadlocal.address.", NULL, pass_through, 0},
    {"llvm.launder.invariant.group.", NULL, pass_through, 0},
    {"llvm.strip.invariant.group.", NULL, pass_through, 0},
    {0},
};
