// The Poseidon permutation (Grassi and others, USENIX Security 2021) over the trace's own field,
// with parameters for 128 bits of security. The field must have 250 bits or more.
#ifndef ASSIGNER_TRACE_POSEIDON_H
#define ASSIGNER_TRACE_POSEIDON_H

#include "trace/trace.h"

enum { POSEIDON_NARROWEST = 3, POSEIDON_WIDEST = 25, POSEIDON_FULL_ROUNDS = 8 };

typedef struct {
    uint32_t width;
    uint32_t exponent;
    uint32_t partial_rounds;
} PoseidonShape;

PoseidonShape poseidon_shape(const Trace *trace, uint32_t width);

// In one permutation.
uint32_t poseidon_products(PoseidonShape shape);

typedef struct {
    NumList constants; // by round and place
    Num matrix[POSEIDON_WIDEST][POSEIDON_WIDEST];
} PoseidonParameters;

// Fills zeroed parameters, whose list the caller frees. False when out of memory.
MUST_USE bool poseidon_draw(Trace *trace, PoseidonShape shape, PoseidonParameters *parameters);

void poseidon_permute(Trace *trace, PoseidonShape shape, Term *state);

#endif
