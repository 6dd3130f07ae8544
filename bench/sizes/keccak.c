// The permutation Keccak-f[1600], as FIPS 202 defines it.
#include <stdint.h>

typedef struct {
    uint64_t lanes[25]; // lane (x, y) is at x + 5 * y
} State;

static const uint64_t ROUND_CONSTANTS[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static const int ROTATIONS[25] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
};

static uint64_t rotate_left(uint64_t x, int n) {
    return (x << n) | (x >> ((64 - n) % 64));
}

static void theta(uint64_t a[25]) {
    uint64_t c[5];
    for (int x = 0; x < 5; x++) {
        c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    }
    for (int x = 0; x < 5; x++) {
        uint64_t d = c[(x + 4) % 5] ^ rotate_left(c[(x + 1) % 5], 1);
        for (int y = 0; y < 5; y++) {
            a[x + 5 * y] ^= d;
        }
    }
}

static void rho_and_pi(uint64_t b[25], const uint64_t a[25]) {
    for (int x = 0; x < 5; x++) {
        for (int y = 0; y < 5; y++) {
            b[y + 5 * ((2 * x + 3 * y) % 5)] = rotate_left(a[x + 5 * y], ROTATIONS[x + 5 * y]);
        }
    }
}

static void chi(uint64_t a[25], const uint64_t b[25]) {
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 5; x++) {
            a[x + 5 * y] = b[x + 5 * y] ^ (~b[(x + 1) % 5 + 5 * y] & b[(x + 2) % 5 + 5 * y]);
        }
    }
}

[[circuit]] State permute([[private_input]] State state) {
    for (int round = 0; round < 24; round++) {
        uint64_t moved[25];
        theta(state.lanes);
        rho_and_pi(moved, state.lanes);
        chi(state.lanes, moved);
        state.lanes[0] ^= ROUND_CONSTANTS[round];
    }
    return state;
}
