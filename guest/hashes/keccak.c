#include <assigner/keccak.h>

#include "constants.h"
#include "message.h"

enum { ROUNDS = 24, RATE_LANES = 17, DIGEST_LANES = 4 };

static const uint64_t ROUND_CONSTANTS[ROUNDS] = {KECCAK_ROUND_CONSTANTS};
static const uint8_t ROTATIONS[25] = {KECCAK_ROTATIONS};

#define UNROLLED _Pragma("clang loop unroll(full)")

static void theta(uint64_t a[25]) {
    uint64_t parities[5];
    UNROLLED for (size_t x = 0; x < 5; x++) {
        parities[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    }
    UNROLLED for (size_t i = 0; i < 25; i++) {
        a[i] ^= parities[(i + 4) % 5] ^ __builtin_rotateleft64(parities[(i + 1) % 5], 1);
    }
}

static void rho_and_pi(uint64_t b[25], const uint64_t a[25]) {
    UNROLLED for (size_t i = 0; i < 25; i++) {
        size_t x = i % 5, y = i / 5;
        b[y + 5 * ((2 * x + 3 * y) % 5)] = __builtin_rotateleft64(a[i], ROTATIONS[i]);
    }
}

static void chi(uint64_t a[25], const uint64_t b[25]) {
    UNROLLED for (size_t i = 0; i < 25; i++) {
        const uint64_t *row = b + i - i % 5;
        a[i] = b[i] ^ (~row[(i + 1) % 5] & row[(i + 2) % 5]);
    }
}

void assigner_keccak_f(uint64_t lanes[25]) {
    for (size_t round = 0; round < ROUNDS; round++) {
        uint64_t moved[25];
        theta(lanes);
        rho_and_pi(moved, lanes);
        chi(lanes, moved);
        lanes[0] ^= ROUND_CONSTANTS[round];
    }
}

// Blocks after the last real one get its final bit too, but their states are not kept.
static void absorb(uint64_t lanes[25], Message *message) {
    for (size_t i = 0; i < RATE_LANES; i++) {
        uint64_t lane = 0;
        for (size_t shift = 0; shift < 64; shift += 8) {
            lane |= (uint64_t)message_next(message) << shift;
        }
        lanes[i] ^= lane;
    }
    bool has_ended = message->offset > message->capacity || message->has_ended;
    lanes[RATE_LANES - 1] ^= (uint64_t)has_ended << 63;
    assigner_keccak_f(lanes);
}

static void hash(uint8_t digest[32], const void *bytes, size_t size, uint8_t marker) {
    Message message = message_open(bytes, size, __assigner_extent(bytes), marker);
    uint64_t lanes[25] = {};
    uint64_t kept[DIGEST_LANES] = {};
    while (message.offset <= message.capacity) {
        bool is_done = message.has_ended;
        absorb(lanes, &message);
        for (size_t i = 0; i < DIGEST_LANES; i++) {
            kept[i] = is_done ? kept[i] : lanes[i];
        }
    }
    __builtin_memcpy(digest, kept, sizeof kept);
}

void assigner_keccak256(uint8_t digest[32], const void *message, size_t size) {
    hash(digest, message, size, 0x01);
}

void assigner_sha3_256(uint8_t digest[32], const void *message, size_t size) {
    hash(digest, message, size, 0x06);
}
