// Poseidon. Each variant gives the same result over any field, but is cheap only over its own:
// `-e pallas` or `-e bn254`. Take inputs as the types of fields.h, since a parameter of type
// assigner_uint256 pays for a range check.
//
// A hash fails on an input that is not below the modulus, since x and x + p would collide; cut a
// wider number in two. A permutation takes any numbers for their residues.
#ifndef ASSIGNER_POSEIDON_H
#define ASSIGNER_POSEIDON_H

#include <stddef.h>

#include "modular.h"

#define ASSIGNER_POSEIDON_BN254_MAX_INPUTS 16

#ifdef __cplusplus
extern "C" {
#endif

// The permutation of Mina's Kimchi over Pallas's base field, in place.
void assigner_poseidon_pallas(assigner_uint256 state[3]);

// zkLLVM's hash of two elements: the last element of the permutation of (0, a, b).
void assigner_poseidon_pallas_pair(assigner_uint256 *hash, const assigner_uint256 *a,
                                   const assigner_uint256 *b);

// circomlib's Poseidon(count) over BN254's scalar field. The count is a constant from 1 to 16.
void assigner_poseidon_bn254(assigner_uint256 *hash, const assigner_uint256 inputs[], size_t count);

// Its permutation, in place, of a constant width from 2 to 17. The hash is the first element of the
// permutation of 0 and the inputs.
void assigner_poseidon_bn254_permute(assigner_uint256 state[], size_t width);

#ifdef __cplusplus
}
#endif

#endif
