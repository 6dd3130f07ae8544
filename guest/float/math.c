// The functions of <math.h> whose results are exact. Their bodies are float instructions, which the
// loader lowers in turn. None sets errno.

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

double fma(double a, double b, double c) {
    return __builtin_fma(a, b, c);
}

float fmaf(float a, float b, float c) {
    return __builtin_fmaf(a, b, c);
}

double ldexp(double a, int exponent) {
    return __builtin_ldexp(a, exponent);
}

float ldexpf(float a, int exponent) {
    return __builtin_ldexpf(a, exponent);
}

#define SPLIT(type, suffix)                                                                        \
    type modf##suffix(type a, type *whole) {                                                       \
        *whole = __builtin_trunc##suffix(a);                                                       \
        return __builtin_copysign##suffix(__builtin_isinf(a) ? 0 : a - *whole, a);                 \
    }

SPLIT(double, )
SPLIT(float, f)
