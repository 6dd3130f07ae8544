#include "format.h"

uint64_t SOFT(pack)(uint64_t width, uint64_t sign, uint64_t significand, int exponent) {
    if (!significand) {
        return sign;
    }
    int zeros = __builtin_clzll(significand);
    int biased = exponent + 63 - zeros + bias(width);
    if (biased > 2 * bias(width)) {
        return sign | infinity(width);
    }
    int subnormal_shift = biased < 1 ? 1 - biased : 0;
    significand = shift_sticky(significand << zeros, subnormal_shift);
    int spare = 63 - fraction_bits(width);
    uint64_t kept = significand >> spare;
    uint64_t rest = significand - (kept << spare);
    bool rounds_up = rest + (kept & 1) > (uint64_t)1 << (spare - 1);
    // The hidden bit adds one to the exponent, and a carry out of rounding does the right thing
    // too.
    return sign |
           (((uint64_t)(biased + subnormal_shift - 1) << fraction_bits(width)) + kept + rounds_up);
}

uint64_t SOFT(pack_wide)(uint64_t width, uint64_t sign, Wide significand, int exponent) {
    uint64_t high = (uint64_t)(significand >> 64);
    int shift = high ? 64 - __builtin_clzll(high) : 0;
    uint64_t kept = (uint64_t)(significand >> shift);
    return SOFT(pack)(width, sign, kept | ((Wide)kept << shift != significand), exponent + shift);
}
