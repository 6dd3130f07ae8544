// A rank-1 constraint system and its witness, as circom's tools see them.
#ifndef ASSIGNER_BACKEND_R1CS_SYSTEM_H
#define ASSIGNER_BACKEND_R1CS_SYSTEM_H

#include "field/field.h"
#include "support/vec.h"

typedef struct {
    uint32_t wire;
    uint32_t coefficient; // a plain element of `coefficients`
} R1csTerm;

// Wire 0 is the constant one; then come results, public inputs, private inputs and the rest.
// Starts as {.field = ...}.
typedef struct {
    const Field *field;
    uint32_t wires;
    uint32_t results;
    uint32_t public_inputs;
    uint32_t private_inputs;
    VEC(Limb) coefficients; // field->limbs each
    VEC(R1csTerm) terms;    // within a linear combination, by increasing wire
    VEC(size_t) ends;       // where A, B and C end in `terms`, for each constraint A * B = C
} R1cs;

static inline size_t r1cs_constraint_count(const R1cs *system) {
    return system->ends.count / 3;
}

static inline void r1cs_free(R1cs *system) {
    VEC_FREE(&system->coefficients);
    VEC_FREE(&system->terms);
    VEC_FREE(&system->ends);
}

typedef struct {
    const Field *field;
    uint32_t wires;
    const void *source;
    // Writes the plain elements of `count` wires, from `first`.
    void (*read)(const void *source, uint32_t first, uint32_t count, Limb *elements);
} R1csWitness;

struct FileValues;

// It reads from the values.
R1csWitness r1cs_witness(const struct FileValues *values);

#endif
