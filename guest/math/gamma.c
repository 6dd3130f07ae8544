// Stirling's formula, with a table for its error, gives gamma(1 + a) for a = |x|. Then
// gamma(a) = gamma(1 + a) / a, and gamma(-a) = -pi / (sin(pi a) gamma(1 + a)).
#include "elementary.h"

// factor * e^power
typedef struct {
    Real factor;
    Real power;
} Gamma;

// sin(pi a) / pi, where a is not whole.
static inline Real sine_over_pi(Real a, int precision) {
    Parity parity = parity_of(a);
    Real part = normalize((Digits){parity.fraction, a.bits + 1, a.bits}, a.bits + 1, a.bits);
    part = pick_real(a.exponent < 0, a, part);
    Real parabola = multiply(part, subtract(real_power(0), part, precision), precision);
    Real arch = curve_real(MATH(arch), 0, to_fixed(part, 0, precision), precision, precision);
    return with_sign(multiply(parabola, arch, precision), parity.is_odd);
}

static inline Gamma gamma_of(Operand x, int precision, int power_precision) {
    Real a = with_sign(exactly(x), false);
    Real z = add(a, real_power(0), power_precision);
    Real log_z = with_sign(logarithm(z, power_precision), false);
    Real power = multiply(add(a, real_power(-1), power_precision), log_z, power_precision);
    power = subtract(power, z, power_precision);
    Big inverse = to_fixed(divide(real_power(0), z, precision), 0, precision);
    Real error = curve_real(MATH(stirling), 0, inverse, precision, precision);
    Real reflected = multiply(sine_over_pi(a, precision), error, precision);
    Real factor = divide(pick_real(x.is_negative, with_sign(real_power(0), true), error),
                         pick_real(x.is_negative, reflected, a), precision);
    return (Gamma){factor, with_sign(power, power.is_negative != x.is_negative)};
}

static inline bool is_negative_whole(Operand x) {
    return x.is_negative && parity_of(x.rough).fraction == 0;
}

static uint64_t tgamma_of(Operand x) {
    if (x.is_nan || is_negative_whole(x)) {
        return invalid(x);
    }
    if (x.is_zero || x.is_infinite) {
        return signed_bits(x.width, x.is_negative, infinity(x.width));
    }
    int precision = working_precision(x.width);
    Gamma gamma = gamma_of(x, precision, exponent_precision(x.width));
    return rounded(x.width,
                   multiply(gamma.factor, raise_two(x.width, gamma.power, LOG2_E), precision));
}

static uint64_t lgamma_of(Operand x, int *sign) {
    // Beside a zero of the function, as many bits cancel as a float has.
    int precision = 2 * x.rough.bits + 14;
    Gamma gamma = gamma_of(x, precision, precision);
    bool is_pole = x.is_zero || x.is_infinite || is_negative_whole(x);
    bool is_negative = is_pole || x.is_nan ? x.is_zero && x.is_negative : gamma.factor.is_negative;
    *sign = is_negative ? -1 : 1;
    if (x.is_nan || is_pole) {
        return x.is_nan ? invalid(x) : infinity(x.width);
    }
    if (x.is_unit || x.bits == one(x.width) + hidden_bit(x.width)) {
        return 0;
    }
    return rounded(x.width, add(gamma.power, logarithm(gamma.factor, precision), precision));
}

UNARY(tgamma)

int signgam;

double lgamma_r(double x, int *sign) {
    return AS_DOUBLE(lgamma_of(DOUBLE_OPERAND(x), sign));
}

float lgammaf_r(float x, int *sign) {
    return AS_FLOAT(lgamma_of(FLOAT_OPERAND(x), sign));
}

double lgamma(double x) {
    return AS_DOUBLE(lgamma_of(DOUBLE_OPERAND(x), &signgam));
}

float lgammaf(float x) {
    return AS_FLOAT(lgamma_of(FLOAT_OPERAND(x), &signgam));
}
