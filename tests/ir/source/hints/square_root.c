// A hint's loop needs no bound, and the assertions about it survive the optimiser.
// RUN: private [1000000] => 1000
// RUN: private [99] => 9
// FLAGS: -DLIE=1
// RUN: private [99] => exit 1 at "root * root <= square" "assertion failed"
// FLAGS: -DLIE=-1
// RUN: private [99] => exit 1 at "> square" "assertion failed"
#include <assert.h>
#include <assigner/hint.h>
#include <stdint.h>

#ifndef LIE
#define LIE 0
#endif

static void find_root(const uint32_t *square, uint16_t *root) {
    uint64_t guess = 0;
    while ((guess + 1) * (guess + 1) <= *square) {
        guess++;
    }
    *root = guess + LIE;
}

[[circuit]] long root_of([[private_input]] uint32_t square) {
    uint16_t guess;
    ASSIGNER_HINT(find_root, &square, &guess);
    uint64_t root = guess;
    assert(root * root <= square);
    assert((root + 1) * (root + 1) > square);
    return root;
}
