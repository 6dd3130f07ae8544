// One constraint for z = v * f + w * g, where f and g are functions of four bits between them.
//
// If z is a product plus a linear form, that is the constraint, and it has one answer.
//
// Otherwise z may be one linear form P where two bits x and y are equal, and another, Q, where they
// differ. Then (z - P - m * (x - y)) * (z - Q - m * (1 - x - y)) = 0 has the right root, and a
// wrong one that is m or -m away from it, give or take the `slack`. The loose pairs of a sum get
// the margins m = M, 2M, 4M..., where M exceeds the sum's bound plus all slacks, and the next
// margin would still be below the modulus. The sum then holds over the integers, so the margins of
// its wrong roots cancel. But distinct powers of two never do: there is no wrong root.
#ifndef ASSIGNER_BACKEND_R1CS_PACK_PAIR_H
#define ASSIGNER_BACKEND_R1CS_PACK_PAIR_H

#include "backend/r1cs/pack/packer.h"

enum { PAIR_INPUTS = 4 };

typedef struct {
    Num constant;
    Num slopes[PAIR_INPUTS];
} Affine;

typedef struct {
    const BitFunction *functions[2];
    Num weights[2];
    // The rest is found by pair_solve.
    Wire inputs[PAIR_INPUTS];
    uint32_t count;
    bool is_loose;
    Affine left; // z = left * right + rest; if loose, left is P and right is Q
    Affine right;
    Affine rest;
    uint32_t x; // if loose, the places of those bits among the inputs
    uint32_t y;
    Num slack;
} Pair;

// True only if the result holds on every row.
bool pair_solve(const Builder *builder, Pair *pair);

// Adds the wire z and its constraint. Only a loose pair reads the margin.
Wire pair_constrain(Builder *builder, const Pair *pair, Num margin);

#endif
