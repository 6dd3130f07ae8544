// Roots, powers and logarithms of reals, from which the other functions are made.
#ifndef ASSIGNER_GUEST_MATH_ELEMENTARY_H
#define ASSIGNER_GUEST_MATH_ELEMENTARY_H

#include "operand.h"
#include "tables.h"

static inline Real square_root(Real x, int precision) {
    return scaled(curve_real(MATH(square_root), x.exponent & 1, x.fraction, x.bits, precision),
                  x.exponent >> 1);
}

typedef struct {
    int whole;
    Big fraction; // of the working precision
} Exponent;

// x * factor, or if 2 to that power is far out of range, some other number of which that holds.
static inline Exponent exponent_from(uint64_t width, Real x, Real factor) {
    int precision = working_precision(width);
    int whole = exponent_precision(width) - precision + 1;
    factor = with_bits(factor, least(factor.bits, exponent_precision(width)));
    int point = precision + 1 + x.bits + 1 + factor.bits;
    Big product =
        aligned(scaled(x, factor.exponent), whole, precision + 1) * significand_of(factor);
    Big raised =
        offset_by(negated_if(x.is_negative != factor.is_negative, product), point + whole + 1);
    return (Exponent){(int)slice(raised, point, whole + 2) - (2 << whole),
                      slice(raised, point - precision, precision)};
}

// 2^(x * factor)
static inline Real raise_two(uint64_t width, Real x, Real factor) {
    int precision = working_precision(width);
    Exponent y = exponent_from(width, x, factor);
    return scaled(curve_real(MATH(exp2), 0, y.fraction, precision, precision), y.whole);
}

// e^|x| - 1
static inline Real growth(uint64_t width, Real x) {
    int precision = working_precision(width);
    Exponent y = exponent_from(width, with_sign(x, false), LOG2_E);
    bool is_small = y.whole == 0;
    Big value = curve_at(MATH(growth), !is_small, y.fraction, precision, precision);
    Big unit = pick(is_small, 0, power_of_two(precision - y.whole, precision));
    int point = x.bits + precision;
    Digits product = {(value - unit) * (bit(x.bits) + pick(is_small, x.fraction, 0)), point + 2, 3};
    return scaled(normalize(product, point, precision),
                  pick_exponent(is_small, x.exponent, y.whole));
}

// Write |x| as (1 + u) * 2^n, with u from -1/4 to 1/2. This is log(1 + u) / u.
static inline Big log_slope(Real x, int precision) {
    return curve_at(MATH(log_slope), 0, x.fraction, x.bits, precision);
}

// log |x|, for an exponent below 2,900 in size. For 1 it gives about 2^-x.bits or less.
static inline Real logarithm(Real x, int precision) {
    enum { WHOLE = 11 };
    bool is_high = is_set(x.fraction, x.bits - 1);
    Big u = 2 * x.fraction - pick(is_high, significand_of(x), 0);
    int point = x.bits + 1 + precision;
    Big sum = (x.exponent + is_high) * constant_fixed(LOG_2, point) + u * log_slope(x, precision);
    bool is_negative = x.exponent < 0;
    Digits magnitude = {negated_if(is_negative, sum), point + WHOLE, WHOLE + x.bits + 1};
    return with_sign(normalize(magnitude, point, precision), is_negative);
}

// log(1 + x), for x > -1.
static inline Real log_above_one(Real x, int precision) {
    Real sum = add(real_power(0), x, precision);
    Real slope =
        normalize((Digits){log_slope(sum, precision), precision + 1, 1}, precision, precision);
    return pick_real(x.exponent < -2, multiply(x, slope, precision), logarithm(sum, precision));
}

// |x| as a whole number and a fraction of x.bits + 1 bits, which is exact from 1/2 upwards and
// never zero below that.
typedef struct {
    bool is_odd;
    Big fraction;
} Parity;

static inline Parity parity_of(Real x) {
    Big moved = aligned(x, x.bits + 2, 0);
    return (Parity){is_set(moved, x.bits + 1), slice(moved, 0, x.bits + 1)};
}

#endif
