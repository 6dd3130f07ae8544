// Poseidon's parameters over BN254's scalar field, drawn as its authors specify: from the Grain
// shift register, seeded with the width and the numbers of rounds.
#ifndef ASSIGNER_HASHES_GRAIN_H
#define ASSIGNER_HASHES_GRAIN_H

#include <assigner/modular.h>

enum { FULL_ROUNDS = 8 };

// Writes the width * width entries of the matrix, and then `width` constants for each round.
void __assigner_poseidon_draw(assigner_uint256 parameters[], size_t width, size_t partial_rounds);

#endif
