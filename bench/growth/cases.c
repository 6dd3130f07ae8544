// A switch of N cases on a private value, each of which reads and writes the same variable.
#include <stddef.h>
#include <stdint.h>

#include "../cases.h"

#ifndef N
#define N 500
#endif

#define CASE(k)                                                                                    \
    case k:                                                                                        \
        sum += values[(size_t)(k)] ^ (k);                                                          \
        break;
#define PASTE(a, b) a##b
#define CASES(count) PASTE(CASES_, count)(0)

// NOLINTNEXTLINE(readability-function-size): its size is the point.
[[circuit]] uint32_t cases([[private_input]] const uint32_t *values) {
    uint32_t sum = values[1];
    switch (values[0] % 8192) {
        CASES(N)
    default:
        break;
    }
    return sum;
}
