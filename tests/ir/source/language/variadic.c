// Arguments of every class, and a private choice of how many are read.
// RUN: private [1, 9] => 9092 3306
// RUN: private [3, -4] => -383038 -1437
#include <stdarg.h>

typedef struct {
    long values[2];
} Results;

typedef struct {
    long a, b, c;
} Large;

typedef struct {
    int a;
    char b;
} Small;

static long sum(int count, va_list list) {
    long total = 0;
    for (int i = 0; i < 4 && i < count; i++) {
        total = total * 10 + va_arg(list, int);
    }
    return total;
}

static long twice(int count, ...) {
    va_list list, copy;
    va_start(list, count);
    va_copy(copy, list);
    long total = sum(count, list) * 1000 + sum(2, copy);
    va_end(copy);
    va_end(list);
    return total;
}

static long mixed(int unused, ...) {
    va_list list;
    va_start(list, unused);
    long total = va_arg(list, Small).b;
    total += (long)va_arg(list, double);
    total += va_arg(list, Large).c;
    total += *va_arg(list, int *);
    total += va_arg(list, __int128) >> 64;
    va_end(list);
    return total;
}

[[circuit]] Results call([[private_input]] int count, [[private_input]] int x) {
    return (Results){
        {twice(count, x, 2, x + 1, 4),
         mixed(0, (Small){1, x}, 20.5, (Large){1, 2, 300 * x}, &count, (__int128)x << 70)}};
}
