// Turns recorded constraints, from a trace that was lowered without lookups, into an R1CS.
#ifndef ASSIGNER_BACKEND_R1CS_BUILD_BUILD_H
#define ASSIGNER_BACKEND_R1CS_BUILD_BUILD_H

#include "backend/r1cs/system.h"
#include "circuit/builder.h"
#include "circuit/file_cells.h"
#include "field/element.h"

typedef struct {
    R1cs system;
    WireList wires;           // of the builder, by the system's wire; the first is the constant one
    VEC(WireList) unit_wires; // the same for each of the system's units, which are the builder's
    VEC(uint32_t) private_inputs; // their numbers in the trace; unused ones have no wire
    FileCells cells;              // of its witness
    Num one;                      // the first of those, so a build must not move
} R1csBuild;

// Adds wires to the builder and to those of its units. The build is the caller's to free in any
// case.
MUST_USE bool r1cs_build(R1csBuild *build, Builder *builder, const Field *field,
                         bool public_results);

void r1cs_build_free(R1csBuild *build);

#endif
