#include "trace/passes/lower.h"

#include "trace/passes/pass.h"
#include "trace/passes/units.h"
#include "trace/passes/verify.h"

#ifdef ASSIGNER_VERIFY
enum { VERIFIES = true };
#else
enum { VERIFIES = false };
#endif

static bool (*const PASSES[PASS_COUNT])(Trace *) = {
    [PASS_FLOATS] = expand_floats,    [PASS_FOREIGN] = expand_foreign,
    [PASS_DIVIDE] = expand_divisions, [PASS_DEFER] = defer_wrapping,
    [PASS_FIT] = fit_to_field,        [PASS_BLAST] = expand_bitwise,
    [PASS_FUSE] = fuse_logic};

// An assertion leaves its comparison behind, which is no reason to run a pass.
static bool forget_dead_operations(Trace *trace) {
    uint32_t *uses = trace_count_uses(trace);
    if (!uses) {
        return false;
    }
    trace->ops = 0;
    for (size_t i = 0; i < trace->nodes.count; i++) {
        trace->ops |= uses[i] ? op_bit(trace->nodes.items[i].op) : 0;
    }
    free(uses);
    return true;
}

static bool has_wide_requirement(const Trace *trace) {
    for (size_t i = 0; i < trace->requirements.count; i++) {
        Requirement requirement = trace->requirements.items[i];
        if (!trace_is_within_prime(trace, trace_range(trace, requirement.term),
                                   requirement.value)) {
            return true;
        }
    }
    return false;
}

static bool has_work(const Trace *trace, PassId pass) {
    if (pass >= PASS_BLAST && trace->has_lookups) {
        return false;
    }
    for (uint32_t op = 0; op < OP_COUNT; op++) {
        if (trace->ops & op_bit(op) &&
            (OPERATIONS[op].removed_by == pass || OPERATIONS[op].rewritten_by >> pass & 1)) {
            return true;
        }
    }
    return (pass >= PASS_DEFER && trace->has_deep_requirements) ||
           (pass == PASS_FIT && has_wide_requirement(trace));
}

static bool lower_arrays(Trace *trace, UnitList *units) {
    size_t settled = units ? units->count : 0;
    bool done = expand_arrays(trace, units);
    for (size_t i = settled; done && units && i < units->count; i++) {
        done = unit_lower(&units->items[i]);
    }
    return done;
}

bool trace_lower(Trace *trace, UnitList *units) {
    Verifier verifier = {0};
    bool done = diag_ok(trace->diag) &&
                (trace->has_deep_requirements || forget_dead_operations(trace)) &&
                (!VERIFIES || trace_verify(&verifier, trace, PASS_NONE));
    for (PassId pass = PASS_ARRAYS; done && pass < PASS_COUNT; pass++) {
        bool runs = has_work(trace, pass);
        done = !runs || (pass == PASS_ARRAYS ? lower_arrays(trace, units) : PASSES[pass](trace));
        // The contract must hold even if fitting was skipped.
        if (VERIFIES && done && (runs || pass == PASS_FIT)) {
            done = trace_verify(&verifier, trace, pass);
        }
    }
    verifier_free(&verifier);
    return done;
}
