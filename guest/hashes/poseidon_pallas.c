// Kimchi's permutation: 55 rounds of a seventh power, a matrix and constants, in that order.
#include <assigner/layout.h>
#include <assigner/poseidon.h>

#include "poseidon_pallas_constants.h"

enum { WIDTH = 3, ROUNDS = 55, DEGREE = 7 };

static const assigner_uint256 MATRIX[WIDTH * WIDTH] = {KIMCHI_MATRIX};
static const assigner_uint256 ROUND_CONSTANTS[ROUNDS * WIDTH] = {KIMCHI_ROUND_CONSTANTS};
static const assigner_uint256 MODULUS = ASSIGNER_PALLAS_BASE;

#include "in_place.h"

static void seventh_power(Element *power, const Element *x) {
    Element square;
    Element fourth;
    mul(&square, x, x);
    mul(&fourth, &square, &square);
    mul(power, &square, x);
    mul(power, &fourth, power);
}

void assigner_poseidon_pallas(assigner_uint256 state[3]) {
    Element powers[WIDTH];
    __assigner_gate(DEGREE);
    for (size_t round = 0; round < ROUNDS; round++) {
#pragma clang loop unroll(full)
        for (size_t i = 0; i < WIDTH; i++) {
            seventh_power(&powers[i], &state[i]);
        }
        apply_matrix(state, MATRIX, powers, WIDTH);
#pragma clang loop unroll(full)
        for (size_t i = 0; i < WIDTH; i++) {
            add(&state[i], &state[i], &ROUND_CONSTANTS[WIDTH * round + i]);
        }
    }
    __assigner_gate(0);
}

void assigner_poseidon_pallas_pair(assigner_uint256 *hash, const assigner_uint256 *a,
                                   const assigner_uint256 *b) {
    assigner_uint256 state[WIDTH] = {0, hashable(a), hashable(b)};
    assigner_poseidon_pallas(state);
    *hash = state[2];
}
