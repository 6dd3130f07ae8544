#ifndef ASSIGNER_BACKEND_R1CS_CHECK_H
#define ASSIGNER_BACKEND_R1CS_CHECK_H

#include "backend/r1cs/system.h"

// Fails with ASSIGNER_FAILED for the first violation, naming the constraint but no value, or with
// ASSIGNER_BAD_INPUT if the two do not belong together. 0 threads stands for all cores.
MUST_USE bool r1cs_check(unsigned threads, const R1cs *system, const R1csWitness *witness,
                         Place place, Diag *diag);

#endif
