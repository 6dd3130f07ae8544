// The root of a Merkle tree of LEAVES elements, a power of two, with zkLLVM's Poseidon.
#include <assigner/fields.h>
#include <assigner/poseidon.h>

#ifndef LEAVES
#define LEAVES 4096
#endif

typedef assigner_field_pallas_base Element;

typedef struct {
    Element nodes[LEAVES];
} Level;

[[circuit]] Element root([[private_input]] Level level) {
    Element *nodes = level.nodes;
    for (size_t count = LEAVES / 2; count; count /= 2) {
        for (size_t i = 0; i < count; i++) {
            assigner_poseidon_pallas_pair(&nodes[i].value, &nodes[2 * i].value,
                                          &nodes[2 * i + 1].value);
        }
    }
    return nodes[0];
}
