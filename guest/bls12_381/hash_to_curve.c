// RFC 9380's expand_message_xmd with SHA-256, and its hash_to_field.
#include <assigner/sha2.h>
#include <stdlib.h>
#include <string.h>

#include "map_to_curve.h"

enum { DIGEST_SIZE = 32, BLOCK_SIZE = 64, DIGESTS = 4, LONGEST_DOMAIN = 255 };

typedef struct {
    const void *bytes;
    size_t size;
} piece;

static void hash_pieces(uint8_t digest[DIGEST_SIZE], const piece *pieces, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += pieces[i].size;
    }
    uint8_t *joined = malloc(size);
    if (!joined) {
        abort();
    }
    uint8_t *end = joined;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].size) {
            memcpy(end, pieces[i].bytes, pieces[i].size);
        }
        end += pieces[i].size;
    }
    assigner_sha256(digest, joined, size);
    free(joined);
}

static void expand(uint8_t digests[DIGESTS][DIGEST_SIZE], piece message, piece domain) {
    static const uint8_t ZERO_BLOCK[BLOCK_SIZE];
    static const uint8_t LENGTH_AND_ZERO[3] = {0, DIGESTS * DIGEST_SIZE, 0};
    const uint8_t domain_size = (uint8_t)domain.size;

    uint8_t seed[DIGEST_SIZE];
    const piece first[] = {
        {ZERO_BLOCK, BLOCK_SIZE}, message, {LENGTH_AND_ZERO, 3}, domain, {&domain_size, 1}};
    hash_pieces(seed, first, 5);

    for (size_t i = 0; i < DIGESTS; i++) {
        uint8_t mixed[DIGEST_SIZE + 1];
        for (size_t j = 0; j < DIGEST_SIZE; j++) {
            mixed[j] = i ? seed[j] ^ digests[i - 1][j] : seed[j];
        }
        mixed[DIGEST_SIZE] = (uint8_t)(i + 1);
        const piece next[] = {{mixed, sizeof mixed}, domain, {&domain_size, 1}};
        hash_pieces(digests[i], next, 3);
    }
}

static fp read_big_endian(const uint8_t digest[DIGEST_SIZE]) {
    fp value = 0;
    for (size_t i = 0; i < DIGEST_SIZE; i++) {
        value = value << 8 | digest[i];
    }
    return value;
}

void assigner_bls12381_hash_to_g1(assigner_g1 *result, const void *message, size_t size,
                                  const void *domain, size_t domain_size) {
    piece tag = {domain, domain_size};
    uint8_t shortened[DIGEST_SIZE];
    if (domain_size > LONGEST_DOMAIN) {
        static const char PREFIX[] = "H2C-OVERSIZE-DST-";
        hash_pieces(shortened, (const piece[]){{PREFIX, sizeof PREFIX - 1}, tag}, 2);
        tag = (piece){shortened, DIGEST_SIZE};
    }

    uint8_t digests[DIGESTS][DIGEST_SIZE];
    expand(digests, (piece){message, size}, tag);
    fp elements[2];
    for (size_t i = 0; i < 2; i++) {
        fp high = mul(read_big_endian(digests[2 * i]), FP(1) << 256);
        elements[i] = add(high, read_big_endian(digests[2 * i + 1]));
    }
    map_to_subgroup(result, elements, 2);
}
