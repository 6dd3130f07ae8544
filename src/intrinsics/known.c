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

// For an adapter: how many elements the input gives the entry's parameter with this index.
static void input_length(Call *call) {
    const InterpJob *job = &call->machine->execution->job;
    Term index = call_bits(call, 0);
    if (!job->entry || !job->arguments || !term_is_constant(index) ||
        num_low_u64(index) >= job->entry->parameter_count) {
        machine_refuse(call->machine, "'__assigner_input_length' needs a parameter's index");
        return;
    }
    call->result->bits =
        num_from_u64(call->trace->numbers, job->arguments[num_low_u64(index)].count);
}

static void bound(Call *call) {
    call->result->bits = machine_range(call->machine, NUM_ONE, resolved(call)).high;
}

static void is_certain(Call *call) {
    call->result->bits =
        num_small(call->machine->guard == GUARD_ALWAYS && term_is_constant(resolved(call)));
}

static void is_pooled(Call *call) {
    call->result->bits = num_small(call->machine->execution->job.budget != NULL);
}

// A longjmp may go to several frames. If that seemed to include one that it cannot go to, the code
// after that frame's setjmp would seem to run again without end.
static void is_address(Call *call) {
    Term address = resolved(call);
    Term wanted = call_bits(call, 1);
    NumList candidates = {0};
    candidates_of(&call->machine->caches.candidates, call->trace, address, &candidates);
    bool may_be = !candidates.count || !term_is_constant(wanted);
    for (size_t i = 0; i < candidates.count; i++) {
        may_be |= num_equal(candidates.items[i], wanted);
    }
    VEC_FREE(&candidates);
    call->result->bits = may_be ? trace_equal(call->trace, address, wanted) : NUM_ZERO;
}

const Intrinsic KNOWN_INTRINSICS[] = {
    {"__assigner_extent", "lp", extent, 0},
    {"__assigner_bound", "ll", bound, 0},
    {"__assigner_is_certain", "ii", is_certain, 0},
    {"__assigner_is_pooled", "i", is_pooled, 0},
    {"__assigner_is_address", "ipp", is_address, 0},
    {"__assigner_input_length", "ll", input_length, 0},
    {0},
};
