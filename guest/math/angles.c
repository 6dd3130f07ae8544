// The inverses of the trigonometric functions.
#include "elementary.h"

static inline bool is_smaller(Real a, Real b) {
    int bits = a.bits > b.bits ? a.bits : b.bits;
    bool has_less = with_bits(a, bits).fraction < with_bits(b, bits).fraction;
    return a.exponent - has_less < b.exponent;
}

// The angle of the point (x, y) is up to two right angles, plus or minus the arctangent of a ratio
// below 1.
static inline uint64_t angle_of(uint64_t width, Real y, Real x) {
    int precision = working_precision(width);
    bool is_steep = is_smaller(x, y);
    Real ratio = divide(pick_real(is_steep, x, y), pick_real(is_steep, y, x), precision);
    Big fixed = to_fixed(ratio, 0, precision);
    Big slope = curve_at(MATH(arctangent), 0, fixed, precision, precision);
    // With no right angle to add, the ratio keeps its exponent, and so its precision.
    bool is_alone = !is_steep && !x.is_negative;
    Big arc = pick(is_alone, significand_of(ratio), fixed) * slope;
    int point = 2 * precision;
    Big sum = pick(is_steep, 1, 2 * (Big)x.is_negative) * constant_fixed(PI, point - 1) +
              negated_if(is_steep != x.is_negative, arc);
    Real size = normalize((Digits){sum, point + 2, 2}, point, precision);
    size = scaled(size, pick_exponent(is_alone, ratio.exponent, 0));
    return rounded(width, with_sign(size, y.is_negative));
}

static inline Real coordinate(Operand x, int zero_exponent) {
    Real extreme = real_power(pick_exponent(x.is_zero, zero_exponent, far_exponent(x.width)));
    return with_sign(pick_real(x.is_zero || x.is_infinite, extreme, exactly(x)), x.is_negative);
}

static uint64_t atan2_of(Operand y, Operand x) {
    if (x.is_nan || y.is_nan) {
        return y.is_nan ? invalid(y) : invalid(x);
    }
    // The origin lies on the x axis.
    int far = far_exponent(x.width);
    return angle_of(x.width, coordinate(y, -2 * far), coordinate(x, -far));
}

static uint64_t atan_of(Operand x) {
    if (x.is_nan || x.is_tiny) {
        return x.is_nan ? invalid(x) : x.bits;
    }
    return angle_of(x.width, x.rough, real_power(0));
}

// sqrt(1 - x^2)
static inline Real other_side(Operand x) {
    int precision = working_precision(x.width);
    Big size = to_fixed(x.rough, 0, precision);
    Digits rest = {bit(2 * precision) - size * size, 2 * precision + 1, x.rough.bits + 1};
    Real root = square_root(normalize(rest, 2 * precision, precision), precision);
    return pick_real(x.is_unit, real_power(-far_exponent(x.width)), root);
}

static inline bool is_sine(Operand x) {
    return x.rough.exponent < 0 || x.is_unit;
}

static uint64_t asin_of(Operand x) {
    if (!is_sine(x) || x.is_tiny) {
        return x.is_tiny ? x.bits : invalid(x);
    }
    return angle_of(x.width, x.rough, other_side(x));
}

static uint64_t acos_of(Operand x) {
    return is_sine(x) ? angle_of(x.width, other_side(x), x.rough) : invalid(x);
}

UNARY(asin)
UNARY(acos)
UNARY(atan)
BINARY(atan2)
