// Exact functions of a float's parts.
#include <limits.h>

#include "names.h"
#include "operand.h"

static inline bool has_exponent(Operand x) {
    return !x.is_zero && !x.is_infinite && !x.is_nan;
}

static uint64_t mantissa_of(Operand x) {
    if (!has_exponent(x)) {
        return x.is_nan ? invalid(x) : x.bits;
    }
    uint64_t half = one(x.width) - hidden_bit(x.width);
    return signed_bits(x.width, x.is_negative, half + (uint64_t)exactly(x).fraction);
}

static int exponent_of(Operand x) {
    return pick_exponent(has_exponent(x), exactly(x).exponent + 1, 0);
}

// FP_ILOGB0 and FP_ILOGBNAN are INT_MIN on x86-64.
static int ilogb_of(Operand x) {
    if (!has_exponent(x)) {
        return x.is_infinite ? INT_MAX : INT_MIN;
    }
    return exactly(x).exponent;
}

static uint64_t logb_of(Operand x) {
    if (!has_exponent(x)) {
        return x.is_nan ? invalid(x) : signed_bits(x.width, x.is_zero, infinity(x.width));
    }
    enum { LENGTH = 11 };
    int exponent = exactly(x).exponent;
    Digits size = {negated_if(exponent < 0, exponent), LENGTH, LENGTH - 1};
    Real result = with_sign(normalize(size, 0, LENGTH), exponent < 0);
    return exponent ? rounded(x.width, result) : 0;
}

static inline Big rank(Operand x) {
    return negated_if(x.is_negative, magnitude_of(x.width, x.bits));
}

static uint64_t nextafter_of(Operand x, Operand y) {
    if (x.is_nan || y.is_nan) {
        return x.is_nan ? invalid(x) : invalid(y);
    }
    if (rank(x) == rank(y)) {
        return y.bits;
    }
    if (x.is_zero) {
        return signed_bits(x.width, y.is_negative, 1);
    }
    return x.bits + (uint64_t)negated_if((rank(x) < rank(y)) == x.is_negative, 1);
}

// `rest` is fmod(x, 8 y), which keeps the three bits of the quotient that remquo owes.
static uint64_t remquo_of(Operand rest, Operand y, int *quotient) {
    *quotient = 0;
    Real dividend = exactly(rest);
    Real divisor = exactly(y);
    int gap = dividend.exponent - divisor.exponent;
    if (!has_exponent(rest) || y.is_infinite || gap < -1) {
        return rest.bits;
    }
    Big whole = significand_of(dividend) * power_of_two(gap + 1, 4);
    Big unit = 2 * significand_of(divisor);
    Big times = (Big)((Natural)whole / (Natural)unit);
    Big low = (Big)((Natural)whole % (Natural)unit);
    bool rounds_up = 2 * low + slice(times, 0, 1) > unit;
    *quotient = (int)negated_if(rest.is_negative != y.is_negative, times + rounds_up);
    if (low == 0) {
        return signed_bits(y.width, rest.is_negative, 0);
    }
    int point = divisor.bits + 1;
    Digits size = {low + (Big)rounds_up * (unit - 2 * low), point, point - 1};
    Real result = scaled(normalize(size, point, divisor.bits), divisor.exponent);
    return rounded(y.width, with_sign(result, rest.is_negative != rounds_up));
}

UNARY(logb)
BINARY(nextafter)

// The loader turns llvm.frexp into calls of the first two.
#define PARTS(type, suffix, OPERAND, AS_TYPE)                                                      \
    type MATH(mantissa##suffix)(type x) {                                                          \
        return AS_TYPE(mantissa_of(OPERAND(x)));                                                   \
    }                                                                                              \
    int MATH(exponent##suffix)(type x) {                                                           \
        return exponent_of(OPERAND(x));                                                            \
    }                                                                                              \
    type frexp##suffix(type x, int *exponent) {                                                    \
        *exponent = MATH(exponent##suffix)(x);                                                     \
        return MATH(mantissa##suffix)(x);                                                          \
    }                                                                                              \
    int ilogb##suffix(type x) {                                                                    \
        return ilogb_of(OPERAND(x));                                                               \
    }                                                                                              \
    type remquo##suffix(type x, type y, int *quotient) {                                           \
        type rest = __builtin_fmod##suffix(x, 8 * y);                                              \
        return AS_TYPE(remquo_of(OPERAND(rest), OPERAND(y), quotient));                            \
    }                                                                                              \
    type remainder##suffix(type x, type y) {                                                       \
        int quotient;                                                                              \
        type rest = __builtin_fmod##suffix(x, 8 * y);                                              \
        return AS_TYPE(remquo_of(OPERAND(rest), OPERAND(y), &quotient));                           \
    }

PARTS(double, , DOUBLE_OPERAND, AS_DOUBLE)
PARTS(float, f, FLOAT_OPERAND, AS_FLOAT)
