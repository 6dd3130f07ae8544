// What a verifier must compare, beyond checking each prover's part.
#ifndef ASSIGNER_BACKEND_PLONK_PARTS_AGREEMENT_H
#define ASSIGNER_BACKEND_PLONK_PARTS_AGREEMENT_H

#include "backend/plonk/circuit.h"

typedef struct {
    Circuit circuit;
    Table table;
    const char *path; // of the table
} Part;

// Both parts must have passed plonk_check. Fails with ASSIGNER_FAILED if a public cell differs, or
// with ASSIGNER_BAD_INPUT if the two cannot be parts of one circuit.
MUST_USE bool parts_agree(const Part *first, const Part *other, Diag *diag);

#endif
