#include <assigner/sha2.h>

#include "constants.h"

typedef uint64_t Word;
enum { ROUNDS = 80 };
static const Word ROUND_CONSTANTS[ROUNDS] = {SHA512_ROUND_CONSTANTS};
static const unsigned BIG_SIGMA0[] = {28, 34, 39}, BIG_SIGMA1[] = {14, 18, 41};
static const unsigned SMALL_SIGMA0[] = {1, 8, 7}, SMALL_SIGMA1[] = {19, 61, 6};

#include "sha2.h"

const uint64_t assigner_sha512_initial[8] = {SHA512_INITIAL};

void assigner_sha512_compress(uint64_t state[8], const uint64_t words[16]) {
    compress(state, words);
}

void assigner_sha512_prefix(uint8_t digest[64], const void *buffer, size_t size, size_t capacity) {
    hash(digest, assigner_sha512_initial, message_open(buffer, size, capacity, 0x80));
}

void assigner_sha512(uint8_t digest[64], const void *message, size_t size) {
    assigner_sha512_prefix(digest, message, size, __assigner_extent(message));
}
