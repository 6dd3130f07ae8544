#include "elementary.h"

static uint64_t erf_of(Operand x) {
    enum { WHOLE = 3 }; // the table ends at 8, and the function has long been 1
    if (x.is_nan || x.is_zero) {
        return x.is_nan ? invalid(x) : x.bits;
    }
    if (x.rough.exponent >= WHOLE) {
        return signed_bits(x.width, x.is_negative, one(x.width));
    }
    int precision = working_precision(x.width);
    Real slope = curve_real(MATH(erf_slope), 0, to_fixed(x.rough, WHOLE, precision),
                            WHOLE + precision, precision);
    return rounded(x.width, multiply(exactly(x), slope, precision));
}

static uint64_t erfc_of(Operand x) {
    int precision = working_precision(x.width);
    Real size = with_sign(x.rough, false);
    Real square = multiply(size, size, exponent_precision(x.width));
    Real bell = raise_two(x.width, with_sign(square, true), LOG2_E);
    Real inverse = divide(real_power(0), add(size, real_power(0), precision), precision);
    Real factor =
        curve_real(MATH(erfc_tail), 0, to_fixed(inverse, 0, precision), precision, precision);
    Real tail = multiply(bell, multiply(inverse, factor, precision), precision);
    Real result = pick_real(x.is_negative, subtract(real_power(1), tail, precision), tail);
    return x.is_nan ? invalid(x) : rounded(x.width, result);
}

UNARY(erf)
UNARY(erfc)
