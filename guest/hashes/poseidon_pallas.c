// Kimchi's permutation: 55 rounds of a seventh power, a matrix and constants, in that order.
#include <assigner/layout.h>
#include <assigner/poseidon.h>

#include "poseidon_pallas_constants.h"

enum { WIDTH = 3, ROUNDS = 55, DEGREE = 7 };

static const assigner_uint256 MATRIX[WIDTH * WIDTH] = {KIMCHI_MATRIX};
static const assigner_uint256 ROUND_CONSTANTS[ROUNDS * WIDTH] = {KIMCHI_ROUND_CONSTANTS};

static assigner_uint256 add(assigner_uint256 a, assigner_uint256 b) {
    return assigner_mod_add(a, b, ASSIGNER_PALLAS_BASE);
}

static assigner_uint256 mul(assigner_uint256 a, assigner_uint256 b) {
    return assigner_mod_mul(a, b, ASSIGNER_PALLAS_BASE);
}

static assigner_uint256 seventh_power(assigner_uint256 x) {
    assigner_uint256 square = mul(x, x);
    return mul(mul(square, square), mul(square, x));
}

void assigner_poseidon_pallas(assigner_uint256 state[3]) {
    __assigner_gate(DEGREE);
    for (size_t round = 0; round < ROUNDS; round++) {
        assigner_uint256 powers[WIDTH];
        for (size_t i = 0; i < WIDTH; i++) {
            powers[i] = seventh_power(state[i]);
        }
        for (size_t i = 0; i < WIDTH; i++) {
            assigner_uint256 sum = ROUND_CONSTANTS[WIDTH * round + i];
            for (size_t j = 0; j < WIDTH; j++) {
                sum = add(sum, mul(powers[j], MATRIX[WIDTH * i + j]));
            }
            state[i] = sum;
        }
    }
    __assigner_gate(0);
}

void assigner_poseidon_pallas_pair(assigner_uint256 *hash, const assigner_uint256 *a,
                                   const assigner_uint256 *b) {
    assigner_uint256 state[WIDTH] = {0, *a, *b};
    assigner_poseidon_pallas(state);
    *hash = state[2];
}
