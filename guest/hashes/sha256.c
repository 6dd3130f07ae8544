#include <assigner/hint.h>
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

static void cut_lane(const assigner_uint256 *lane, Word words[4]) {
    for (size_t i = 0; i < 4; i++) {
        words[i] = (Word)(*lane >> (96 - 32 * i));
    }
}

static assigner_uint256 join_lane(const Word words[4]) {
    assigner_uint256 lane = 0;
    for (size_t i = 0; i < 4; i++) {
        lane = lane << 32 | words[i];
    }
    return lane;
}

// Cutting a field element would take all of its bits and a comparison with the modulus, so the
// prover guesses the words. One answer: each has 32 bits, and they must spell the lane.
static void unpack(Word words[4], assigner_uint256 lane) {
    if (!__assigner_bound(lane >> 128 != 0)) {
        cut_lane(&lane, words);
        return;
    }
    Word guess[4];
    assigner_uint256 given = lane;
    ASSIGNER_HINT_ARRAY(cut_lane, &given, guess, 4);
    bool lane_fits_128_bits = join_lane(guess) == lane;
    assert(lane_fits_128_bits);
    __builtin_memcpy(words, guess, sizeof guess);
}

void assigner_sha256_blocks(assigner_uint256 digest[2], const assigner_uint256 a[2],
                            const assigner_uint256 b[2]) {
    Word words[16];
    for (size_t i = 0; i < 2; i++) {
        unpack(words + 4 * i, a[i]);
        unpack(words + 8 + 4 * i, b[i]);
    }
    assigner_sha256_pair(words, words, words + 8);
    digest[0] = join_lane(words);
    digest[1] = join_lane(words + 4);
}
