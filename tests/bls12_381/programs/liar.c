// The library's map, with the answer to its hint taken from the inputs.
#include <assigner/bls12_381.h>
#include <assigner/hint.h>

static assigner_uint384 given_root;
static uint8_t given_which;

#undef ASSIGNER_HINT
#define ASSIGNER_HINT(function, input, output)                                                     \
    ((void)(function), *(output) = (root_answer){given_root, given_which})

#include "../../../guest/bls12_381/map_to_curve.c"

[[circuit]] assigner_g1 liar([[private_input]] assigner_uint384 u,
                             [[private_input]] assigner_uint384 root,
                             [[private_input]] uint8_t which) {
    given_root = root;
    given_which = which;
    assigner_g1 result;
    assigner_bls12381_map_to_g1(&result, &u);
    return result;
}
