// Wide and over-aligned arguments, in registers and on the stack, after any number of others.
// RUN: private [11] => 317 15006 1121148 14752 1131193 65572980 54925798 4121815 15944740 \
//     907 961 275
// RUN: private [-7] => -61 -6216 1120770 -4148 1112617 -40311138 54925798 -2360939 15944614 \
//     7 -47 -103
#include <stdarg.h>
#include <string.h>

typedef struct {
    long values[12];
} Results;

typedef struct {
    alignas(16) long a;
    long b;
} Aligned16;

typedef struct {
    alignas(64) long a;
} Aligned64;

typedef struct {
    double a;
    long b;
} Mixed;

typedef struct {
    double a, b;
} Doubles;

typedef struct {
    __int128 a;
} Boxed;

static long next(char kind, va_list *list) {
    switch (kind) {
    case 'i':
        return va_arg(*list, int);
    case 'w': {
        __int128 wide = va_arg(*list, __int128);
        return (long)(wide >> 64) * 3 + (long)wide;
    }
    case 'b':
        return va_arg(*list, Boxed).a >> 64;
    case 'n':
        return va_arg(*list, _BitInt(100)) >> 64;
    case 'N':
        return va_arg(*list, _BitInt(200)) >> 128;
    case 'a': {
        Aligned16 pair = va_arg(*list, Aligned16);
        return pair.a * 3 + pair.b;
    }
    case 'A':
        return va_arg(*list, Aligned64).a;
    case 'd':
        return va_arg(*list, double);
    case 'D':
        return va_arg(*list, Doubles).b;
    case 'm': {
        Mixed mixed = va_arg(*list, Mixed);
        return mixed.a + mixed.b * 3;
    }
    default: {
        long double extended = va_arg(*list, long double);
        unsigned long significand;
        memcpy(&significand, &extended, sizeof significand);
        return significand >> 60;
    }
    }
}

static long digest(const char *kinds, ...) {
    va_list list;
    va_start(list, kinds);
    long total = 0;
    while (*kinds) {
        total = total * 7 + next(*kinds++, &list);
    }
    va_end(list);
    return total;
}

static long after_named(double a, Aligned64 b, long c, long d, long e, long f, long g, long h,
                        long i, ...) {
    va_list list;
    va_start(list, i);
    long total = next('w', &list) * 7;
    total += next('d', &list);
    va_end(list);
    return total;
}

[[circuit]] Results call([[private_input]] int x) {
    __int128 wide = (__int128)x << 64 | 5;
    Aligned16 pair = {x, 2};
    Aligned64 line = {x};
    return (Results){{
        digest("iwi", 1, wide, 2),
        digest("wwiw", wide, wide + 1, 3, wide + 2),
        digest("iiiiiiwi", 1, 2, 3, 4, 5, 6, wide, 7),
        digest("iaiai", 1, pair, 2, pair, 3),
        digest("iiiiaiia", 1, 2, 3, 4, pair, 5, 6, pair),
        digest("AiAiiiiiA", line, 1, line, 2, 3, 4, 5, 6, line),
        digest("dddddddDdd", 1., 2., 3., 4., 5., 6., 7., (Doubles){8, 9}, 10., 11.),
        digest("mdmiiim", (Mixed){1, x}, 2., (Mixed){3, x}, 4, 5, 6, (Mixed){7, x}),
        digest("iLdiiiiiL", 1, 1.5L, 2., 3, 4, 5, 6, x, 1.75L),
        digest("ibib", 1, (Boxed){wide}, 2, (Boxed){wide}),
        digest("inNi", 1, (_BitInt(100))wide, (_BitInt(200))wide << 64, 2),
        after_named(1, line, 2, 3, 4, 5, 6, 7, 8, wide, 9.),
    }};
}
