// Exponentials and powers.
#include "elementary.h"

static inline uint64_t exponential(Operand x, Real log2_of_base) {
    return x.is_nan ? invalid(x) : rounded(x.width, raise_two(x.width, x.rough, log2_of_base));
}

static uint64_t exp_of(Operand x) {
    return exponential(x, LOG2_E);
}

static uint64_t exp2_of(Operand x) {
    return exponential(x, real_power(0));
}

static uint64_t exp10_of(Operand x) {
    return exponential(x, LOG2_10);
}

static uint64_t expm1_of(Operand x) {
    if (x.is_nan || x.is_tiny) {
        return x.is_nan ? invalid(x) : x.bits;
    }
    int precision = working_precision(x.width);
    Real up = growth(x.width, x.rough);
    Real down = divide(up, add(up, real_power(0), precision), precision);
    return rounded(x.width, with_sign(pick_real(x.is_negative, down, up), x.is_negative));
}

static uint64_t pow_of(Operand x, Operand y) {
    uint64_t width = x.width;
    if (y.is_zero || (x.is_unit && !x.is_negative)) {
        return one(width);
    }
    if (x.is_nan || y.is_nan) {
        return x.is_nan ? invalid(x) : invalid(y);
    }
    Parity parity = parity_of(y.rough);
    bool is_whole = parity.fraction == 0;
    bool is_negative = x.is_negative && is_whole && parity.is_odd;
    if (x.is_negative && !is_whole && !x.is_zero && !x.is_infinite) {
        return default_nan(width);
    }
    if (x.is_unit) {
        return signed_bits(width, is_negative, one(width));
    }
    if (x.is_zero || x.is_infinite) {
        return signed_bits(width, is_negative, x.is_zero == y.is_negative ? infinity(width) : 0);
    }
    int precision = exponent_precision(width);
    Real log2 = multiply(logarithm(exactly(x), precision), with_bits(LOG2_E, precision), precision);
    return rounded(width, with_sign(raise_two(width, y.rough, log2), is_negative));
}

UNARY(exp)
UNARY(exp2)
UNARY(exp10)
UNARY(expm1)

// Squares are common, and a product is both cheaper and always the nearest.
double pow(double x, double y) {
    Operand power = DOUBLE_OPERAND(y);
    return power.bits == one(64) + hidden_bit(64) ? x * x
                                                  : AS_DOUBLE(pow_of(DOUBLE_OPERAND(x), power));
}

float powf(float x, float y) {
    Operand power = FLOAT_OPERAND(y);
    return power.bits == one(32) + hidden_bit(32) ? x * x
                                                  : AS_FLOAT(pow_of(FLOAT_OPERAND(x), power));
}
