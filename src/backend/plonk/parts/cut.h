// Cuts a circuit into a part for each prover.
//
// The parts, with equal public columns, say exactly what the whole says. Each constraint is in one
// part. A wire that the constraints of two parts read has one value in both: it is a public input,
// a public result, or in the shared list, and every part has all three lists as public columns; or
// it is a constant, which every part that reads it fixes. So tables that satisfy the parts and
// agree in their public columns give each wire one value, and those values satisfy every
// constraint. Conversely, values that satisfy the whole satisfy each part. None of this depends on
// which part gets a constraint; that only decides how much is shared.
//
// One part alone proves little: a range check of what it reads may lie in another.
#ifndef ASSIGNER_BACKEND_PLONK_PARTS_CUT_H
#define ASSIGNER_BACKEND_PLONK_PARTS_CUT_H

#include "circuit/builder.h"

typedef struct {
    Builder *builder;
    bool public_results;
    Builder whole;         // the constraints
    VEC(uint32_t) provers; // by constraint
    WireList shared;       // in the order of their making
} Cut;

uint32_t provers_count(const Builder *builder);

// Takes the constraints out of the builder. The cut is the caller's to free in any case. `owners`
// is NULL, or names for each input the prover that is to hold it, or ANY_PROVER.
MUST_USE bool cut_init(Cut *cut, Builder *builder, bool public_results, const uint32_t *owners);

// Replaces `held` with the wires that one prover's constraints read.
MUST_USE bool cut_list_wires(const Cut *cut, uint32_t prover, WireList *held);

// Leaves the builder with one prover's constraints only. All parts have the same wires and steps,
// so one witness serves them all.
MUST_USE bool cut_select(Cut *cut, uint32_t prover);

void cut_free(Cut *cut);

// Writes a prover for each of the builder's constraints. `owners` is as for cut_init.
MUST_USE bool partition_constraints(const Builder *builder, const uint32_t *owners,
                                    uint32_t *provers);

#endif
