// Hints: compute an answer outside the circuit, then check it inside.
//
//     static void find_root(const uint64_t *square, uint32_t *root) { ... any loops ... }
//
//     uint32_t root;
//     ASSIGNER_HINT(find_root, &square, &root);
//     assert((uint64_t)root * root == square);
//
// The prover may put ANY bytes in the output. Only your assertions tie it to the input, so a
// value that reaches a result and no assertion is refused.
#ifndef ASSIGNER_HINT_H
#define ASSIGNER_HINT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Never defined: if the optimiser could see the function behind a hint, it would conclude that the
// assertions about its output always hold, and delete them.
void __assigner_hint(void (*function)(void), const void *input, void *output, size_t size);

#ifdef __cplusplus
}
#endif

// Calls function(input, output) on a copy of the memory, and keeps `count` items at `output`.
#ifdef __ASSIGNER__
#define ASSIGNER_HINT_ARRAY(function, input, output, count)                                        \
    ((void)sizeof((function)(input, output), 0),                                                   \
     __assigner_hint((void (*)(void))(function), input, output, (count) * sizeof *(output)))
#else
#define ASSIGNER_HINT_ARRAY(function, input, output, count) ((void)(function)(input, output))
#endif

#define ASSIGNER_HINT(function, input, output) ASSIGNER_HINT_ARRAY(function, input, output, 1)

#endif
