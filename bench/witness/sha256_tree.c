// The root of a Merkle tree of LEAVES digests, a power of two, with zkLLVM's two-block SHA-256.
#include <assigner/sha2.h>

#ifndef LEAVES
#define LEAVES 512
#endif

typedef struct {
    uint32_t words[8];
} Digest;

typedef struct {
    Digest nodes[LEAVES];
} Level;

[[circuit]] Digest root([[private_input]] Level level) {
    Digest *nodes = level.nodes;
    for (size_t count = LEAVES / 2; count; count /= 2) {
        for (size_t i = 0; i < count; i++) {
            assigner_sha256_pair(nodes[i].words, nodes[2 * i].words, nodes[2 * i + 1].words);
        }
    }
    return nodes[0];
}
