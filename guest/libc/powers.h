// Powers for exact conversions between binary and decimal. They are in integers of thousands of
// bits, which cost only as much as the range of their values, and divide in one step.
#ifndef ASSIGNER_LIBC_POWERS_H
#define ASSIGNER_LIBC_POWERS_H

#include <stdint.h>

enum { FIVES_IN_WORD = 27 };

#define FIVE_TO_27 7450580596923828125U

static const uint64_t POWERS_OF_FIVE[FIVES_IN_WORD] = {1,
                                                       5,
                                                       25,
                                                       125,
                                                       625,
                                                       3125,
                                                       15625,
                                                       78125,
                                                       390625,
                                                       1953125,
                                                       9765625,
                                                       48828125,
                                                       244140625,
                                                       1220703125,
                                                       6103515625,
                                                       30517578125,
                                                       152587890625,
                                                       762939453125,
                                                       3814697265625,
                                                       19073486328125,
                                                       95367431640625,
                                                       476837158203125,
                                                       2384185791015625,
                                                       11920928955078125,
                                                       59604644775390625,
                                                       298023223876953125,
                                                       1490116119384765625};

// Defines `type name(unsigned exponent)`, which is 5^exponent for exponents up to `most`. It
// selects among constants, and multiplies once.
#define DEFINE_POWER_OF_FIVE(type, name, most)                                                     \
    static inline type name(unsigned exponent) {                                                   \
        unsigned words = exponent / FIVES_IN_WORD;                                                 \
        type step = 1;                                                                             \
        type power = 1;                                                                            \
        _Pragma("clang loop unroll(full)") for (unsigned i = 1; i <= (most) / FIVES_IN_WORD;       \
                                                i++) {                                             \
            step *= FIVE_TO_27;                                                                    \
            power = i == words ? step : power;                                                     \
        }                                                                                          \
        return power * POWERS_OF_FIVE[exponent % FIVES_IN_WORD];                                   \
    }

#endif
