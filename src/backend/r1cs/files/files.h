// iden3's .r1cs and .wtns files.
#ifndef ASSIGNER_BACKEND_R1CS_FILES_FILES_H
#define ASSIGNER_BACKEND_R1CS_FILES_FILES_H

#include "backend/image.h"
#include "backend/r1cs/system.h"

// Errors of the file itself surface in output_commit. Each wire's label is its own number.
MUST_USE bool r1cs_write_system(Output *output, const R1cs *system, unsigned threads, Diag *diag);

// The witness's file, to write with several threads or to copy. It reads from the witness.
Image r1cs_witness_image(const R1csWitness *witness);

// Whether a regular file starts as either format does. Looking into a pipe would drain it.
bool r1cs_recognises_file(const char *path);

// Opens the field that the file names. The system and the field are the caller's to free, even on
// failure.
MUST_USE bool r1cs_read_system(R1cs *system, Field **field, const char *path, Diag *diag);

// Refuses a witness over another field. It needs closing only on success.
MUST_USE bool r1cs_open_witness(R1csWitness *witness, const Field *field, const char *path,
                                Diag *diag);
void r1cs_close_witness(R1csWitness *witness);

#endif
