// calloc and realloc where they give nothing, with constant and with private sizes.
// RUN: private [0, 0] => -12 -12 1 1 1 1 0 0 0 -84 7 7
// RUN: private [3, 1] => -12 -12 -12 1 1 1 0 1 1 -84 7 7
// RUN: private [15, 0] => -12 -12 1 1 1 1 0 1 0 -84 7 7
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    long values[12];
} Results;

// Through these, an optimiser cannot assume that a request succeeds.
static void *(*volatile allocate_zeroed)(size_t, size_t) = calloc;
static void *(*volatile resize)(void *, size_t) = realloc;

static char *filled(void) {
    return memset(malloc(8), 7, 8);
}

// 1 for a block, or else minus errno.
static long outcome(void *block) {
    long result = block ? 1 : -errno;
    errno = 0;
    free(block);
    return result;
}

[[circuit]] Results edges([[private_input]] unsigned char size, [[private_input]] bool is_huge) {
    size %= 16;
    size_t huge = is_huge ? (size_t)1 << 32 : 2;
    errno = 0;
    char *kept = filled();
    char *shrunk = resize(filled(), size + 1);
    char *grown = resize(filled(), size + 8);
    return (Results){{
        outcome(allocate_zeroed(SIZE_MAX / 2 + 2, 2)),
        outcome(allocate_zeroed((size_t)1 << 30, (size_t)1 << 30)),
        outcome(allocate_zeroed(huge, huge)),
        outcome(allocate_zeroed(0, SIZE_MAX)),
        outcome(allocate_zeroed(size, 0)),
        outcome(resize(NULL, size)),
        outcome(resize(filled(), 0)),
        outcome(resize(filled(), size)),
        outcome(resize(is_huge ? NULL : filled(), 0)),
        outcome(resize(kept, SIZE_MAX - size)) * kept[7],
        shrunk[size % 8],
        grown[7],
    }};
}
