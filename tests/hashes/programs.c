// An entry for each hash function.
#include <assigner/keccak.h>
#include <assigner/poseidon.h>
#include <assigner/sha2.h>

#ifndef HASH
#define HASH assigner_sha256
#endif
#ifndef COUNT
#define COUNT 1
#endif

#define PRIVATE [[private_input]]
#define ARRAY(type, count)                                                                         \
    struct {                                                                                       \
        type items[count];                                                                         \
    }

typedef ARRAY(uint8_t, 64) Digest; // zeros follow a shorter one
typedef ARRAY(Digest, COUNT) Digests;
typedef ARRAY(uint32_t, 8) State;
typedef ARRAY(uint64_t, 25) Lanes;
typedef ARRAY(assigner_uint256, 2) Halves;
typedef ARRAY(assigner_uint256, COUNT) Elements;

Digest digest(PRIVATE const uint8_t *message, PRIVATE size_t size) {
    Digest result = {};
    HASH(result.items, message, size);
    return result;
}

// Of the first 0, 1, 2 and more bytes of a constant message, so that there is no circuit to build.
Digests digests(void) {
    uint8_t message[COUNT];
    Digests results = {};
    for (size_t size = 0; size < COUNT; size++) {
        message[size] = (uint8_t)(size * 167 + 128);
        HASH(results.items[size].items, message, size);
    }
    return results;
}

// The size is public only so that a test can find its wire; it is not pinned.
Digest prefix(PRIVATE const uint8_t *buffer, size_t size) {
    Digest result = {};
    assigner_sha256_prefix(result.items, buffer, size, COUNT);
    return result;
}

Digest prefix_512(PRIVATE const uint8_t *buffer, size_t size) {
    Digest result;
    assigner_sha512_prefix(result.items, buffer, size, COUNT);
    return result;
}

// In place, and in a branch that may not be taken.
Digest rehash_if(PRIVATE Digest bytes, PRIVATE size_t size, PRIVATE bool is_wanted) {
    if (is_wanted) {
        assigner_sha256_prefix(bytes.items, bytes.items, size, 32);
    }
    return bytes;
}

State compress(PRIVATE State state, PRIVATE const uint32_t *words) {
    assigner_sha256_compress(state.items, words);
    return state;
}

Halves blocks(Halves a, Halves b) {
    assigner_sha256_blocks(a.items, a.items, b.items);
    return a;
}

Lanes keccak_f(PRIVATE Lanes lanes) {
    assigner_keccak_f(lanes.items);
    return lanes;
}

Elements kimchi(PRIVATE Elements state) {
    assigner_poseidon_pallas(state.items);
    return state;
}

assigner_uint256 kimchi_pair(PRIVATE Halves pair) {
    assigner_poseidon_pallas_pair(pair.items, pair.items, pair.items + 1);
    return pair.items[0];
}

Elements circom_permute(PRIVATE Elements state) {
    assigner_poseidon_bn254_permute(state.items, COUNT);
    return state;
}

assigner_uint256 circom_hash(PRIVATE Elements inputs) {
    assigner_poseidon_bn254(inputs.items, inputs.items, COUNT);
    return inputs.items[0];
}

// The constants are first drawn in a branch, and are needed after it.
Halves circom_hash_if(PRIVATE assigner_uint256 input, PRIVATE bool is_wanted) {
    Halves hashes = {};
    if (is_wanted) {
        assigner_poseidon_bn254(&hashes.items[0], &input, 1);
    }
    assigner_poseidon_bn254(&hashes.items[1], &input, 1);
    return hashes;
}

assigner_uint256 circom_hash_of_private_count(PRIVATE Elements inputs, PRIVATE size_t count) {
    assigner_poseidon_bn254(inputs.items, inputs.items, count);
    return inputs.items[0];
}
