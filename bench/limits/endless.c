// Programs that would never end, or never fit. Each line of flags is a case of bench/limits.py.
#include <assert.h>
#include <assigner/hint.h>
#include <assigner/modular.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "../cases.h"

#define LONG_LOOP for (uint64_t i = 0; i < 1ULL << 40; i++)
#define CASE(k)                                                                                    \
    case k:                                                                                        \
        sum += value ^ (k);                                                                        \
        break;

// FLAGS: -O0
// FLAGS: -O2
uint32_t private_switch([[private_input]] uint32_t value) { // NOLINT(*-function-size)
    uint32_t sum = value;
    LONG_LOOP {
        switch (sum) {
            CASES_1000(0)
        default:
            break;
        }
    }
    return sum;
}

// FLAGS: -O0
uint32_t constant_switch([[private_input]] uint32_t seed) { // NOLINT(*-function-size)
    uint32_t value = 1;
    uint32_t sum = 0;
    LONG_LOOP {
        switch (i % 1000) {
            CASES_1000(0)
        default:
            break;
        }
    }
    return sum + seed;
}

// FLAGS: -O0 --max-iterations 1000
// FLAGS: -O2 --max-iterations 1000
uint32_t nested_loops([[private_input]] uint32_t count) {
    uint32_t sum = count;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < count; j++) {
            for (uint32_t k = 0; k < count; k++) {
                sum = sum * sum + k;
            }
        }
    }
    return sum;
}

// Each of these loops meets a limit before it is capped, and the last cannot be.
// FLAGS: -O0 --max-iterations 10
uint32_t capped_in_turn([[private_input]] uint32_t count) {
    uint32_t sum = count;
#define CAPPED                                                                                     \
    LONG_LOOP {                                                                                    \
        if (sum == i) {                                                                            \
            break;                                                                                 \
        }                                                                                          \
        sum *= sum;                                                                                \
    }
    CAPPED CAPPED CAPPED CAPPED CAPPED CAPPED CAPPED CAPPED LONG_LOOP {
        sum *= sum;
    }
    return sum;
}

// Each pin starts the long loop again.
// FLAGS: -O0
uint32_t pinned_in_turn(int a, int b, int c, int d, int e, int f, int g, int h) {
    const int sizes[] = {a, b, c, d, e, f, g, h};
    uint32_t sum = 0;
    for (int k = 0; k < 8; k++) {
        for (uint32_t i = 0; i < (k ? 1 : 7000000); i++) {
            sum += i;
        }
        free(malloc((size_t)sizes[k]));
    }
    LONG_LOOP {
        sum++;
    }
    return sum;
}

static uint32_t descend(uint32_t depth) {
    return depth ? descend(depth - 1) * 3 + descend(depth / 2) : 1;
}

// FLAGS: -O0 --max-iterations 90000
uint32_t private_recursion([[private_input]] uint32_t depth) {
    return descend(depth);
}

// The same access again and again makes no new operations.
// FLAGS: -O0
uint32_t many_targets([[private_input]] uint32_t index) {
    uint32_t *cells[2000];
    for (int i = 0; i < 2000; i++) {
        cells[i] = calloc(1, sizeof *cells[i]);
    }
    volatile uint32_t *cell = cells[index % 2000];
    LONG_LOOP {
        (void)*cell;
    }
    return 0;
}

// FLAGS: -O0
uint32_t many_candidates([[private_input]] uint32_t value) {
    static char bytes[1 << 16];
    char *at = bytes;
    char other[1];
    LONG_LOOP {
        at = value >> i % 32 & 1 ? other : at + (value > i ? 1 : 2 + i % 61);
        value += (uint32_t)(at - (at + 1));
    }
    return value;
}

// FLAGS: -O0
uint32_t growing_list([[private_input]] uint32_t value) {
    struct link {
        struct link *next;
        uint32_t value;
    } first = {0}, *head = &first;
    LONG_LOOP {
        if (value > i) {
            struct link *link = malloc(sizeof *link);
            *link = (struct link){head, value};
            head = link;
        }
        value += head->value;
    }
    return value;
}

// FLAGS: -O0
uint32_t private_stores([[private_input]] uint32_t value) {
    uint32_t table[256] = {0};
    LONG_LOOP {
        table[value % 256] += value;
        value += table[i % 256];
    }
    return value;
}

// FLAGS: -O0
uint32_t early_exits([[private_input]] uint32_t value) {
    LONG_LOOP {
        if (value == i) {
            return (uint32_t)i;
        }
        assert(value != 3 * i + 1);
    }
    return 0;
}

// FLAGS: -O2
uint32_t bit_counts([[private_input]] uint32_t seed) {
    uint64_t value = 1;
    LONG_LOOP {
        value += (uint64_t)__builtin_popcountll(__builtin_bitreverse64(value));
    }
    return (uint32_t)value + seed;
}

// FLAGS: -O2
uint32_t constant_inverses([[private_input]] uint32_t seed) {
    assigner_uint256 value = 2;
    LONG_LOOP {
        value = assigner_mod_div(value + 1, value + 3, ASSIGNER_PALLAS_BASE);
    }
    return (uint32_t)value + seed;
}

// FLAGS: -O2
uint32_t field_products([[private_input]] uint32_t seed) {
    assigner_uint256 value = seed;
    LONG_LOOP {
        value = assigner_mod_mul(value, value, ASSIGNER_PALLAS_BASE);
    }
    return (uint32_t)value;
}

// FLAGS: -O2
uint32_t printing([[private_input]] uint32_t value) {
    LONG_LOOP {
        printf("%u\n", value);
    }
    return 0;
}

static void copy(const uint32_t *from, uint32_t *to) {
    *to = *from;
}

// FLAGS: -O0
uint32_t hints_on_a_table([[private_input]] uint32_t value) {
    uint32_t table[4096];
    for (uint32_t i = 0; i < 4096; i++) {
        table[i] = value;
    }
    LONG_LOOP {
        ASSIGNER_HINT(copy, table, &value);
    }
    return value;
}

static void chatter(const uint32_t *from, uint32_t *to) {
    LONG_LOOP {
        printf("%4000u", *from);
    }
    *to = 0;
}

// FLAGS: -O2
uint32_t printing_hint([[private_input]] uint32_t value) {
    uint32_t same;
    ASSIGNER_HINT(chatter, &value, &same);
    assert(same == value);
    return same;
}

// FLAGS: -O2
uint32_t memory_and_operations([[private_input]] uint32_t value) {
    enum { WORDS = 16000000 };
    volatile uint64_t *block = malloc(WORDS * sizeof *block);
    for (uint32_t i = 0; i < WORDS; i += 32) {
        block[i] = 1;
    }
    LONG_LOOP {
        value = value * value + (uint32_t)block[0]++;
    }
    return value;
}

// These end, but grow too large as they are lowered flat.
// FLAGS: -O2 --units never
// FLAGS: -O2 --units never --r1cs many.r1cs
uint32_t many_divisions([[private_input]] uint32_t value) {
    uint32_t sum = value;
    for (uint32_t i = 0; i < 2700000; i++) {
        sum = sum * sum / (value | 1) ^ i;
    }
    return sum;
}

// FLAGS: -O2
uint32_t large_memory([[private_input]] uint32_t value) {
    static uint32_t table[1 << 16];
    for (uint32_t i = 0; i < 1000000; i++) {
        value += table[value % (1 << 16)]++;
    }
    return value;
}

// FLAGS: -O2
uint32_t foreign_products([[private_input]] uint32_t seed) {
    assigner_uint384 value = seed;
    for (uint32_t i = 0; i < 2000000; i++) {
        value = assigner_mod_mul(value, value, ASSIGNER_BLS12381_BASE);
    }
    return (uint32_t)value;
}
