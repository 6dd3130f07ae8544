// Compares a field's kernels with GMP.
#ifndef ASSIGNER_TESTS_KERNELS_ORACLE_H
#define ASSIGNER_TESTS_KERNELS_ORACLE_H

#include <gmp.h>

#include "kernels/table.h"

// Runs every kernel on edge values and `random_count` seeded pairs, in place and not.
void check_against_gmp(const FieldKernels *kernels, const mpz_t modulus, size_t random_count);

#endif
