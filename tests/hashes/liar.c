// The two-block SHA-256 with a prover who answers its hints as the input `lies` says.
#include <assigner/fields.h>
#include <assigner/hint.h>
#include <stdint.h>

static const uint32_t *next_lie;

#undef ASSIGNER_HINT_ARRAY
#define ASSIGNER_HINT_ARRAY(function, input, output, count)                                        \
    ((void)(input), __builtin_memcpy(output, next_lie, (count) * sizeof *(output)),                \
     next_lie += (count))

#include "../../guest/hashes/sha256.c" // NOLINT(bugprone-suspicious-include)

// Only the first lane is unknown, so there is one hint.
assigner_uint256 first_half(assigner_field_pallas_base lane,
                            [[private_input]] const uint32_t *lies) {
    assigner_uint256 lanes[4] = {lane.value};
    next_lie = lies;
    assigner_sha256_blocks(lanes, lanes, lanes + 2);
    return lanes[0];
}
