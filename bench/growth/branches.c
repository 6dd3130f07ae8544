// N branches on private values, with a store on each side.
#include <stdint.h>

#ifndef N
#define N 500
#endif

[[circuit]] uint32_t branches([[private_input]] const uint32_t *values) {
    uint32_t high = 0;
    uint32_t low = 0;
    for (int i = 0; i < N; i++) {
        if (values[i] > high - low) {
            high += values[i];
        } else {
            low += values[i] / 3;
        }
    }
    return high - low;
}
