// These look at no bit but the sign, so their floats stay unpacked.
#include "format.h"

enum { EQUAL = 1, GREATER = 2, LESS = 4, UNORDERED = 8 };

static uint64_t are_unordered(uint64_t width, uint64_t a, uint64_t b) {
    return SOFT(compare)(width, a, b, UNORDERED);
}

// Whether `a` is in the positive or the negative class, as far as `classes` has them.
static bool has_sign_of_class(uint64_t width, uint64_t a, uint64_t classes, int steps) {
    enum { NEGATIVE_ZERO = 5, POSITIVE_ZERO = 6 };
    return sign_of(width, a) ? classes >> (NEGATIVE_ZERO - steps) & 1
                             : classes >> (POSITIVE_ZERO + steps) & 1;
}

uint64_t SOFT(is_in_class)(uint64_t width, uint64_t a, uint64_t classes) {
    enum { SIGNALING = 0, QUIET = 1 };
    uint64_t magnitude = magnitude_of(width, a);
    if (are_unordered(width, a, a)) {
        return (quieted(width, a) == a ? classes >> QUIET : classes >> SIGNALING) & 1;
    }
    // Outwards from each zero come the subnormals, the normals and infinity.
    if (magnitude == infinity(width)) {
        return has_sign_of_class(width, a, classes, 3);
    }
    if (SOFT(compare)(width, a, 0, EQUAL)) {
        return has_sign_of_class(width, a, classes, 0);
    }
    return has_sign_of_class(width, a, classes, 1 + (magnitude >= hidden_bit(width)));
}

uint64_t SOFT(minimum_number)(uint64_t width, uint64_t a, uint64_t b) {
    return are_unordered(width, a, a) | SOFT(compare)(width, b, a, LESS) ? b : a;
}

uint64_t SOFT(maximum_number)(uint64_t width, uint64_t a, uint64_t b) {
    return are_unordered(width, a, a) | SOFT(compare)(width, a, b, LESS) ? b : a;
}

// Equal floats differ at most in the sign of a zero.
static uint64_t extreme(uint64_t width, uint64_t a, uint64_t b, uint64_t outcome, bool tie_is_b) {
    bool is_b = SOFT(compare)(width, a, b, EQUAL) ? tie_is_b : SOFT(compare)(width, a, b, outcome);
    uint64_t chosen = are_unordered(width, a, a) || !(is_b || are_unordered(width, b, b)) ? a : b;
    return SOFT(canonicalize)(width, chosen);
}

uint64_t SOFT(minimum)(uint64_t width, uint64_t a, uint64_t b) {
    return extreme(width, a, b, GREATER, sign_of(width, b));
}

uint64_t SOFT(maximum)(uint64_t width, uint64_t a, uint64_t b) {
    return extreme(width, a, b, LESS, sign_of(width, a));
}
