// What guest/include/assigner/known.h asks the interpreter. The answers never depend on a private
// value, but they do depend on how much the interpreter can see: code must be right for any answer.
#include "intrinsics/intrinsics.h"

static Term resolved(const Call *call) {
    return guard_resolve(&call->machine->guards, call->machine->guard, call_bits(call, 0));
}

static void extent(Call *call) {
    Machine *machine = call->machine;
    Value pointer = value_resolve(&machine->guards, machine->guard, *call_leaves(call, 0));
    call->result->bits = num_small((int64_t)machine_extent(machine, pointer));
}

static void bound(Call *call) {
    call->result->bits = trace_range(call->trace, resolved(call)).high;
}

static void is_certain(Call *call) {
    call->result->bits =
        num_small(call->machine->guard == GUARD_ALWAYS && term_is_constant(resolved(call)));
}

static void is_pooled(Call *call) {
    call->result->bits = num_small(call->machine->execution->job.budget != NULL);
}

const Intrinsic KNOWN_INTRINSICS[] = {
    {"__assigner_extent", "lp", extent, 0},
    {"__assigner_bound", "ll", bound, 0},
    {"__assigner_is_certain", "ii", is_certain, 0},
    {"__assigner_is_pooled", "i", is_pooled, 0},
    {0},
};
