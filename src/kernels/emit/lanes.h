// Several elements side by side: a vector holds the same limb of each. On a target
// without vectors these functions serve one element, in 64-bit integers.
#ifndef ASSIGNER_KERNELS_EMIT_LANES_H
#define ASSIGNER_KERNELS_EMIT_LANES_H

#include "kernels/emit/emitter.h"

enum { MAX_LANES = 8, MAX_LANE_LIMBS = 14 };

// How many elements the target's vectors hold; 0 if it has none.
unsigned lane_count(const Emitter *e);

Value lane_constant(const Emitter *e, uint64_t value);

// Transposes `lane_count` consecutive elements of at least two limbs.
void load_lanes(Emitter *e, Value *limbs, Value pointer);

// Stores values below 2p, reduced. `overflow` marks the lanes that reach R; it may be NULL.
void store_lanes_reduced(Emitter *e, Value pointer, const Value *limbs, Value overflow);

// The modulus must have a spare bit.
void emit_lanes_add(Emitter *e, Value result, Value a, Value b);
void emit_lanes_sub(Emitter *e, Value result, Value a, Value b); // a NULL `a` is zero

#endif
