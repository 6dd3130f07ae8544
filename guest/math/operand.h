// Between floats and reals. As in guest/float, `width` is 32 or 64 and a float is its bits.
#ifndef ASSIGNER_GUEST_MATH_OPERAND_H
#define ASSIGNER_GUEST_MATH_OPERAND_H

#include "../float/format.h"
#include "real.h"

typedef struct {
    Real rough; // wrong for zeros and subnormals, but tiny then; huge for infinities
    uint64_t width;
    uint64_t bits;
    bool is_negative;
    bool is_tiny; // zero or subnormal
    bool is_zero;
    bool is_unit; // 1 or -1
    bool is_infinite;
    bool is_nan;
} Operand;

static inline Operand operand(uint64_t width, uint64_t a) {
    int bits = fraction_bits(width);
    Big fraction = slice(a, 0, bits);
    int biased = (int)slice(a, bits, (int)width - 1 - bits);
    bool is_negative = is_set(a, (int)width - 1);
    bool is_round = fraction == 0;
    bool is_last = biased == 2 * bias(width) + 1;
    return (Operand){.rough = {fraction, bits, biased - bias(width), is_negative},
                     .width = width,
                     .bits = a,
                     .is_negative = is_negative,
                     .is_tiny = biased == 0,
                     .is_zero = is_round && biased == 0,
                     .is_unit = is_round && biased == bias(width),
                     .is_infinite = is_round && is_last,
                     .is_nan = !is_round && is_last};
}

// Right for subnormals too, which costs more.
static inline Real exactly(Operand x) {
    int bits = x.rough.bits;
    Digits digits = {x.rough.fraction + ((Big)!x.is_tiny << bits), bits + 1, bits};
    return with_sign(scaled(normalize(digits, bits, bits), x.rough.exponent + x.is_tiny),
                     x.is_negative);
}

// An exponent that stands for infinity, or negated for zero: no finite factor brings it in range.
static inline int far_exponent(uint64_t width) {
    return 4 * (bias(width) + 1);
}

// Errors add up to a few units of this many bits, so that results are nearly always the nearest.
static inline int working_precision(uint64_t width) {
    return fraction_bits(width) + 9;
}

// For what goes into an exponent, whose whole part takes bits too.
static inline int exponent_precision(uint64_t width) {
    return working_precision(width) + (int)width - 1 - fraction_bits(width);
}

static inline uint64_t signed_bits(uint64_t width, bool is_negative, uint64_t magnitude) {
    return magnitude + is_negative * sign_bit(width);
}

static inline uint64_t one(uint64_t width) {
    return (uint64_t)bias(width) * hidden_bit(width);
}

// For an operand that is a NaN or outside the domain.
static inline uint64_t invalid(Operand x) {
    return x.is_nan ? quieted(x.width, x.bits) : default_nan(x.width);
}

// The nearest float. A tie goes up, as the real was truncated.
static inline uint64_t rounded(uint64_t width, Real x) {
    int bits = fraction_bits(width);
    int biased = x.exponent + bias(width);
    Big moved = significand_of(x) * power_of_two(biased + bits + 1, bits + 2);
    Big kept = slice(moved, x.bits + 2, bits + 1) + slice(moved, x.bits + 1, 1);
    // The hidden bit adds one to the exponent, and so does a carry.
    Big finite = ((Big)clamp(biased - 1, 2 * bias(width) - 1) << bits) + kept;
    return signed_bits(width, x.is_negative,
                       (uint64_t)pick(biased > 2 * bias(width), infinity(width), finite));
}

#define DOUBLE_OPERAND(x) operand(64, __builtin_bit_cast(uint64_t, x))
#define FLOAT_OPERAND(x) operand(32, __builtin_bit_cast(uint32_t, x))
#define AS_DOUBLE(bits) __builtin_bit_cast(double, (uint64_t)(bits))
#define AS_FLOAT(bits) __builtin_bit_cast(float, (uint32_t)(bits))

// Define NAME and NAMEf from `uint64_t NAME_of(Operand...)`.
#define UNARY(name)                                                                                \
    double name(double x) {                                                                        \
        return AS_DOUBLE(name##_of(DOUBLE_OPERAND(x)));                                            \
    }                                                                                              \
    float name##f(float x) {                                                                       \
        return AS_FLOAT(name##_of(FLOAT_OPERAND(x)));                                              \
    }

#define BINARY(name)                                                                               \
    double name(double x, double y) {                                                              \
        return AS_DOUBLE(name##_of(DOUBLE_OPERAND(x), DOUBLE_OPERAND(y)));                         \
    }                                                                                              \
    float name##f(float x, float y) {                                                              \
        return AS_FLOAT(name##_of(FLOAT_OPERAND(x), FLOAT_OPERAND(y)));                            \
    }

#endif
