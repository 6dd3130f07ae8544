// The hyperbolic functions and their inverses, in forms where nothing cancels.
#include "elementary.h"

static inline uint64_t odd_function(Operand x, Real of_size) {
    if (x.is_nan || x.is_tiny) {
        return x.is_nan ? invalid(x) : x.bits;
    }
    return rounded(x.width, with_sign(of_size, x.is_negative));
}

static uint64_t sinh_of(Operand x) {
    int precision = working_precision(x.width);
    Real up = growth(x.width, x.rough);
    Real down = divide(up, add(up, real_power(0), precision), precision);
    return odd_function(x, scaled(add(up, down, precision), -1));
}

static uint64_t cosh_of(Operand x) {
    int precision = working_precision(x.width);
    Real up = raise_two(x.width, with_sign(x.rough, false), LOG2_E);
    Real sum = add(up, divide(real_power(0), up, precision), precision);
    return x.is_nan ? invalid(x) : rounded(x.width, scaled(sum, -1));
}

static uint64_t tanh_of(Operand x) {
    int precision = working_precision(x.width);
    Real up = growth(x.width, scaled(x.rough, 1));
    return odd_function(x, divide(up, add(up, real_power(1), precision), precision));
}

// log(1 + x + x^2 / (1 + sqrt(1 + x^2)))
static uint64_t asinh_of(Operand x) {
    int precision = working_precision(x.width);
    Real size = with_sign(x.rough, false);
    Real square = multiply(size, size, precision);
    Real root = square_root(add(square, real_power(0), precision), precision);
    Real excess = divide(square, add(root, real_power(0), precision), precision);
    Real result = log_above_one(add(size, excess, precision), precision);
    return x.is_infinite ? x.bits : odd_function(x, result);
}

// log(1 + t + sqrt(t * (x + 1))), where t = x - 1
static uint64_t acosh_of(Operand x) {
    if (x.is_nan || x.is_negative || x.rough.exponent < 0) {
        return invalid(x);
    }
    if (x.is_unit || x.is_infinite) {
        return x.is_unit ? 0 : x.bits;
    }
    int precision = working_precision(x.width);
    Real size = with_sign(x.rough, false);
    Real excess = with_sign(subtract(size, real_power(0), precision), false);
    Real square = multiply(excess, add(size, real_power(0), precision), precision);
    Real sum = add(excess, square_root(square, precision), precision);
    return rounded(x.width, log_above_one(sum, precision));
}

// log(1 + 2x / (1 - x)) / 2
static uint64_t atanh_of(Operand x) {
    if (x.rough.exponent >= 0) {
        return x.is_unit ? signed_bits(x.width, x.is_negative, infinity(x.width)) : invalid(x);
    }
    int precision = working_precision(x.width);
    Real size = with_sign(x.rough, false);
    Real rest = with_sign(subtract(real_power(0), size, precision), false);
    Real ratio = divide(scaled(size, 1), rest, precision);
    return odd_function(x, scaled(log_above_one(ratio, precision), -1));
}

UNARY(sinh)
UNARY(cosh)
UNARY(tanh)
UNARY(asinh)
UNARY(acosh)
UNARY(atanh)
