// The root above a leaf, with circomlib's Poseidon.
#include <assigner/fields.h>
#include <assigner/poseidon.h>
#include <stdint.h>

enum { DEPTH = 32 };

typedef assigner_field_bn254_scalar Element;

typedef struct {
    Element levels[DEPTH];
} Siblings;

[[circuit]] Element root([[private_input]] Element node, [[private_input]] uint32_t index,
                         [[private_input]] Siblings siblings) {
    for (size_t level = 0; level < DEPTH; level++) {
        assigner_uint256 sibling = siblings.levels[level].value;
        bool is_right = index >> level & 1;
        assigner_uint256 pair[] = {is_right ? sibling : node.value,
                                   is_right ? node.value : sibling};
        assigner_poseidon_bn254(&node.value, pair, 2);
    }
    return node;
}
