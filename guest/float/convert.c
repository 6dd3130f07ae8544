#include "format.h"

uint64_t SOFT(canonicalize)(uint64_t width, uint64_t a) {
    return is_nan(width, a) ? quieted(width, a) : a;
}

uint64_t SOFT(change_width)(uint64_t width, uint64_t a) {
    uint64_t other = width == 32 ? 64 : 32;
    uint64_t sign = sign_of(width, a) ? sign_bit(other) : 0;
    if (is_nan(width, a)) {
        uint64_t payload = a & (hidden_bit(width) - 1);
        int gap = fraction_bits(64) - fraction_bits(32);
        return quieted(other,
                       sign | infinity(other) | (width == 32 ? payload << gap : payload >> gap));
    }
    if (is_infinite(width, a)) {
        return sign | infinity(other);
    }
    Finite x = unpack(width, a);
    return SOFT(pack)(other, sign, x.significand, x.exponent);
}

uint64_t SOFT(from_integer)(uint64_t width, uint64_t is_negative, uint64_t magnitude,
                            int64_t exponent) {
    return SOFT(pack)(width, is_negative ? sign_bit(width) : 0, magnitude, (int)exponent);
}

uint64_t SOFT(integer_word)(uint64_t width, uint64_t a, uint64_t low) {
    Finite x = unpack(width, a);
    int shift = x.exponent - (int)low;
    if (shift <= -64 || shift >= 64) {
        return 0;
    }
    return shift < 0 ? x.significand >> -shift : x.significand << shift;
}

uint64_t SOFT(to_signed)(uint64_t width, uint64_t a, uint64_t bits) {
    uint64_t limit = ((uint64_t)bias(width) + bits - 1) << fraction_bits(width);
    if (magnitude_of(width, a) >= limit) {
        return -sign_bit(bits);
    }
    uint64_t magnitude = SOFT(integer_word)(width, a, 0);
    return sign_of(width, a) ? -magnitude : magnitude;
}
