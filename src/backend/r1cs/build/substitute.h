// Removes linear equations: each is solved for one wire, which is then replaced everywhere. The
// system that is left has the same solutions on the remaining wires.
#ifndef ASSIGNER_BACKEND_R1CS_BUILD_SUBSTITUTE_H
#define ASSIGNER_BACKEND_R1CS_BUILD_SUBSTITUTE_H

#include "backend/r1cs/accumulator.h"

typedef struct {
    const Linear *definition;
    uint32_t order; // of its removal, from 1; 0 while it stays
    uint32_t occurrences;
    bool is_kept; // an input, a port or a result
} Unknown;

// Set the builder and zero the rest.
typedef struct {
    Builder *builder;
    Unknown *wires;
    uint32_t removed;
    Accumulator sum;
    WireList heap; // wires of the sum that were removed, the earliest first
    VEC(LinearTerm) terms;
} Substituter;

MUST_USE bool substituter_init(Substituter *substituter);
void substituter_free(Substituter *substituter);

// True if the equation is no longer needed.
bool substituter_solve(Substituter *substituter, Form zero);

// Rewrites a linear combination in the wires that stay, into `sum.constant` and `terms`.
void substituter_expand(Substituter *substituter, const Linear *linear);

#endif
