// One round of Montgomery reduction, in the form that suits the modulus.
#ifndef ASSIGNER_KERNELS_EMIT_REDUCTION_H
#define ASSIGNER_KERNELS_EMIT_REDUCTION_H

#include "kernels/emit/emitter.h"

// Adds the multiple of p that clears the low word, and drops that word. Before the drop the sum
// fits `length` words.
void reduce_word(Emitter *e, Value *sum, unsigned length);

// Whether all rounds but the last may be `fold_word`, and cost less that way.
bool folding_pays(const Emitter *e);

// Drops the low word of a sum of words + 1, and adds that word times 1 / 2^word_bits mod p. There
// is no quotient to wait for, but the sum stays a word longer.
void fold_word(Emitter *e, Value *sum);

#endif
