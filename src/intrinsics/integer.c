// Integer intrinsics that work lane by lane. Where LLVM allows poison, we give the natural value.
#include "intrinsics/intrinsics.h"
#include "trace/word.h"

enum { ABS = EXTREME_SMAX + 1, UCMP, SCMP, CTPOP, CTLZ, CTTZ, BSWAP, BITREVERSE, FSHL, FSHR };

Term word_extreme(Trace *trace, Extreme extreme, Term a, Term b, uint32_t bits) {
    Term less =
        extreme >= EXTREME_SMIN ? word_signed_less(trace, a, b, bits) : trace_less(trace, a, b);
    return extreme == EXTREME_UMIN || extreme == EXTREME_SMIN ? trace_select(trace, less, a, b)
                                                              : trace_select(trace, less, b, a);
}

static Term absolute(Trace *trace, Term a, uint32_t bits) {
    Term negative = word_signed_less(trace, a, NUM_ZERO, bits);
    Term opposite = trace_sub(trace, num_power_of_two(trace->numbers, bits - 1),
                              trace_bits(trace, a, 0, bits - 1));
    return trace_select(trace, negative, opposite, trace_bits(trace, a, 0, bits - 1));
}

static Term three_way(Trace *trace, Term a, Term b, uint32_t result_bits) {
    Term differs = trace_not(trace, trace_equal(trace, a, b));
    return trace_select(trace, trace_less(trace, a, b), num_all_ones(trace->numbers, result_bits),
                        differs);
}

static Term count_bits(Trace *trace, int variant, Term a, uint32_t bits) {
    Term count = NUM_ZERO;
    Term all_clear = NUM_ONE;
    for (uint32_t i = 0; i < bits; i++) {
        Term bit = trace_bits(trace, a, variant == CTLZ ? bits - 1 - i : i, 1);
        if (variant != CTPOP) {
            bit = all_clear = trace_and(trace, all_clear, trace_not(trace, bit));
        }
        count = trace_add(trace, count, bit);
    }
    return word_wrap(trace, count, bits);
}

static Term reverse(Trace *trace, Term a, uint32_t bits, uint32_t unit) {
    Term reversed = NUM_ZERO;
    for (uint32_t at = 0; at < bits; at += unit) {
        reversed = trace_concat(trace, reversed, at, trace_bits(trace, a, bits - unit - at, unit));
    }
    return reversed;
}

// The word that starts `distance` bits up in high:low, for a distance from 0 to `bits`.
static Term funnel(Trace *trace, Term high, Term low, Term distance, uint32_t bits) {
    if (term_is_constant(distance)) {
        uint32_t kept = bits - term_count(distance);
        return trace_concat(trace, trace_bits(trace, low, bits - kept, kept), kept,
                            trace_bits(trace, high, 0, bits - kept));
    }
    Term both = trace_concat(trace, low, bits, high);
    return word_wrap(trace, word_lshr(trace, both, distance, 2 * bits), bits);
}

static Term compute_lane(const Call *call, uint64_t lane) {
    Trace *trace = call->trace;
    uint32_t bits = call_lane_bits(call, 0);
    const IrType *result = call->instruction->type;
    Term a = call_leaves(call, 0)[lane].bits;
    switch (call->variant) {
    case ABS:
        return absolute(trace, a, bits);
    case CTPOP:
    case CTLZ:
    case CTTZ:
        machine_spend(call->machine, 4 * (uint64_t)bits);
        return count_bits(trace, call->variant, a, bits);
    case BSWAP:
    case BITREVERSE:
        machine_spend(call->machine, (call->variant == BSWAP ? 1 : 8) * (uint64_t)bits / 2);
        return reverse(trace, a, bits, call->variant == BSWAP ? 8 : 1);
    default:
        break;
    }
    Term b = call_leaves(call, 1)[lane].bits;
    if (call->variant == FSHL || call->variant == FSHR) {
        Term amount = trace_remainder(trace, call_leaves(call, 2)[lane].bits, num_small(bits));
        return funnel(trace, a, b,
                      call->variant == FSHR ? amount : trace_sub(trace, num_small(bits), amount),
                      bits);
    }
    if (call->variant == UCMP || call->variant == SCMP) {
        a = call->variant == SCMP ? word_signed(trace, a, bits) : a;
        b = call->variant == SCMP ? word_signed(trace, b, bits) : b;
        return three_way(trace, a, b, result->element ? result->element->bits : result->bits);
    }
    return word_extreme(trace, (Extreme)call->variant, a, b, bits);
}

static void lanewise(Call *call) {
    for (uint64_t lane = 0; lane < call->instruction->type->leaves; lane++) {
        call->result[lane].bits = compute_lane(call, lane);
    }
}

const Intrinsic INTEGER_INTRINSICS[] = {
    {"llvm.umin.", NULL, lanewise, EXTREME_UMIN},
    {"llvm.umax.", NULL, lanewise, EXTREME_UMAX},
    {"llvm.smin.", NULL, lanewise, EXTREME_SMIN},
    {"llvm.smax.", NULL, lanewise, EXTREME_SMAX},
    {"llvm.abs.", NULL, lanewise, ABS},
    {"llvm.ucmp.", NULL, lanewise, UCMP},
    {"llvm.scmp.", NULL, lanewise, SCMP},
    {"llvm.ctpop.", NULL, lanewise, CTPOP},
    {"llvm.ctlz.", NULL, lanewise, CTLZ},
    {"llvm.cttz.", NULL, lanewise, CTTZ},
    {"llvm.bswap.", NULL, lanewise, BSWAP},
    {"llvm.bitreverse.", NULL, lanewise, BITREVERSE},
    {"llvm.fshl.", NULL, lanewise, FSHL},
    {"llvm.fshr.", NULL, lanewise, FSHR},
    {0},
};
