// What is behind guest/include/assigner/layout.h.
#include "intrinsics/intrinsics.h"

enum { MAX_DEGREE = 16 };

static bool constant_argument(const Call *call, uint32_t *value) {
    Machine *machine = call->machine;
    Term term = guard_resolve(&machine->guards, machine->guard, call_bits(call, 0));
    if (term_is_node(term) || !trace_fits(call->trace, term, 32)) {
        machine_refuse(machine, "'%s' needs a constant of 32 bits", call->callee->source_name);
        return false;
    }
    *value = term_count(term);
    return true;
}

static void start_gate(Call *call) {
    uint32_t degree = 0;
    if (constant_argument(call, &degree)) {
        trace_start_region(call->trace, degree < MAX_DEGREE ? degree : MAX_DEGREE,
                           trace_prover(call->trace));
    }
}

// As in zkLLVM, a tag may repeat the current prover or name the next; any other is ignored.
static void start_prover(Call *call) {
    Execution *execution = call->machine->execution;
    uint32_t current = trace_prover(call->trace);
    uint32_t prover = 0;
    if (machine_is_replay(call->machine) || !constant_argument(call, &prover) ||
        prover == current) {
        return;
    }
    if (prover == current + 1 && prover < execution->job.limits.max_provers) {
        trace_start_region(call->trace, 0, prover);
    } else if (!execution->ignored_tag.instruction) {
        execution->ignored_tag = (IgnoredTag){call->instruction, prover, current};
    }
}

static void has_lookups(Call *call) {
    call->result->bits = num_small(call->machine->execution->job.has_lookups);
}

const Intrinsic LAYOUT_INTRINSICS[] = {
    {"__assigner_gate", "vi", start_gate, 0},
    {"__assigner_prover", "vi", start_prover, 0},
    {"__assigner_has_lookups", "i", has_lookups, 0},
    {0},
};
