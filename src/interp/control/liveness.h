// Which registers may still be read, at each point of a function.
#ifndef ASSIGNER_INTERP_CONTROL_LIVENESS_H
#define ASSIGNER_INTERP_CONTROL_LIVENESS_H

#include "interp/control/flow.h"

// A set has a bit for each register.
static inline size_t liveness_words(const Flow *flow) {
    return (size_t)flow->function->register_count / 64 + 1;
}

static inline bool liveness_has(const uint64_t *set, uint32_t index) {
    return set[index / 64] >> index % 64 & 1;
}

// A set for the start of each block, by position. NULL when out of memory. Adds the words that it
// has handled to `steps`.
const uint64_t *liveness_analyse(const Flow *flow, Arena *arena, uint64_t *steps);

// Fills `set` for the point just before an instruction of the block at this position.
void liveness_before(const Flow *flow, const uint64_t *at_starts, uint32_t position,
                     const IrInstruction *instruction, uint64_t *set);

#endif
