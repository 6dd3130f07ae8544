// The loader turns llvm.modf and llvm.powi into calls of these reserved names. A whole power takes
// the products that LLVM's and GCC's code does, and so has their rounding errors.
#include <assigner/known.h>

#include "names.h"

#define EXPANSIONS(type, suffix)                                                                   \
    type MATH(whole##suffix)(type a) {                                                             \
        return __builtin_trunc##suffix(a);                                                         \
    }                                                                                              \
    type MATH(fraction##suffix)(type a) {                                                          \
        type fraction = __builtin_isinf(a) ? 0 : a - MATH(whole##suffix)(a);                       \
        return __builtin_copysign##suffix(fraction, a);                                            \
    }                                                                                              \
    type modf##suffix(type a, type *whole) {                                                       \
        *whole = MATH(whole##suffix)(a);                                                           \
        return MATH(fraction##suffix)(a);                                                          \
    }                                                                                              \
    type MATH(powi##suffix)(type base, int exponent) {                                             \
        unsigned count = (unsigned)__builtin_abs(exponent);                                        \
        size_t most = __assigner_is_pooled() ? count : __assigner_bound(count);                    \
        type result = count & 1 ? base : 1;                                                        \
        for (; most >>= 1; count >>= 1) {                                                          \
            base *= base;                                                                          \
            result = count & 2 ? result * base : result;                                           \
        }                                                                                          \
        return exponent < 0 ? 1 / result : result;                                                 \
    }

EXPANSIONS(double, )
EXPANSIONS(float, f)
