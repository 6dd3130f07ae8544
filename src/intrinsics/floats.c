// The functions of guest/float/soft_float.h that are single operations of the trace. The first
// argument is the width of the floats.
#include "intrinsics/intrinsics.h"
#include "trace/float.h"
#include "trace/word.h"

enum { WORD_BITS = 64, KIND_BITS = 8, OUTCOME_BITS = 4 };

#define WHOLE(rounding) (FLOAT_WHOLE | (rounding) << KIND_BITS)

static Term resolved(const Call *call, uint32_t argument) {
    return guard_resolve(&call->machine->guards, call->machine->guard, call_bits(call, argument));
}

// An optimiser may have merged calls that ask for different outcomes.
static Term compare(Trace *trace, FloatOperation operation, Term a, Term b, Term outcomes) {
    if (term_is_constant(outcomes)) {
        operation.parameter = (uint8_t)term_count(trace_bits(trace, outcomes, 0, OUTCOME_BITS));
        return trace_float(trace, operation, a, b);
    }
    Term holds = NUM_ZERO;
    for (uint32_t i = 0; i < OUTCOME_BITS; i++) {
        Term is_outcome = compare(trace, operation, a, b, num_small(1 << i));
        holds =
            trace_or(trace, holds, trace_and(trace, trace_bits(trace, outcomes, i, 1), is_outcome));
    }
    return holds;
}

static Term to_integer(const Call *call, FloatOperation operation, Term a) {
    Term bits = resolved(call, 2);
    operation.parameter = num_is_small(bits) ? (uint8_t)term_count(bits) : 0;
    if (!float_is_valid(operation)) {
        machine_refuse(call->machine, "'%s' needs a constant number of bits, from 2 to %d",
                       call->callee->source_name, FLOAT_MOST_INTEGER_BITS);
        return NUM_ZERO;
    }
    return trace_float(call->trace, operation, a, NUM_ZERO);
}

static Term operate(const Call *call, FloatFormat format, FloatFormat other) {
    Trace *trace = call->trace;
    FloatOperation operation = {(uint8_t)call->variant, (uint8_t)(call->variant >> KIND_BITS),
                                format, format};
    if (operation.kind == FLOAT_FROM_INTEGER) {
        Term natural = trace_concat(trace, resolved(call, 1), WORD_BITS, resolved(call, 2));
        return trace_float(trace, operation, natural,
                           word_signed(trace, resolved(call, 3), call_lane_bits(call, 3)));
    }
    uint32_t width = float_width(format);
    Term a = word_wrap(trace, resolved(call, 1), width);
    if (operation.kind == FLOAT_TO_INTEGER) {
        return to_integer(call, operation, a);
    }
    if (operation.kind == FLOAT_SCALE) {
        return trace_float(trace, operation, a, word_signed(trace, resolved(call, 2), WORD_BITS));
    }
    Term b = call->argument_count > 2 ? word_wrap(trace, resolved(call, 2), width) : NUM_ZERO;
    if (operation.kind == FLOAT_COMPARE) {
        return compare(trace, operation, a, b, resolved(call, 3));
    }
    if (operation.kind == FLOAT_MULTIPLY_ADD) {
        a = trace_float(trace, (FloatOperation){FLOAT_PAIR, 0, format, format}, a, b);
        b = word_wrap(trace, resolved(call, 3), width);
    }
    operation.target = operation.kind == FLOAT_CONVERT ? other : format;
    return trace_float(trace, operation, a, b);
}

// A pool may forget that the width is a constant, in a function that is called with both.
static void run_operation(Call *call) {
    Term is_single = trace_equal(call->trace, resolved(call, 0), num_small(32));
    Term single = num_is(is_single, 0) ? NUM_ZERO : operate(call, FLOAT_BINARY32, FLOAT_BINARY64);
    Term wide = num_is(is_single, 1) ? NUM_ZERO : operate(call, FLOAT_BINARY64, FLOAT_BINARY32);
    call->result->bits = trace_select(call->trace, is_single, single, wide);
}

const Intrinsic FLOAT_INTRINSICS[] = {
    {"__assigner_float_add", "llll", run_operation, FLOAT_ADD},
    {"__assigner_float_subtract", "llll", run_operation, FLOAT_SUBTRACT},
    {"__assigner_float_multiply", "llll", run_operation, FLOAT_MULTIPLY},
    {"__assigner_float_divide", "llll", run_operation, FLOAT_DIVIDE},
    {"__assigner_float_fused_multiply_add", "lllll", run_operation, FLOAT_MULTIPLY_ADD},
    {"__assigner_float_square_root", "lll", run_operation, FLOAT_SQUARE_ROOT},
    {"__assigner_float_scale", "llll", run_operation, FLOAT_SCALE},
    {"__assigner_float_nearest", "lllli", run_operation, FLOAT_FROM_INTEGER},
    {"__assigner_float_change_width", "lll", run_operation, FLOAT_CONVERT},
    {"__assigner_float_to_signed", "llll", run_operation, FLOAT_TO_INTEGER},
    {"__assigner_float_compare", "lllll", run_operation, FLOAT_COMPARE},
    {"__assigner_float_floor", "lll", run_operation, WHOLE(FLOAT_DOWNWARD)},
    {"__assigner_float_ceiling", "lll", run_operation, WHOLE(FLOAT_UPWARD)},
    {"__assigner_float_truncate", "lll", run_operation, WHOLE(FLOAT_TOWARD_ZERO)},
    {"__assigner_float_round_away", "lll", run_operation, WHOLE(FLOAT_NEAREST_AWAY)},
    {"__assigner_float_round_even", "lll", run_operation, WHOLE(FLOAT_NEAREST_EVEN)},
    {0},
};
