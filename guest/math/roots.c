#include "elementary.h"

static uint64_t cbrt_of(Operand x) {
    if (x.is_nan || x.is_zero || x.is_infinite) {
        return x.is_nan ? invalid(x) : x.bits;
    }
    Real value = exactly(x);
    unsigned raised = (unsigned)(value.exponent + 3 * bias(x.width));
    Real root = curve_real(MATH(cube_root), (int)(raised % 3), value.fraction, value.bits,
                           working_precision(x.width));
    return rounded(x.width,
                   with_sign(scaled(root, (int)(raised / 3) - bias(x.width)), x.is_negative));
}

static inline Real square_of(Operand x) {
    Real value = pick_real(x.is_zero, real_power(-far_exponent(x.width)), exactly(x));
    value = with_sign(value, false);
    return multiply(value, value, working_precision(x.width));
}

static uint64_t hypot_of(Operand x, Operand y) {
    if (x.is_infinite || y.is_infinite) {
        return infinity(x.width);
    }
    if (x.is_nan || y.is_nan) {
        return x.is_nan ? invalid(x) : invalid(y);
    }
    int precision = working_precision(x.width);
    return rounded(x.width, square_root(add(square_of(x), square_of(y), precision), precision));
}

UNARY(cbrt)
BINARY(hypot)
