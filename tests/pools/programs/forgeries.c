// What the dishonest prover lies about. The test also includes this, to know the true results.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef ENTRY
#define ENTRY(name) uint32_t name([[private_input]] uint32_t x)
#endif

// The order of the rounds shows only in memory. No start leads to 5, which leads to itself.
ENTRY(walk) {
    static const uint8_t next[8] = {0, 0, 1, 2, 3, 5, 4, 6};
    static const uint8_t weights[8] = {1, 7, 4, 6, 2, 3, 5, 1};
    volatile uint32_t total = x;
    volatile uint32_t sums[2] = {x, x};
    for (uint32_t at = x % 8; at; at = next[at]) {
        total = total * 3 + weights[at];
        sums[at % 2] += total;
    }
    return sums[0] * 5 + sums[1];
}

// The two loops hold the same registers: none.
ENTRY(stages) {
    volatile uint32_t total = x;
    volatile uint32_t first = x;
    volatile uint32_t second = x;
    while (first) {
        total = total * 3 + first--;
    }
    while (second) {
        total = total * 5 + second--;
    }
    return total;
}

static volatile uint32_t trail;

// A waiting frame holds a register, and leaves its parameters behind as invariants.
__attribute__((noinline)) static uint32_t descend(uint32_t depth, uint32_t sum) {
    if (!depth) {
        return 1;
    }
    uint32_t before = trail += depth;
    uint32_t below = descend(depth - 1, sum + depth);
    trail = trail * 3 + depth;
    return below * (depth + 2) + before + 7 * sum;
}

ENTRY(nest) {
    trail = x;
    uint32_t result = descend(x, x);
    return result + trail;
}

// The size is unknown, so the cells start as blanks.
ENTRY(sparse) {
    volatile uint32_t *words = calloc(x + (size_t)1, sizeof *words);
    for (; words && x; x--) {
        *words = *words * 3 + x;
    }
    uint32_t result = words ? *words : 0;
    free((void *)words);
    return result;
}

// The prover says where in its cell each access lies, and how long the copy is.
ENTRY(bytes) {
    uint64_t *words = calloc(x + (size_t)2, sizeof *words);
    if (!words) {
        return 0;
    }
    words[0] = 0x0807060504030201;
    memcpy((uint8_t *)words + 8, (uint8_t *)words + x % 4, x % 4);
    uint32_t result = (uint32_t)words[1] + ((uint8_t *)words)[x];
    free(words);
    return result;
}

// These have no result for an x of 3.
#ifndef ONLY_VALID

ENTRY(freed) {
    volatile uint64_t *kept = malloc(x + (size_t)8);
    volatile uint64_t *early = malloc(x + (size_t)8);
    uint32_t total = 0;
    *early = *kept = 99;
    for (; x; x--) {
        total += *early + *kept;
        if (x == 2) {
            free((void *)early);
        }
    }
    return total;
}

ENTRY(overrun) {
    volatile uint32_t row[2] = {x, x};
    for (uint32_t i = 0; i != x; i++) {
        row[i] += i;
    }
    return row[0];
}

ENTRY(misfreed) {
    uint8_t *volatile block = malloc(x + (size_t)8);
    free(block + x);
    return 0;
}

// Once it is stored, nothing tells the pointer from one into the next allocation.
ENTRY(strayed) {
    uint8_t *volatile *slot = malloc(x + (size_t)8);
    *slot = (uint8_t *)slot + ((size_t)x << 32);
    return 0;
}

#endif
