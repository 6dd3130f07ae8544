#include "format.h"

// Subtracting a constant 0 is nearly free, and changes only a signaling NaN.
uint64_t SOFT(canonicalize)(uint64_t width, uint64_t a) {
    return SOFT(subtract)(width, a, 0);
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
