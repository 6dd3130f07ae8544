// Taking floats apart and putting them together.
#ifndef ASSIGNER_GUEST_FLOAT_FORMAT_H
#define ASSIGNER_GUEST_FLOAT_FORMAT_H

#include <stdbool.h>

#include "soft_float.h"

typedef unsigned __int128 Wide;

// A finite magnitude: significand * 2^exponent.
typedef struct {
    uint64_t significand;
    int exponent;
} Finite;

static inline int fraction_bits(uint64_t width) {
    return width == 32 ? 23 : 52;
}

static inline int bias(uint64_t width) {
    return width == 32 ? 127 : 1023;
}

static inline uint64_t sign_bit(uint64_t width) {
    return width == 32 ? (uint64_t)1 << 31 : (uint64_t)1 << 63;
}

static inline uint64_t hidden_bit(uint64_t width) {
    return (uint64_t)1 << fraction_bits(width);
}

static inline uint64_t infinity(uint64_t width) {
    return sign_bit(width) - hidden_bit(width);
}

static inline uint64_t sign_of(uint64_t width, uint64_t a) {
    return a & sign_bit(width);
}

static inline uint64_t magnitude_of(uint64_t width, uint64_t a) {
    return a & (sign_bit(width) - 1);
}

static inline bool is_zero(uint64_t width, uint64_t a) {
    return magnitude_of(width, a) == 0;
}

static inline bool is_infinite(uint64_t width, uint64_t a) {
    return magnitude_of(width, a) == infinity(width);
}

static inline bool is_nan(uint64_t width, uint64_t a) {
    return magnitude_of(width, a) > infinity(width);
}

static inline uint64_t quieted(uint64_t width, uint64_t nan) {
    return nan | hidden_bit(width) >> 1;
}

// One of the two is a NaN.
static inline uint64_t first_nan(uint64_t width, uint64_t a, uint64_t b) {
    return quieted(width, is_nan(width, a) ? a : b);
}

// What an invalid operation gives.
static inline uint64_t default_nan(uint64_t width) {
    return quieted(width, sign_bit(width) | infinity(width));
}

static inline Finite unpack(uint64_t width, uint64_t a) {
    int biased = (int)(magnitude_of(width, a) >> fraction_bits(width));
    uint64_t fraction = a & (hidden_bit(width) - 1);
    return (Finite){biased ? fraction | hidden_bit(width) : fraction,
                    (biased ? biased : 1) - bias(width) - fraction_bits(width)};
}

// With the hidden bit set even for a subnormal. `a` is not zero.
static inline Finite unpack_normalized(uint64_t width, uint64_t a) {
    Finite value = unpack(width, a);
    int shift = __builtin_clzll(value.significand) - (63 - fraction_bits(width));
    return (Finite){value.significand << shift, value.exponent - shift};
}

// Sets the lowest bit if any set bit is shifted out, which is all that rounding needs of them.
static inline uint64_t shift_sticky(uint64_t value, int amount) {
    int shift = amount < 63 ? amount : 63;
    uint64_t kept = value >> shift;
    return kept | (kept << shift != value);
}

// The nearest float. If the significand's lowest bit is sticky, it must have at least two more bits
// than a float's. `sign` is the sign bit, in place.
static inline uint64_t SOFT(pack_wide)(uint64_t width, uint64_t sign, Wide significand,
                                       int exponent) {
    return sign |
           SOFT(nearest)(width, (uint64_t)significand, (uint64_t)(significand >> 64), exponent);
}

static inline uint64_t SOFT(pack)(uint64_t width, uint64_t sign, uint64_t significand,
                                  int exponent) {
    return SOFT(pack_wide)(width, sign, significand, exponent);
}

#endif
