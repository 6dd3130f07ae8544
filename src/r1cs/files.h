// iden3's .r1cs and .wtns files.
#ifndef ASSIGNER_R1CS_FILES_H
#define ASSIGNER_R1CS_FILES_H

#include "r1cs/system.h"
#include "support/file.h"

// Errors of the file itself surface in output_commit. Each wire's label is its own number.
MUST_USE bool r1cs_write_system(Output *output, const R1cs *system, Diag *diag);
MUST_USE bool r1cs_write_witness(Output *output, const R1csWitness *witness, Diag *diag);

#endif
