// All of this runs on constants, while the circuit is built, so only its instructions count.
#include "grain.h"

#include <assigner/poseidon.h>
#include <stdint.h>

enum { FIELD_BITS = 254, REGISTER_BITS = 80, STRIDE = 16 };

typedef unsigned _BitInt(REGISTER_BITS) Register;
typedef unsigned _BitInt(320) Output;

typedef struct {
    Register bits; // the oldest is the highest
    Output output; // likewise, of its low `count` bits
    unsigned count;
} Grain;

// The newest tap is 18 bits old, so that many steps do not depend on each other.
static unsigned advance(Grain *grain) {
    Register x = grain->bits;
    unsigned fresh = (uint16_t)(x >> 64 ^ x >> 51 ^ x >> 41 ^ x >> 26 ^ x >> 13 ^ x >> 2);
    grain->bits = x << STRIDE | fresh;
    return fresh;
}

static Grain start(size_t width, size_t partial_rounds) {
    Register prime_field_with_power_sbox = 0b01'0000;
    Register seed = (prime_field_with_power_sbox << 12 | FIELD_BITS) << 12 | width;
    seed = (seed << 10 | FULL_ROUNDS) << 10 | partial_rounds;
    Grain grain = {.bits = seed << 30 | ((1U << 30) - 1)};
    for (int steps = 0; steps < 2 * REGISTER_BITS; steps += STRIDE) {
        advance(&grain);
    }
    return grain;
}

// Of each pair of bits, the first says whether the second is kept. For the two pairs of a nibble:
static const uint8_t KEPT_COUNT[16] = {0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 2, 2, 1, 1, 2, 2};
static const uint8_t KEPT_BITS[16] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 2, 3};

static assigner_uint256 draw_number(Grain *grain) {
    while (grain->count < FIELD_BITS) {
        unsigned fresh = advance(grain);
        unsigned kept = 0;
        unsigned count = 0;
#pragma clang loop unroll(full)
        for (int shift = STRIDE - 4; shift >= 0; shift -= 4) {
            unsigned nibble = fresh >> shift & 15;
            kept = kept << KEPT_COUNT[nibble] | KEPT_BITS[nibble];
            count += KEPT_COUNT[nibble];
        }
        grain->output = grain->output << count | kept;
        grain->count += count;
    }
    grain->count -= FIELD_BITS;
    return (unsigned _BitInt(FIELD_BITS))(grain->output >> grain->count);
}

// A round constant is drawn again until it is below the modulus; a point of the matrix is reduced.
void __assigner_poseidon_draw(assigner_uint256 parameters[], size_t width, size_t partial_rounds) {
    Grain grain = start(width, partial_rounds);
    assigner_uint256 *constants = parameters + width * width;
    for (size_t i = 0; i < width * (FULL_ROUNDS + partial_rounds);) {
        constants[i] = draw_number(&grain);
        i += constants[i] < ASSIGNER_BN254_SCALAR;
    }
    assigner_uint256 points[2 * (ASSIGNER_POSEIDON_BN254_MAX_INPUTS + 1)] = {};
    for (size_t i = 0; i < 2 * width; i++) {
        points[i] = draw_number(&grain);
    }
    for (size_t i = 0; i < width * width; i++) {
        assigner_uint256 sum =
            assigner_mod_add(points[i / width], points[width + i % width], ASSIGNER_BN254_SCALAR);
        parameters[i] = assigner_mod_div((assigner_uint256)1, sum, ASSIGNER_BN254_SCALAR);
    }
}
