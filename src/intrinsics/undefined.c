// The checks that src/front/llvm/harden.h puts before what C leaves undefined. Each is a
// requirement on a comparison, and none guesses anything. One that the ranges prove leaves nothing
// in the trace.
#include "intrinsics/intrinsics.h"
#include "ir/causes.h"
#include "trace/word.h"

enum { INDEX, SHIFT, BOOL, CONVERSION, COUNT, DIVISOR, ASSUMPTION, REACHED };

static const char *const CAUSES[] = {
    [INDEX] = CAUSE_INDEX,           [SHIFT] = CAUSE_SHIFT,     [BOOL] = CAUSE_BOOL,
    [CONVERSION] = CAUSE_CONVERSION, [COUNT] = CAUSE_COUNT,     [DIVISOR] = CAUSE_DIVISOR,
    [ASSUMPTION] = CAUSE_ASSUMPTION, [REACHED] = CAUSE_REACHED,
};

static bool has_constant_limit(Call *call) {
    bool suits = term_is_constant(call_bits(call, 1)) && !num_is(call_bits(call, 1), 0);
    if (!suits) {
        machine_refuse(call->machine, "'%s' needs a constant limit", call->callee->source_name);
    }
    return suits;
}

static Term resolve(const Call *call, Term term) {
    return guard_resolve(&call->machine->guards, call->machine->guard, term);
}

// The value is low + high * 2^k, which one split fixes. With high = 0 and low below the limit, low
// is the value, and what uses it is spared a range check of its own.
static Term require_below(Call *call, Term value, Num limit) {
    Trace *trace = call->trace;
    if (num_compare(trace_range(trace, value).high, limit) < 0) {
        return value;
    }
    if (term_is_constant(value) && call->variant == INDEX) {
        bounds_overrun(call->machine);
    }
    Num last = trace_sub(trace, limit, NUM_ONE);
    Halves halves = trace_halves(trace, value, num_width(last));
    Term outside = trace_or(trace, trace_not(trace, trace_is_zero(trace, halves.high)),
                            trace_less(trace, last, halves.low));
    machine_fail_if(call->machine, outside, CAUSES[call->variant]);
    return halves.low;
}

static void check_below(Call *call) {
    const IrType *type = call_type(call, 0);
    if (type != call->instruction->type) {
        machine_refuse(call->machine, "'%s' must return its argument's type",
                       call->callee->source_name);
        return;
    }
    for (uint64_t i = 0; i < type->leaves && has_constant_limit(call); i++) {
        call->result[i].bits =
            require_below(call, resolve(call, call_leaves(call, 0)[i].bits), call_bits(call, 1));
    }
}

static void check_true(Call *call) {
    for (uint64_t i = 0; i < call_type(call, 0)->leaves; i++) {
        machine_fail_if(call->machine, trace_is_zero(call->trace, call_leaves(call, 0)[i].bits),
                        CAUSES[call->variant]);
    }
}

// An index times its element's size stays below 2^60 either way, so that not even a chain of such
// offsets comes round to the object again.
static void check_offset(Call *call) {
    enum { MOST_BITS = 60 };
    Trace *trace = call->trace;
    if (!has_constant_limit(call) || num_width(call_bits(call, 1)) >= MOST_BITS) {
        return;
    }
    uint32_t bits = MOST_BITS - num_width(call_bits(call, 1));
    Term index = word_signed(trace, resolve(call, call_bits(call, 0)), IR_POINTER_BITS);
    Term raised = trace_add(trace, index, num_power_of_two(trace->numbers, bits));
    machine_fail_if(
        call->machine,
        trace_not(trace, trace_is_zero(trace, trace_halves(trace, raised, bits + 1).high)),
        CAUSE_OFFSET);
}

static void mark_scope(Call *call) {
    machine_mark_scope(call->machine, *call_leaves(call, 0), call->variant);
}

const Intrinsic UNDEFINED_INTRINSICS[] = {
    {"__assigner_check_index.", "iil", check_below, INDEX},
    {"__assigner_check_shift.", "??l", check_below, SHIFT},
    {"__assigner_check_bool.", "iil", check_below, BOOL},
    {"__assigner_check_offset.", "vll", check_offset, 0},
    {"__assigner_check_conversion.", "v?", check_true, CONVERSION},
    {"__assigner_check_count.", "v?", check_true, COUNT},
    {"__assigner_check_divisor.", "v?", check_true, DIVISOR},
    {"__assigner_check_assumption.", "vi", check_true, ASSUMPTION},
    {"__assigner_check_reached.", "vi", check_true, REACHED},
    {"__assigner_scope_start", "vp", mark_scope, true},
    {"__assigner_scope_end", "vp", mark_scope, false},
    {0},
};
