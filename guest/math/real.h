// Floating point for intermediate results: any precision, no limit on the exponent, and no zero.
// Each operation truncates.
#ifndef ASSIGNER_GUEST_MATH_REAL_H
#define ASSIGNER_GUEST_MATH_REAL_H

#include "fixed.h"

// (1 + fraction / 2^bits) * 2^exponent
typedef struct {
    Big fraction;
    int bits;
    int exponent;
    bool is_negative;
} Real;

static inline Real real_power(int exponent) {
    return (Real){.exponent = exponent};
}

static inline Big significand_of(Real x) {
    return bit(x.bits) + x.fraction;
}

static inline Real with_bits(Real x, int bits) {
    return (Real){slice(x.fraction, x.bits - bits, bits), bits, x.exponent, x.is_negative};
}

static inline Real with_sign(Real x, bool is_negative) {
    return (Real){x.fraction, x.bits, x.exponent, is_negative};
}

static inline Real scaled(Real x, int exponent) {
    return (Real){x.fraction, x.bits, x.exponent + exponent, x.is_negative};
}

static inline Real pick_real(bool condition, Real a, Real b) {
    int bits = a.bits > b.bits ? a.bits : b.bits;
    return (Real){pick(condition, with_bits(a, bits).fraction, with_bits(b, bits).fraction), bits,
                  pick_exponent(condition, a.exponent, b.exponent),
                  (bool)pick(condition, a.is_negative, b.is_negative)};
}

// A number below 2^length, of which at most `zeros` leading bits are clear.
typedef struct {
    Big value;
    int length;
    int zeros;
} Digits;

// Skips clear bits, `step` at a time, and takes bits from `gap` below the first that remains.
static inline Real skip_zeros(Digits digits, int step, int gap, int bits) {
    int low = digits.length - gap - bits;
    Real kept = {.fraction = slice(digits.value, low, bits), .bits = bits};
    for (int skipped = step; skipped <= digits.zeros; skipped += step) {
        bool is_clear = slice(digits.value, digits.length - skipped, skipped) == 0;
        kept.fraction = pick(is_clear, slice(digits.value, low - skipped, bits), kept.fraction);
        kept.exponent -= is_clear * step;
    }
    return kept;
}

// digits / 2^point. With too many zeros, it gives about the least number that has no more.
static inline Real normalize(Digits digits, int point, int bits) {
    enum { STEP = 8 };
    int exponent = digits.length - 1 - point;
    if (digits.zeros >= 2 * STEP) {
        Real window = skip_zeros(digits, STEP, 0, bits + STEP);
        exponent += window.exponent;
        digits = (Digits){window.fraction, bits + STEP, STEP - 1};
    }
    return scaled(skip_zeros(digits, 1, 1, bits), exponent);
}

// |x| * 2^(bits + x.bits + 1), with its exponent raised to -bits - 1 or lowered to whole - 1.
static inline Big aligned(Real x, int whole, int bits) {
    return significand_of(x) * power_of_two(x.exponent + bits + 1, whole + bits);
}

// |x| * 2^bits, for |x| < 2^whole.
static inline Big to_fixed(Real x, int whole, int bits) {
    return slice(aligned(x, whole, bits), x.bits + 1, whole + bits);
}

// The same, for a constant below 4.
static inline Big constant_fixed(Real x, int bits) {
    return slice(significand_of(x), x.bits - x.exponent - bits, bits + 2);
}

static inline Real multiply(Real a, Real b, int bits) {
    int point = a.bits + b.bits;
    Digits product = {significand_of(a) * significand_of(b), point + 2, 1};
    return with_sign(scaled(normalize(product, point, bits), a.exponent + b.exponent),
                     a.is_negative != b.is_negative);
}

// Always nearer to zero than the true quotient.
static inline Real divide(Real a, Real b, int bits) {
    Natural dividend = (Natural)((significand_of(a) << (bits + 1 + b.bits - a.bits)) - 1);
    Digits quotient = {(Big)(dividend / (Natural)significand_of(b)), bits + 2, 1};
    return with_sign(scaled(normalize(quotient, bits + 1, bits), a.exponent - b.exponent),
                     a.is_negative != b.is_negative);
}

// What cancels is exact if neither has more than `bits`.
static inline Real add(Real a, Real b, int bits) {
    int point = bits + 1;
    bool swaps = a.exponent < b.exponent;
    Real large = pick_real(swaps, b, a);
    Big small = to_fixed(scaled(pick_real(swaps, a, b), -large.exponent), 1, point);
    Big sum =
        significand_of(with_bits(large, point)) + negated_if(a.is_negative != b.is_negative, small);
    bool flips = sum < 0;
    Digits magnitude = {negated_if(flips, sum), point + 2, point + 1};
    return with_sign(scaled(normalize(magnitude, point, bits), large.exponent),
                     large.is_negative != flips);
}

static inline Real subtract(Real a, Real b, int bits) {
    return add(a, with_sign(b, !b.is_negative), bits);
}

#endif
