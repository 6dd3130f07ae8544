// Turns recorded constraints, from a trace that was lowered without lookups, into an R1CS.
#ifndef ASSIGNER_BACKEND_R1CS_BUILD_H
#define ASSIGNER_BACKEND_R1CS_BUILD_H

#include "backend/r1cs/system.h"
#include "circuit/builder.h"
#include "circuit/values.h"

typedef struct {
    R1cs system;
    WireList wires; // of the plan, by the system's wire; the first is the constant one
    VEC(uint32_t) private_inputs; // their numbers in the trace; unused ones have no wire
    const Values *values;
} R1csBuild;

// Adds wires and steps to the builder's plan. The build is the caller's to free in any case.
MUST_USE bool r1cs_build(R1csBuild *build, Builder *builder, const Field *field,
                         bool public_results);

void r1cs_build_free(R1csBuild *build);

// The witness of one run. It reads from the build and the values.
R1csWitness r1cs_build_witness(R1csBuild *build, const Values *values);

#endif
