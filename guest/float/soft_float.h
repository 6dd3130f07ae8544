// IEEE 754 arithmetic in integers. The loader replaces float instructions by calls of these. Those
// that this folder does not define are built in: see src/intrinsics/floats.c.
//
// `width` is 32 or 64 and always a constant, so what depends on it alone costs nothing. A float is
// its bits. Results are those of x86-64's SSE instructions, rounding to nearest, NaNs included.
// No loop ends on a value, and no table is indexed by one.
#ifndef ASSIGNER_GUEST_FLOAT_SOFT_FLOAT_H
#define ASSIGNER_GUEST_FLOAT_SOFT_FLOAT_H

#include <stdint.h>

// The names are reserved ones so that no program can have them.
#define SOFT(name) __assigner_float_##name

uint64_t SOFT(add)(uint64_t width, uint64_t a, uint64_t b);
uint64_t SOFT(subtract)(uint64_t width, uint64_t a, uint64_t b);
uint64_t SOFT(multiply)(uint64_t width, uint64_t a, uint64_t b);
uint64_t SOFT(divide)(uint64_t width, uint64_t a, uint64_t b);
uint64_t SOFT(remainder)(uint64_t width, uint64_t a, uint64_t b); // as fmod
uint64_t SOFT(fused_multiply_add)(uint64_t width, uint64_t a, uint64_t b, uint64_t c);
uint64_t SOFT(square_root)(uint64_t width, uint64_t a);
uint64_t SOFT(scale)(uint64_t width, uint64_t a, int64_t exponent); // as ldexp

// 1 if the outcome is among `outcomes`: 1 equal, 2 greater, 4 less, 8 unordered.
uint64_t SOFT(compare)(uint64_t width, uint64_t a, uint64_t b, uint64_t outcomes);

// `classes` is as for llvm.is.fpclass.
uint64_t SOFT(is_in_class)(uint64_t width, uint64_t a, uint64_t classes);

// The first two ignore a NaN. The others return it, and put -0 below +0.
uint64_t SOFT(minimum_number)(uint64_t width, uint64_t a, uint64_t b);
uint64_t SOFT(maximum_number)(uint64_t width, uint64_t a, uint64_t b);
uint64_t SOFT(minimum)(uint64_t width, uint64_t a, uint64_t b);
uint64_t SOFT(maximum)(uint64_t width, uint64_t a, uint64_t b);

uint64_t SOFT(floor)(uint64_t width, uint64_t a);
uint64_t SOFT(ceiling)(uint64_t width, uint64_t a);
uint64_t SOFT(truncate)(uint64_t width, uint64_t a);
uint64_t SOFT(round_away)(uint64_t width, uint64_t a);
uint64_t SOFT(round_even)(uint64_t width, uint64_t a);

uint64_t SOFT(canonicalize)(uint64_t width, uint64_t a);

// From `width` to the other one.
uint64_t SOFT(change_width)(uint64_t width, uint64_t a);

// The bits of the nearest float to (low + high * 2^64) * 2^exponent.
uint64_t SOFT(nearest)(uint64_t width, uint64_t low, uint64_t high, int exponent);

// The nearest float to magnitude * 2^exponent.
uint64_t SOFT(from_integer)(uint64_t width, uint64_t is_negative, uint64_t magnitude,
                            int64_t exponent);

// Truncates to an integer of up to 65 `bits`, or gives the lowest one if it does not fit. The
// result is the low 64 of those bits.
uint64_t SOFT(to_signed)(uint64_t width, uint64_t a, uint64_t bits);

// The 64 bits of the truncated magnitude that start at bit `low`.
uint64_t SOFT(integer_word)(uint64_t width, uint64_t a, uint64_t low);

#endif
