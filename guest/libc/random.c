// The lagged Fibonacci generator that glibc uses, so that a seed gives the native sequence.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { LONG_LAG = 31, SHORT_LAG = 3, WARM_UP = 310, MULTIPLIER = 16807 };

// Oldest first. Shifting is free, whereas a cursor would turn private in a private branch.
static uint32_t history[LONG_LAG];
static bool is_seeded;

static uint32_t advance(void) {
    uint32_t next = history[0] + history[LONG_LAG - SHORT_LAG];
    __builtin_memmove(history, history + 1, sizeof history - sizeof *history);
    history[LONG_LAG - 1] = next;
    return next;
}

void srand(unsigned seed) {
    int64_t word = seed ? (int32_t)seed : 1;
    for (int i = 0; i < LONG_LAG; i++) {
        history[(i + LONG_LAG - SHORT_LAG) % LONG_LAG] = (uint32_t)word;
        word = (int64_t)((uint64_t)(word + 2 * (int64_t)INT32_MAX) * MULTIPLIER % INT32_MAX);
    }
    for (int i = 0; i < WARM_UP; i++) {
        advance();
    }
    is_seeded = true;
}

void srandom(unsigned seed) {
    srand(seed); // NOLINT(cert-msc32-c,cert-msc51-cpp)
}

long random(void) {
    if (!is_seeded) {
        srandom(1);
    }
    return advance() >> 1;
}

int rand(void) {
    return (int)random();
}
