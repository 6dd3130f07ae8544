#include "elementary.h"

// |x| = (quadrant + offset) * pi / 2, modulo a turn, with an offset of at most 1/2 in size.
typedef struct {
    bool is_odd; // the two bits of the quadrant
    bool is_opposite;
    Real offset;
    Big doubled; // twice the offset's size, in fixed point
} Angle;

// For |x| < 2^least_exponent, the angle is only about as small.
static inline Angle reduce(Operand x) {
    const Reduction *table = &MATH(reductions)[x.width == 64];
    int precision = working_precision(x.width);
    unsigned raised = (unsigned)clamp(x.rough.exponent - table->least_exponent,
                                      bias(x.width) + 1 - table->least_exponent);
    // The table leaves out the leading bits of 2 / pi, which would only add whole turns.
    Big product = (significand_of(x.rough) << raised % REDUCTION_STEP) *
                  (Big)table->windows[raised / REDUCTION_STEP];
    Big nearest = offset_by(product, table->point - 1);
    int length = table->zeros + precision;
    Big low = slice(nearest, table->point - 1 - length, length);
    bool is_below = !is_set(nearest, table->point - 1);
    Big size = pick(is_below, bit(length) - 1 - low, low);
    Real offset = normalize((Digits){size, length, table->zeros}, length + 1, precision);
    return (Angle){is_set(nearest, table->point), is_set(nearest, table->point + 1),
                   with_sign(offset, is_below), slice(size, table->zeros, precision)};
}

// The sine and the tangent then round to x.
static inline bool is_slight(Operand x) {
    return x.rough.exponent < MATH(reductions)[x.width == 64].least_exponent;
}

static inline Real sine(uint64_t width, Angle angle) {
    int precision = working_precision(width);
    Real value = curve_real(MATH(sine), angle.is_odd, angle.doubled, precision, precision);
    value = multiply(value, pick_real(angle.is_odd, real_power(0), angle.offset), precision);
    return with_sign(value, value.is_negative != angle.is_opposite);
}

static inline uint64_t odd_function(Operand x, Real of_size) {
    if (x.is_nan || x.is_infinite) {
        return invalid(x);
    }
    Real result = with_sign(of_size, of_size.is_negative != x.is_negative);
    return is_slight(x) ? x.bits : rounded(x.width, result);
}

static uint64_t sin_of(Operand x) {
    return odd_function(x, sine(x.width, reduce(x)));
}

static uint64_t cos_of(Operand x) {
    Angle angle = reduce(x);
    angle.is_opposite = angle.is_opposite != angle.is_odd;
    angle.is_odd = !angle.is_odd;
    return x.is_nan || x.is_infinite ? invalid(x) : rounded(x.width, sine(x.width, angle));
}

static uint64_t tan_of(Operand x) {
    int precision = working_precision(x.width);
    Angle angle = reduce(x);
    Real slope = curve_real(MATH(tangent), 0, angle.doubled, precision, precision);
    Real value = multiply(slope, angle.offset, precision);
    Real inverse = divide(with_sign(real_power(0), true), value, precision);
    return odd_function(x, pick_real(angle.is_odd, inverse, value));
}

UNARY(sin)
UNARY(cos)
UNARY(tan)

void sincos(double x, double *sine, double *cosine) {
    *sine = AS_DOUBLE(sin_of(DOUBLE_OPERAND(x)));
    *cosine = AS_DOUBLE(cos_of(DOUBLE_OPERAND(x)));
}

void sincosf(float x, float *sine, float *cosine) {
    *sine = AS_FLOAT(sin_of(FLOAT_OPERAND(x)));
    *cosine = AS_FLOAT(cos_of(FLOAT_OPERAND(x)));
}
