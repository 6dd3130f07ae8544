// A loop with N chances each to return and to break.
#include <stdint.h>

#ifndef N
#define N 500
#endif

[[circuit]] uint32_t exits([[private_input]] const uint32_t *values) {
    uint32_t sum = 0;
    for (int i = 0; i < N; i++) {
        if (values[i] == sum) {
            return (uint32_t)i;
        }
        sum += values[i];
        if (sum < 7) {
            break;
        }
    }
    return sum;
}
