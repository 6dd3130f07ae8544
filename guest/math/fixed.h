// Fixed point on wide integers.
//
// A product costs one constraint, and the first slice of a number costs one for each bit that the
// number may have. So results are left to grow, up to what a field holds, before they are cut.
//
// A number that may be negative loses its bounds in a choice or a shift to the left.
//
// A `bits`, `length`, `precision`, `whole`, `most` or `width` is always a constant. This folder is
// not optimised beyond inlining, so that the interpreter sees the bounds that the source shows.
#ifndef ASSIGNER_GUEST_MATH_FIXED_H
#define ASSIGNER_GUEST_MATH_FIXED_H

typedef _BitInt(256) Big;
typedef unsigned _BitInt(256) Natural;

static inline Big bit(int position) {
    return (Big)1 << position;
}

// `low` may be negative.
static inline Big slice(Big value, int low, int length) {
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): it cannot see the tables
    Natural moved = low < 0 ? (Natural)value << -low : (Natural)value >> low;
    return (Big)(moved & (Natural)(bit(length) - 1));
}

static inline bool is_set(Big value, int position) {
    return slice(value, position, 1) != 0;
}

// About value + 2^position. Without the 1, low slices would come from a second split, of `value`.
static inline Big offset_by(Big value, int position) {
    return value + bit(position) + 1;
}

// For natural numbers.
static inline Big pick(bool condition, Big a, Big b) {
    return condition ? a : b;
}

static inline int pick_exponent(bool condition, int a, int b) {
    enum { OFFSET = 1 << 20 };
    return (int)pick(condition, a + OFFSET, b + OFFSET) - OFFSET;
}

static inline Big negated_if(bool condition, Big value) {
    return value * (1 - 2 * (Big)condition);
}

static inline int least(int a, int b) {
    return a < b ? a : b;
}

// A number from 0 to `most`, as two addends whose bounds add up to no more than that.
typedef struct {
    int low;
    bool has_rest;
    int rest;
} Clamped;

static inline Clamped clamp_apart(int value, int most) {
    int bits = 31 - __builtin_clz((unsigned)most + 1);
    int low_most = (1 << bits) - 1;
    int rest = most - low_most;
    Big kept = pick(value > most, most, pick(value < 0, 0, slice(value, 0, bits + (rest > 0))));
    bool has_rest = is_set(kept, bits);
    return (Clamped){(int)slice(kept - (Big)has_rest * rest, 0, bits), has_rest, rest};
}

static inline int clamp(int value, int most) {
    Clamped parts = clamp_apart(value, most);
    return parts.low + parts.has_rest * parts.rest;
}

// 2^clamp(exponent, most)
static inline Big power_of_two(int exponent, int most) {
    Clamped parts = clamp_apart(exponent, most);
    return bit(parts.low) * pick(parts.has_rest, bit(parts.rest), 1);
}

#endif
