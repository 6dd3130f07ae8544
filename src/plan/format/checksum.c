#include "plan/format/file_format.h"

// For a given word it permutes the states, and for a given state the words.
static inline uint64_t absorb(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    return state << 29 | state >> 35;
}

// Eight lanes hide the multiplier's latency.
uint64_t plan_checksum(const uint64_t *file, size_t words) {
    enum { LANES = 8, FIRST = offsetof(PlanHeader, code_words) / sizeof(uint64_t) };
    uint64_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8};
    size_t at = FIRST;
    for (; at + LANES <= words; at += LANES) {
#pragma GCC unroll 8
        for (size_t i = 0; i < LANES; i++) {
            lanes[i] = absorb(lanes[i], file[at + i]);
        }
    }
    uint64_t state = words;
    for (size_t i = 0; i < LANES; i++) {
        state = absorb(state, lanes[i]);
    }
    for (; at < words; at++) {
        state = absorb(state, file[at]);
    }
    return state;
}
