// Loops over bytes whose end may be private.
#ifndef ASSIGNER_LIBC_SCAN_H
#define ASSIGNER_LIBC_SCAN_H

#include "../include/assigner/known.h"

// Counts up to one byte beyond the allocation, where a read fails as it should. The count is a
// constant, so the loop unrolls however private its other exits are.
#define EACH_OFFSET(offset, pointer)                                                               \
    for (size_t offset = 0, offset##_last = __assigner_extent(pointer); offset <= offset##_last;   \
         offset++)

// Hides how a value was made, or the optimiser would merge a constant exit with a private one.
static inline size_t opaque(size_t value) {
    volatile size_t copy = value;
    return copy;
}

// The same, but for at most `size` bytes.
#define EACH_OFFSET_BELOW(offset, pointer, size)                                                   \
    for (size_t offset = 0, offset##_last = __assigner_extent(pointer);                            \
         offset <= offset##_last && opaque(offset) < (size); offset++)

#endif
