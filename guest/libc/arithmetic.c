// The integer functions of <stdlib.h>, <inttypes.h> and <strings.h>.
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#define ARITHMETIC(prefix, type)                                                                   \
    type prefix##abs(type a) {                                                                     \
        return a < 0 ? -a : a;                                                                     \
    }                                                                                              \
    prefix##div_t prefix##div(type a, type b) {                                                    \
        return (prefix##div_t){.quot = a / b, .rem = a % b};                                       \
    }

ARITHMETIC(, int)
ARITHMETIC(l, long)
ARITHMETIC(ll, long long)
ARITHMETIC(imax, intmax_t)

int ffs(int a) {
    return __builtin_ffs(a);
}

int ffsl(long a) {
    return __builtin_ffsl(a);
}

int ffsll(long long a) {
    return __builtin_ffsll(a);
}
