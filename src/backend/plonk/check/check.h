// Evaluates every constraint of a circuit on a table.
#ifndef ASSIGNER_BACKEND_PLONK_CHECK_CHECK_H
#define ASSIGNER_BACKEND_PLONK_CHECK_CHECK_H

#include "backend/plonk/circuit.h"

// Fails with ASSIGNER_FAILED for the first violation, naming the constraint and row but no value,
// or with ASSIGNER_BAD_INPUT for a pair that the prover could not use. 0 threads stands for all
// cores.
MUST_USE bool plonk_check(unsigned threads, const Circuit *circuit, const Table *table, Place place,
                          Diag *diag);

#endif
