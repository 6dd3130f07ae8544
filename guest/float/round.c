// Rounding to a whole number.
#include "format.h"

typedef enum { DOWNWARD, UPWARD, TOWARD_ZERO, NEAREST_AWAY, NEAREST_EVEN } Rounding;

static inline uint64_t round_whole(uint64_t width, uint64_t a, Rounding rounding) {
    Finite x = unpack(width, a);
    if (x.exponent >= 0) {
        return SOFT(canonicalize)(width, a);
    }
    uint64_t sign = sign_of(width, a);
    // The whole part, then the bit worth a half, then whether any lower bit is set.
    uint64_t quarters = shift_sticky(x.significand << 2, -x.exponent);
    uint64_t nudge = 0;
    if (rounding == NEAREST_AWAY) {
        nudge = 2;
    } else if (rounding == NEAREST_EVEN) {
        nudge = 1 + (quarters >> 2 & 1);
    } else if (rounding == (sign ? DOWNWARD : UPWARD)) {
        nudge = 3;
    }
    return SOFT(pack)(width, sign, (quarters + nudge) >> 2, 0);
}

uint64_t SOFT(floor)(uint64_t width, uint64_t a) {
    return round_whole(width, a, DOWNWARD);
}

uint64_t SOFT(ceiling)(uint64_t width, uint64_t a) {
    return round_whole(width, a, UPWARD);
}

uint64_t SOFT(truncate)(uint64_t width, uint64_t a) {
    return round_whole(width, a, TOWARD_ZERO);
}

uint64_t SOFT(round_away)(uint64_t width, uint64_t a) {
    return round_whole(width, a, NEAREST_AWAY);
}

uint64_t SOFT(round_even)(uint64_t width, uint64_t a) {
    return round_whole(width, a, NEAREST_EVEN);
}
