// Proves that some leaf of a Merkle tree commits to a secret that the prover knows, without
// showing which. A leaf is the hash of its owner's secret and a public topic.
#include <assert.h>
#include <assigner/fields.h>
#include <assigner/poseidon.h>
#include <stdint.h>

enum { DEPTH = 8 };

typedef assigner_field_pallas_base Element;

typedef struct {
    Element levels[DEPTH]; // from the leaf up
} Siblings;

static Element hash(Element left, Element right) {
    Element parent;
    assigner_poseidon_pallas_pair(&parent.value, &left.value, &right.value);
    return parent;
}

[[circuit]] void is_member(Element root, Element topic, [[private_input]] Element secret,
                           [[private_input]] uint8_t index, [[private_input]] Siblings siblings) {
    Element node = hash(secret, topic);
    for (int level = 0; level < DEPTH; level++) {
        // Choosing the operands takes one hash; a call on each side of a branch would take two.
        bool is_right = index >> level & 1;
        Element sibling = siblings.levels[level];
        node = hash(is_right ? sibling : node, is_right ? node : sibling);
    }
    assert(assigner_field_equal(node, root));
}
