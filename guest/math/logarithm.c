#include "elementary.h"

// `factor` may be NULL, for 1.
static inline uint64_t log_times(Operand x, const Real *factor) {
    if (x.is_zero) {
        return signed_bits(x.width, true, infinity(x.width));
    }
    if (x.is_nan || x.is_negative) {
        return invalid(x);
    }
    if (x.is_unit || x.is_infinite) {
        return x.is_unit ? 0 : x.bits;
    }
    int precision = working_precision(x.width);
    Real result = logarithm(exactly(x), precision);
    return rounded(x.width,
                   factor ? multiply(result, with_bits(*factor, precision), precision) : result);
}

static uint64_t log_of(Operand x) {
    return log_times(x, nullptr);
}

static uint64_t log2_of(Operand x) {
    return log_times(x, &LOG2_E);
}

static uint64_t log10_of(Operand x) {
    return log_times(x, &LOG10_E);
}

static uint64_t log1p_of(Operand x) {
    if (x.is_nan || (x.is_negative && x.rough.exponent >= 0)) {
        return x.is_unit ? signed_bits(x.width, true, infinity(x.width)) : invalid(x);
    }
    if (x.is_tiny || x.is_infinite) {
        return x.bits;
    }
    return rounded(x.width, log_above_one(x.rough, working_precision(x.width)));
}

UNARY(log)
UNARY(log2)
UNARY(log10)
UNARY(log1p)
