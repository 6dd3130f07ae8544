// An entry for each line of bench/hashes.py.
#include <assigner/fields.h>
#include <assigner/keccak.h>
#include <assigner/poseidon.h>
#include <assigner/sha2.h>

#ifndef COUNT
#define COUNT 1
#endif

#define PRIVATE [[private_input]]
#define ARRAY(type, count)                                                                         \
    struct {                                                                                       \
        type items[count];                                                                         \
    }

typedef ARRAY(uint8_t, 32) Digest;
typedef ARRAY(uint32_t, 8) State256;
typedef ARRAY(uint64_t, 8) State512;
typedef ARRAY(uint64_t, 25) Lanes;
typedef ARRAY(assigner_field_pallas_base, 2) Halves;

State256 sha256_compress(PRIVATE State256 state, PRIVATE const uint32_t *words) {
    assigner_sha256_compress(state.items, words);
    return state;
}

Halves sha256_blocks(PRIVATE Halves a, PRIVATE Halves b) {
    assigner_uint256 left[] = {a.items[0].value, a.items[1].value};
    assigner_uint256 right[] = {b.items[0].value, b.items[1].value};
    assigner_sha256_blocks(left, left, right);
    return (Halves){{{left[0]}, {left[1]}}};
}

Digest sha256(PRIVATE const uint8_t *message) {
    Digest digest;
    assigner_sha256(digest.items, message, COUNT);
    return digest;
}

Digest sha256_prefix(PRIVATE const uint8_t *message, PRIVATE size_t size) {
    Digest digest;
    assigner_sha256_prefix(digest.items, message, size, COUNT);
    return digest;
}

State512 sha512_compress(PRIVATE State512 state, PRIVATE const uint64_t *words) {
    assigner_sha512_compress(state.items, words);
    return state;
}

Lanes keccak_f(PRIVATE Lanes lanes) {
    assigner_keccak_f(lanes.items);
    return lanes;
}

Digest keccak256(PRIVATE const uint8_t *message) {
    Digest digest;
    assigner_keccak256(digest.items, message, COUNT);
    return digest;
}

assigner_field_pallas_base poseidon_pallas(PRIVATE Halves pair) {
    assigner_field_pallas_base hash;
    assigner_poseidon_pallas_pair(&hash.value, &pair.items[0].value, &pair.items[1].value);
    return hash;
}

assigner_field_bn254_scalar poseidon_bn254(PRIVATE const assigner_field_bn254_scalar *inputs) {
    assigner_uint256 values[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = inputs[i].value;
    }
    assigner_field_bn254_scalar hash;
    assigner_poseidon_bn254(&hash.value, values, COUNT);
    return hash;
}
