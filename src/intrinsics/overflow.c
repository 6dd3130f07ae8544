// Arithmetic that reports overflow, or saturates. Both start from the exact result.
#include "intrinsics/intrinsics.h"
#include "trace/word.h"

enum { ADD = 0, SUB = 1, MUL = 2, SHL = 3, OPERATION = 3, SIGNED = 4 };

static Term exact_result(const Call *call, uint64_t lane) {
    Trace *trace = call->trace;
    uint32_t bits = call_lane_bits(call, 0);
    Term a = call_leaves(call, 0)[lane].bits;
    Term b = call_leaves(call, 1)[lane].bits;
    a = call->variant & SIGNED ? word_signed(trace, a, bits) : a;
    if ((call->variant & OPERATION) == SHL) {
        return trace_mul(trace, a, word_shl(trace, NUM_ONE, b, bits));
    }
    b = call->variant & SIGNED ? word_signed(trace, b, bits) : b;
    if ((call->variant & OPERATION) == MUL) {
        return trace_mul(trace, a, b);
    }
    return (call->variant & OPERATION) == ADD ? trace_add(trace, a, b) : trace_sub(trace, a, b);
}

// The result is a struct of the words and then the flags.
static void with_overflow(Call *call) {
    uint64_t lanes = call_type(call, 0)->leaves;
    for (uint64_t lane = 0; lane < lanes; lane++) {
        Checked checked = word_checked(call->trace, exact_result(call, lane),
                                       call_lane_bits(call, 0), call->variant & SIGNED);
        call->result[lane].bits = checked.word;
        call->result[lanes + lane].bits = checked.overflow;
    }
}

static void saturate(Call *call) {
    Trace *trace = call->trace;
    uint32_t bits = call_lane_bits(call, 0);
    bool is_signed = call->variant & SIGNED;
    Num least = is_signed ? num_power_of_two(trace->numbers, bits - 1) : NUM_ZERO;
    Num greatest = num_all_ones(trace->numbers, bits - is_signed);
    for (uint64_t lane = 0; lane < call_type(call, 0)->leaves; lane++) {
        Term exact = exact_result(call, lane);
        Checked checked = word_checked(trace, exact, bits, is_signed);
        Term carry = trace_halves(trace, trace_add(trace, exact, least), bits).high;
        Term bound = trace_select(trace, trace_less(trace, carry, NUM_ZERO), least, greatest);
        call->result[lane].bits = trace_select(trace, checked.overflow, bound, checked.word);
    }
}

const Intrinsic OVERFLOW_INTRINSICS[] = {
    {"llvm.uadd.with.overflow.", NULL, with_overflow, ADD},
    {"llvm.usub.with.overflow.", NULL, with_overflow, SUB},
    {"llvm.umul.with.overflow.", NULL, with_overflow, MUL},
    {"llvm.sadd.with.overflow.", NULL, with_overflow, ADD | SIGNED},
    {"llvm.ssub.with.overflow.", NULL, with_overflow, SUB | SIGNED},
    {"llvm.smul.with.overflow.", NULL, with_overflow, MUL | SIGNED},
    {"llvm.uadd.sat.", NULL, saturate, ADD},
    {"llvm.usub.sat.", NULL, saturate, SUB},
    {"llvm.ushl.sat.", NULL, saturate, SHL},
    {"llvm.sadd.sat.", NULL, saturate, ADD | SIGNED},
    {"llvm.ssub.sat.", NULL, saturate, SUB | SIGNED},
    {"llvm.sshl.sat.", NULL, saturate, SHL | SIGNED},
    {0},
};
