// BLAKE2b-512 of one full block. Macros unroll it, as is usual, so it has no loop and no call.
#include <stdint.h>

typedef struct {
    uint64_t words[16];
} Block;

typedef struct {
    uint64_t words[8];
} Digest;

#define ROTATE_RIGHT(x, distance) ((x) >> (distance) | (x) << (64 - (distance)))

#define HALF_MIX(a, b, c, d, word, first, second)                                                  \
    v[a] += v[b] + block.words[word];                                                              \
    v[d] = ROTATE_RIGHT(v[d] ^ v[a], first);                                                       \
    v[c] += v[d];                                                                                  \
    v[b] = ROTATE_RIGHT(v[b] ^ v[c], second)

#define MIX(a, b, c, d, x, y)                                                                      \
    HALF_MIX(a, b, c, d, x, 32, 24);                                                               \
    HALF_MIX(a, b, c, d, y, 16, 63)

#define ROUND(m0, m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12, m13, m14, m15)                \
    MIX(0, 4, 8, 12, m0, m1);                                                                      \
    MIX(1, 5, 9, 13, m2, m3);                                                                      \
    MIX(2, 6, 10, 14, m4, m5);                                                                     \
    MIX(3, 7, 11, 15, m6, m7);                                                                     \
    MIX(0, 5, 10, 15, m8, m9);                                                                     \
    MIX(1, 6, 11, 12, m10, m11);                                                                   \
    MIX(2, 7, 8, 13, m12, m13);                                                                    \
    MIX(3, 4, 9, 14, m14, m15)

#define INITIAL                                                                                    \
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,                \
        0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179

#define OUTPUT(i) (state[i] ^ v[i] ^ v[8 + (i)])

[[circuit]] Digest hash([[private_input]] Block block) {
    uint64_t state[8] = {INITIAL};
    uint64_t v[16] = {INITIAL, INITIAL};
    v[0] = state[0] ^= 0x01010040; // no tree, no key, and 64 bytes of digest
    v[12] ^= sizeof block;
    v[14] = ~v[14]; // the last block
    ROUND(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    ROUND(14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3);
    ROUND(11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4);
    ROUND(7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8);
    ROUND(9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13);
    ROUND(2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9);
    ROUND(12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11);
    ROUND(13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10);
    ROUND(6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5);
    ROUND(10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0);
    ROUND(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    ROUND(14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3);
    return (Digest){
        {OUTPUT(0), OUTPUT(1), OUTPUT(2), OUTPUT(3), OUTPUT(4), OUTPUT(5), OUTPUT(6), OUTPUT(7)}};
}
