// Compares a field's kernels with GMP.
#ifndef ASSIGNER_TESTS_KERNELS_ORACLE_H
#define ASSIGNER_TESTS_KERNELS_ORACLE_H

#include <gmp.h>

#include "call.h"

// Carries out a call on the block, wherever the kernels are.
typedef void Performer(const void *context, const KernelCall *call, Limb *block);

// Runs every kernel on edge values and `random_count` seeded pairs, in place and not.
void check_performer(Performer *perform, const void *context, const mpz_t modulus,
                     size_t random_count);

// The same for kernels in this process.
void check_against_gmp(const FieldKernels *kernels, const mpz_t modulus, size_t random_count);

#endif
