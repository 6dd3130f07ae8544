// Integers too large for the field, as sums of limbs: limb i counts 2^(i * limb_bits) times.
//
// Limbs are ordinary terms, so everything here is an identity between exact integers, and takes its
// soundness from the gadgets of those terms. Limbs may be negative or larger than the base; carries
// are split off only when one would outgrow the field, or when digits are asked for.
#ifndef ASSIGNER_TRACE_PASSES_LIMBS_H
#define ASSIGNER_TRACE_PASSES_LIMBS_H

#include "trace/trace.h"

typedef struct {
    Term *items;
    uint32_t count; // at least 1, unless an error occurred
} Limbs;

typedef struct {
    Trace *trace;
    uint32_t capacity;
    uint32_t limb_bits;
    Arena arena;
    VEC(Limbs) known; // by node
    TermList stack;
} Limber;

void limber_init(Limber *limber, Trace *trace);
void limber_free(Limber *limber);

// Any term whose operands were fitted to the field, with 0 <= digit < 2^limb_bits. If the term can
// be negative then one digit can too, but its magnitude stays below 2^limb_bits: either way the
// term is zero only if all digits are.
Limbs limbs_digits(Limber *limber, Term a);

static inline Term limb_at(Limbs limbs, uint32_t index) {
    return index < limbs.count ? limbs.items[index] : NUM_ZERO;
}

Limbs limbs_new(Limber *limber, uint32_t count);

// The number that these digits spell.
Term limbs_join(Limber *limber, Limbs digits);

// Bits of the number that these natural digits spell.
Term limbs_slice(Limber *limber, Limbs digits, uint32_t offset, uint32_t count);

// A pick of any width.
Term limbs_pick(Limber *limber, Term advice, uint32_t output, uint32_t count);

#endif
