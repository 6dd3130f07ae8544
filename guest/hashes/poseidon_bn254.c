// circomlib's Poseidon. A round adds constants, takes fifth powers and applies a matrix; the
// partial rounds, in the middle, take the power of the first element only.
#include <assert.h>
#include <assigner/known.h>
#include <assigner/layout.h>
#include <assigner/poseidon.h>
#include <stdlib.h>

#include "grain.h"
#include "poseidon_bn254_constants.h"

enum { WIDEST = ASSIGNER_POSEIDON_BN254_MAX_INPUTS + 1, DEGREE = 5 };

// Beyond this width the whole permutation is too large to fuse, and each round is a gate.
enum { WIDEST_IN_ONE_GATE = 11 };

// By width, as circomlib 2.0.5 has them.
static const uint8_t PARTIAL_ROUNDS[WIDEST + 1] = {0,  0,  56, 57, 56, 60, 60, 63, 64,
                                                   63, 60, 66, 60, 65, 70, 60, 64, 68};

static const assigner_uint256 PARAMETERS_OF_WIDTH_3[] = {BN254_MATRIX, BN254_ROUND_CONSTANTS};
static const assigner_uint256 MODULUS = ASSIGNER_BN254_SCALAR;

#include "in_place.h"

// Tables for every width would be most of the run-time library, so the others are drawn on first
// use. What was drawn in a private branch is not there on every path, and is drawn again.
static const assigner_uint256 *parameters_of(size_t width) {
    static assigner_uint256 *drawn[WIDEST + 1];
    static volatile bool is_drawn[WIDEST + 1];
    if (width == 3) {
        return PARAMETERS_OF_WIDTH_3;
    }
    if (__assigner_bound(!is_drawn[width])) {
        size_t rows = width + FULL_ROUNDS + PARTIAL_ROUNDS[width];
        assigner_uint256 *table = malloc(rows * width * sizeof *table);
        __assigner_poseidon_draw(table, width, PARTIAL_ROUNDS[width]);
        drawn[width] = table; // only now, since natively another thread may be reading
        is_drawn[width] = true;
    }
    return drawn[width];
}

static void raise_to_fifth(Element *x) {
    Element power;
    mul(&power, x, x);
    mul(&power, &power, &power);
    mul(x, &power, x);
}

static void check_width(size_t width) {
    bool width_is_a_constant_from_2_to_17 =
        __assigner_bound(width) == ~__assigner_bound(~width) && width >= 2 && width <= WIDEST;
    assert(width_is_a_constant_from_2_to_17);
}

void assigner_poseidon_bn254_permute(assigner_uint256 state[], size_t width) {
    check_width(width);
    const assigner_uint256 *matrix = parameters_of(width);
    const assigner_uint256 *constants = matrix + width * width;
    size_t partial_rounds = PARTIAL_ROUNDS[width];
    Element powers[WIDEST];
    for (size_t round = 0; round < FULL_ROUNDS + partial_rounds; round++) {
        if (round == 0 || width > WIDEST_IN_ONE_GATE) {
            __assigner_gate(DEGREE);
        }
        for (size_t i = 0; i < width; i++) {
            add(&powers[i], &state[i], constants++);
        }
        bool is_partial = round - FULL_ROUNDS / 2 < partial_rounds;
        for (size_t i = 0; i < (is_partial ? 1 : width); i++) {
            raise_to_fifth(&powers[i]);
        }
        apply_matrix(state, matrix, powers, width);
    }
    __assigner_gate(0);
}

void assigner_poseidon_bn254(assigner_uint256 *hash, const assigner_uint256 inputs[],
                             size_t count) {
    check_width(count + 1);
    assigner_uint256 state[WIDEST];
    state[0] = 0;
    for (size_t i = 0; i < count; i++) {
        state[i + 1] = hashable(&inputs[i]);
    }
    assigner_poseidon_bn254_permute(state, count + 1);
    *hash = state[0];
}
