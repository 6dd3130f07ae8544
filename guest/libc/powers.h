// Powers for exact conversions between binary and decimal. They are in integers of thousands of
// bits, which cost only as much as the range of their values, and divide in one step.
#ifndef ASSIGNER_LIBC_POWERS_H
#define ASSIGNER_LIBC_POWERS_H

#include <stdint.h>

#include "scan.h"

enum { FIVES_IN_WORD = 27, TWOS_IN_WORD = 32 };

static const uint64_t POWERS_OF_FIVE[FIVES_IN_WORD + 1] = {1,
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
                                                           1490116119384765625,
                                                           7450580596923828125};

// The interpreter gets a remainder with its quotient for nothing, unless the optimiser has seen the
// pair and made it a product.
#define REMAINDER(dividend, divisor) (__builtin_annotation(dividend, "opaque") % (divisor))

#define SMALL_POWER_OF_FIVE(exponent) POWERS_OF_FIVE[exponent]
#define SMALL_POWER_OF_TWO(exponent) ((uint64_t)1 << (exponent))

// Defines `type name(unsigned exponent)`, for exponents up to `most`. It selects among constants
// and multiplies once, which costs far less than a wide shift or repeated squaring.
#define DEFINE_POWER(type, name, most, in_word, small_power)                                       \
    static inline type name(unsigned exponent) {                                                   \
        size_t words = opaque(exponent / (in_word));                                               \
        type step = 1;                                                                             \
        type power = 1;                                                                            \
        _Pragma("clang loop unroll(full)") for (size_t i = 1; i <= (most) / (in_word); i++) {      \
            step *= small_power(in_word);                                                          \
            power = i == words ? step : power;                                                     \
        }                                                                                          \
        return power * opaque(small_power(exponent % (in_word)));                                  \
    }

#define DEFINE_POWERS(type, most_fives, most_twos)                                                 \
    DEFINE_POWER(type, power_of_five, most_fives, FIVES_IN_WORD, SMALL_POWER_OF_FIVE)              \
    DEFINE_POWER(type, power_of_two, most_twos, TWOS_IN_WORD, SMALL_POWER_OF_TWO)

#endif
