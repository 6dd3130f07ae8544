// A circuit and its fixed columns, restated in halo2's terms.
//
// halo2 accepts the result for exactly the witness and public cells that plonk_check accepts:
// - Rules on the shape and the fixed columns alone are checked while translating, by the same code.
//   They keep every selector off wherever one of its rotations would leave the usable rows.
// - A gate is its selector times each constraint. Where the selector is on, it reads cells that
//   have their old rows and values; elsewhere it is zero. So neither the height, nor halo2's random
//   rows, nor its rotations that wrap around can matter.
// - A copy joins the same two cells.
// - Lookups: see translate_lookups.c.
// - halo2 fills a public column with zeros beyond the values that it is given, and is given exactly
//   as many as the circuit says.
// - What is left out is on nowhere, or is read by nothing.
//
// halo2 hashes the result into every proof. So any change to it, even to the order of columns or
// operands, is a change of the proof format.
#ifndef ASSIGNER_HALO2_TRANSLATION_H
#define ASSIGNER_HALO2_TRANSLATION_H

#include "backend/plonk/circuit.h"
#include "halo2/bridge.h"

typedef struct {
    Limb limbs[BRIDGE_LIMBS];
} Scalar;

// What it takes to hand a table's cells to halo2.
typedef struct {
    uint32_t columns[COLUMN_KINDS];
    uint32_t rows;
    VEC(uint32_t) witnesses; // the witness column of each advice column
    VEC(uint32_t) public_sizes;
    bool has_public_sizes; // of the circuit's own, so that zeros must follow
} Outline;

// Starts as {0}.
typedef struct {
    BridgeCircuit circuit; // points into the rest
    Outline outline;
    VEC(Scalar) scalars;
    VEC(BridgeNode) nodes;
    VEC(uint32_t) constraints;
    VEC(BridgeLookup) lookups;
    VEC(BridgeCopy) copies;
    VEC(BridgeList) fixed; // owns the elements
    uint32_t copied_columns;
    uint64_t expanded_nodes; // halo2 repeats a node wherever it is used
} Translation;

// The translation is the caller's to free even on failure.
MUST_USE bool translate(Translation *translation, const Circuit *circuit, const Table *fixed,
                        Diag *diag);
void translation_free(Translation *translation);
void outline_free(Outline *outline);

#endif
