// The functions of <math.h> whose bodies are float instructions, which the loader lowers in turn.
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

#define UNARY(name)                                                                                \
    double name(double a) {                                                                        \
        return __builtin_##name(a);                                                                \
    }                                                                                              \
    float name##f(float a) {                                                                       \
        return __builtin_##name##f(a);                                                             \
    }

#define BINARY(name)                                                                               \
    double name(double a, double b) {                                                              \
        return __builtin_##name(a, b);                                                             \
    }                                                                                              \
    float name##f(float a, float b) {                                                              \
        return __builtin_##name##f(a, b);                                                          \
    }

#define TO_INTEGER(type, name)                                                                     \
    type name(double a) {                                                                          \
        return __builtin_##name(a);                                                                \
    }                                                                                              \
    type name##f(float a) {                                                                        \
        return __builtin_##name##f(a);                                                             \
    }

UNARY(fabs)
UNARY(sqrt)
UNARY(floor)
UNARY(ceil)
UNARY(trunc)
UNARY(round)
UNARY(roundeven)
UNARY(rint)
UNARY(nearbyint)
BINARY(fmod)
BINARY(fmin)
BINARY(fmax)
BINARY(copysign)
TO_INTEGER(long, lround)
TO_INTEGER(long, lrint)
TO_INTEGER(long long, llround)
TO_INTEGER(long long, llrint)

// C23's, which put -0 below +0.
#define EXTREME(type, suffix, name)                                                                \
    type f##name##suffix(type a, type b) {                                                         \
        return __builtin_elementwise_##name(a, b);                                                 \
    }                                                                                              \
    type f##name##_num##suffix(type a, type b) {                                                   \
        return __builtin_elementwise_##name(__builtin_isnan(a) ? b : a,                            \
                                            __builtin_isnan(b) ? a : b);                           \
    }

EXTREME(double, , minimum)
EXTREME(double, , maximum)
EXTREME(float, f, minimum)
EXTREME(float, f, maximum)

// What stands between the parentheses of "NAN()".
static uint64_t payload(const char *text) {
    char *end = NULL;
    uint64_t number = strtoull(text, &end, 0);
    return *text >= '0' && *text <= '9' && !*end ? number : 0;
}

#define OTHERS(type, suffix, Bits)                                                                 \
    type fma##suffix(type a, type b, type c) {                                                     \
        return __builtin_fma##suffix(a, b, c);                                                     \
    }                                                                                              \
    type fdim##suffix(type a, type b) {                                                            \
        return a <= b ? 0 : a - b;                                                                 \
    }                                                                                              \
    type ldexp##suffix(type a, int exponent) {                                                     \
        return __builtin_ldexp##suffix(a, exponent);                                               \
    }                                                                                              \
    type scalbn##suffix(type a, int exponent) {                                                    \
        return __builtin_ldexp##suffix(a, exponent);                                               \
    }                                                                                              \
    type scalbln##suffix(type a, long exponent) {                                                  \
        int far = exponent < 0 ? INT_MIN : INT_MAX;                                                \
        return __builtin_ldexp##suffix(a, exponent == (int)exponent ? (int)exponent : far);        \
    }                                                                                              \
    type nan##suffix(const char *text) {                                                           \
        Bits quiet = __builtin_bit_cast(Bits, __builtin_nan##suffix(""));                          \
        return __builtin_bit_cast(type, quiet | ((Bits)payload(text) << 1 >> 1));                  \
    }

OTHERS(double, , uint64_t)
OTHERS(float, f, uint32_t)
