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

static inline void liveness_remove(uint64_t *set, uint32_t index) {
    set[index / 64] &= ~((uint64_t)1 << index % 64);
}

// Whether it is an alloca that each call of the function makes once.
bool instruction_is_variable(const IrFunction *function, const IrInstruction *instruction);

// The variable whose scope the instruction starts or ends, or IR_NONE.
uint32_t marked_variable(const IrModule *module, const Flow *flow, const IrInstruction *instruction,
                         bool *starts);

// Given the module as `scopes`, these take a variable for live only while its contents are, which
// the start of its scope clears.

// A set for the start of each block, by position. NULL when out of memory. Adds the words that it
// has handled to `steps`.
const uint64_t *liveness_analyse(const IrModule *scopes, const Flow *flow, Arena *arena,
                                 uint64_t *steps);

// Fills `set` for the point just before an instruction of the block at this position.
void liveness_before(const IrModule *scopes, const Flow *flow, const uint64_t *at_starts,
                     uint32_t position, const IrInstruction *instruction, uint64_t *set);

#endif
