// Checking circom's files, whichever tool wrote them.
#ifndef ASSIGNER_R1CS_H
#define ASSIGNER_R1CS_H

#include "assigner/assigner.h"

#ifdef __cplusplus
extern "C" {
#endif

// Whether the path is a regular file that starts like a .r1cs or a .wtns file.
bool assigner_is_r1cs_file(const char *path);

// Checks a .r1cs file against a .wtns file. They name their field; any other than `expected` is
// refused, unless that is NULL.
assigner_status assigner_check_r1cs_files(const assigner_field *expected, const char *r1cs,
                                          const char *wtns, assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
