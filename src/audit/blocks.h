// Proves repeated constraints once.
//
// A block is the constraints that a reader took for those of one instance of a unit. Nothing rests
// on that guess: blocks share a proof only if their constraints are the same up to renaming, and a
// proof supposes only what the audit has shown of each block where it is used.
#ifndef ASSIGNER_AUDIT_BLOCKS_H
#define ASSIGNER_AUDIT_BLOCKS_H

#include "audit/deducer.h"

// For a deducer that has just started. Goes through the blocks in order, gives each variable that a
// proof determines its value, and wakes the blocks that still have unknowns. In between it draws
// all conclusions that need no case split. False for a contradiction.
bool blocks_propagate(Deducer *deducer, bool is_honest_a_solution);

#endif
