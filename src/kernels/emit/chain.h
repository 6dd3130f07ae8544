// A run of additions or subtractions of words, lowest first, each passing its carry to the next.
#ifndef ASSIGNER_KERNELS_EMIT_CHAIN_H
#define ASSIGNER_KERNELS_EMIT_CHAIN_H

#include "kernels/emit/emitter.h"

typedef struct {
    Value *result;
    Value a;
    Value b;
} ChainLink;

// Starts as {0}, or as {.subtracts = true}.
typedef struct {
    bool subtracts;
    Value carry;
    ChainLink pending[MAX_WORDS]; // on targets that get the chain as one wide operation
    unsigned pending_count;
} Chain;

// NULL stands for a word known to be zero. `*result` is set by the time the chain ends.
void chain_step(Emitter *e, Chain *chain, Value *result, Value a, Value b);

// Ends a chain whose last carry is zero or unwanted.
void chain_end(Emitter *e, Chain *chain);

// Ends a chain and returns its last carry or borrow, as an i1.
Value chain_end_with_carry(Emitter *e, Chain *chain);

#endif
