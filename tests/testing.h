// What every unit test needs: CMocka, and a seeded source of random numbers.
#ifndef ASSIGNER_TESTS_TESTING_H
#define ASSIGNER_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// SplitMix64.
static inline uint64_t random_next(uint64_t *seed) {
    uint64_t value = *seed += 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t bound) {
    return (uint32_t)(random_next(seed) % bound);
}

#endif
