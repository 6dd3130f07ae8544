// Clang multiplies complex numbers inline, and calls these if the product comes out as NaN.
#include <stdbool.h>

// An infinite factor is reduced to its direction, and then a NaN beside it counts as zero.
#define MULTIPLY(type, name, copy_sign)                                                            \
    type _Complex name(type a, type b, type c, type d) {                                           \
        type real = a * c - b * d;                                                                 \
        type imaginary = a * d + b * c;                                                            \
        type parts[] = {a, b, c, d};                                                               \
        bool is_infinite[] = {__builtin_isinf(a) || __builtin_isinf(b),                            \
                              __builtin_isinf(c) || __builtin_isinf(d)};                           \
        bool overflows = __builtin_isinf(a * c) || __builtin_isinf(b * d) ||                       \
                         __builtin_isinf(a * d) || __builtin_isinf(b * c);                         \
        if (__builtin_isnan(real) && __builtin_isnan(imaginary) &&                                 \
            (is_infinite[0] || is_infinite[1] || overflows)) {                                     \
            for (int i = 0; i < 4; i++) {                                                          \
                if (is_infinite[i / 2] || __builtin_isnan(parts[i])) {                             \
                    parts[i] = copy_sign((type)(__builtin_isinf(parts[i]) != 0), parts[i]);        \
                }                                                                                  \
            }                                                                                      \
            real = (type)__builtin_inff() * (parts[0] * parts[2] - parts[1] * parts[3]);           \
            imaginary = (type)__builtin_inff() * (parts[0] * parts[3] + parts[1] * parts[2]);      \
        }                                                                                          \
        return __builtin_complex(real, imaginary);                                                 \
    }

MULTIPLY(float, __mulsc3, __builtin_copysignf)
MULTIPLY(double, __muldc3, __builtin_copysign)
