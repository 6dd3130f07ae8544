// The library's code with each hint replaced by an input, which is all that a hint is to a prover.
#include <assigner/curves.h>
#include <assigner/hint.h>

static const char *next_answer;

#undef ASSIGNER_HINT_ARRAY
#define ASSIGNER_HINT_ARRAY(function, input, output, count)                                        \
    ((void)(function), (void)(input),                                                              \
     __builtin_memcpy(output, next_answer, (count) * sizeof *(output)),                            \
     next_answer += (count) * sizeof *(output))

// NOLINTBEGIN(bugprone-suspicious-include)
#include "../../guest/curves/weierstrass_multiply.c"
#include "../../guest/signatures/ed25519.c"
// NOLINTEND(bugprone-suspicious-include)

Point multiple([[private_input]] Point a, [[private_input]] Element scalar,
               [[private_input]] Element answer) {
    next_answer = (const char *)&answer;
    assigner_pallas_multiply(&a, &a, &scalar);
    next_answer = NULL;
    return a;
}

Point decoded([[private_input]] const uint8_t *encoding, [[private_input]] Element answer) {
    next_answer = (const char *)&answer;
    Point point;
    assigner_ed25519_decode(&point, encoding);
    next_answer = NULL;
    return point;
}

bool holds([[private_input]] Point key, [[private_input]] Point commitment,
           [[private_input]] Element s, [[private_input]] Element k,
           [[private_input]] Element answer) {
    next_answer = (const char *)&answer;
    return equation_holds(key, commitment, s, k);
}
