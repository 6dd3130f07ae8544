#include <assigner/sha2.h>

#include "constants.h"

typedef uint32_t Word;
enum { ROUNDS = 64 };
static const Word ROUND_CONSTANTS[ROUNDS] = {SHA256_ROUND_CONSTANTS};
static const unsigned BIG_SIGMA0[] = {2, 13, 22}, BIG_SIGMA1[] = {6, 11, 25};
static const unsigned SMALL_SIGMA0[] = {7, 18, 3}, SMALL_SIGMA1[] = {17, 19, 10};

#include "sha2.h"

const uint32_t assigner_sha256_initial[8] = {SHA256_INITIAL};

void assigner_sha256_compress(uint32_t state[8], const uint32_t words[16]) {
    compress(state, words);
}

void assigner_sha256_prefix(uint8_t digest[32], const void *buffer, size_t size, size_t capacity) {
    hash(digest, assigner_sha256_initial, message_open(buffer, size, capacity, 0x80));
}

void assigner_sha256(uint8_t digest[32], const void *message, size_t size) {
    assigner_sha256_prefix(digest, message, size, __assigner_extent(message));
}

void assigner_sha256_pair(uint32_t digest[8], const uint32_t left[8], const uint32_t right[8]) {
    static const Word PADDING_SCHEDULE[ROUNDS] = {SHA256_PADDING_SCHEDULE};
    Word words[16];
    for (size_t i = 0; i < 8; i++) {
        words[i] = left[i];
        words[8 + i] = right[i];
    }
    __builtin_memcpy(digest, assigner_sha256_initial, sizeof assigner_sha256_initial);
    compress(digest, words);
    run_rounds(digest, PADDING_SCHEDULE);
}

static void unpack(Word words[8], const assigner_uint256 lanes[2]) {
    for (size_t lane = 0; lane < 2; lane++) {
        bool lane_fits_128_bits = lanes[lane] >> 128 == 0;
        assert(lane_fits_128_bits);
        for (size_t i = 0; i < 4; i++) {
            words[4 * lane + i] = (Word)(lanes[lane] >> (96 - 32 * i));
        }
    }
}

void assigner_sha256_blocks(assigner_uint256 digest[2], const assigner_uint256 a[2],
                            const assigner_uint256 b[2]) {
    Word left[8];
    Word right[8];
    unpack(left, a);
    unpack(right, b);
    assigner_sha256_pair(left, left, right);
    for (size_t lane = 0; lane < 2; lane++) {
        assigner_uint256 packed = 0;
        for (size_t i = 0; i < 4; i++) {
            packed = packed << 32 | left[4 * lane + i];
        }
        digest[lane] = packed;
    }
}
