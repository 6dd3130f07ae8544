#include "format.h"

enum { EQUAL = 1, GREATER = 2, LESS = 4, UNORDERED = 8 };

// An integer in the same order as the float, with one value for both zeros.
static uint64_t rank(uint64_t width, uint64_t a) {
    uint64_t magnitude = magnitude_of(width, a);
    return sign_of(width, a) ? sign_bit(width) - magnitude : sign_bit(width) + magnitude;
}

uint64_t SOFT(compare)(uint64_t width, uint64_t a, uint64_t b, uint64_t outcomes) {
    if (is_nan(width, a) || is_nan(width, b)) {
        return (outcomes & UNORDERED) != 0;
    }
    uint64_t first = rank(width, a);
    uint64_t second = rank(width, b);
    if (first == second) {
        return (outcomes & EQUAL) != 0;
    }
    return first < second ? (outcomes & LESS) != 0 : (outcomes & GREATER) != 0;
}

uint64_t SOFT(is_in_class)(uint64_t width, uint64_t a, uint64_t classes) {
    enum { SIGNALING = 0, QUIET = 1, NEGATIVE_ZERO = 5, POSITIVE_ZERO = 6 };
    uint64_t magnitude = magnitude_of(width, a);
    // Outwards from each zero come the subnormals, the normals and infinity.
    int steps = (magnitude != 0) + (magnitude >= hidden_bit(width)) + is_infinite(width, a);
    int class = sign_of(width, a) ? NEGATIVE_ZERO - steps : POSITIVE_ZERO + steps;
    if (is_nan(width, a)) {
        class = quieted(width, a) == a ? QUIET : SIGNALING;
    }
    return classes >> class & 1;
}

uint64_t SOFT(minimum_number)(uint64_t width, uint64_t a, uint64_t b) {
    return is_nan(width, a) || SOFT(compare)(width, b, a, LESS) ? b : a;
}

uint64_t SOFT(maximum_number)(uint64_t width, uint64_t a, uint64_t b) {
    return is_nan(width, a) || SOFT(compare)(width, b, a, GREATER) ? b : a;
}

uint64_t SOFT(minimum)(uint64_t width, uint64_t a, uint64_t b) {
    if (is_nan(width, a) || is_nan(width, b)) {
        return first_nan(width, a, b);
    }
    return (rank(width, b) < rank(width, a) ? b : a) | sign_of(width, a | b);
}

uint64_t SOFT(maximum)(uint64_t width, uint64_t a, uint64_t b) {
    if (is_nan(width, a) || is_nan(width, b)) {
        return first_nan(width, a, b);
    }
    return magnitude_of(width, rank(width, b) > rank(width, a) ? b : a) | sign_of(width, a & b);
}
