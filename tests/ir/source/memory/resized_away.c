// After realloc the old block is gone, and so is what a smaller one leaves out.
// NATIVE: no, the accesses are undefined
// RUN: private [4, 3, 0] => 0
// RUN: private [4, 4, 0] => exit 1 at "return" "out of bounds"
// RUN: private [0, 0, 1] => exit 1 at "free(block)" "double free"
#include <stdlib.h>

static void *(*volatile resize)(void *, size_t) = realloc;

[[circuit]] long read([[private_input]] unsigned char size, [[private_input]] unsigned char index,
                      [[private_input]] bool frees) {
    char *block = calloc(8, 1);
    char *smaller = resize(block, size % 8);
    if (frees) {
        free(block);
    }
    return smaller[index];
}
