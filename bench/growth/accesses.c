// N accesses at private addresses, half of them stores, in an array of N private values.
#include <stdint.h>

#ifndef N
#define N 500
#endif

[[circuit]] uint32_t accesses([[private_input]] uint32_t *values) {
    uint32_t sum = values[0];
    for (int i = 0; i < N / 2; i++) {
        sum += values[sum % N];
        values[(sum >> 8) % N] = sum;
    }
    return sum;
}
