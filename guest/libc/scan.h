// Loops over bytes whose end may be private. Under a budget they are plain loops.
#ifndef ASSIGNER_LIBC_SCAN_H
#define ASSIGNER_LIBC_SCAN_H

#include "../include/assigner/known.h"

// Constants for IS_UP_TO, which ignores them under a budget.
static inline size_t extent_of(const void *pointer) {
    return __assigner_is_pooled() ? 0 : __assigner_extent(pointer);
}

static inline size_t bound_of(size_t value) {
    return __assigner_is_pooled() ? 0 : __assigner_bound(value);
}

// The exit that lets a loop unroll. It asks anew in each round, so that a pool carries no answer.
#define IS_UP_TO(count, last) (__assigner_is_pooled() || (count) <= (last))

// Counts up to one byte beyond the allocation, where a read fails as it should. The count is a
// constant, so the loop unrolls however private its other exits are.
#define EACH_OFFSET(offset, pointer)                                                               \
    for (size_t offset = 0, offset##_last = extent_of(pointer); IS_UP_TO(offset, offset##_last);   \
         offset++)

// Hides how a value was made, or the optimiser would merge a constant exit with a private one.
static inline size_t opaque(size_t value) {
    return __builtin_annotation(value, "opaque");
}

// The lesser of the two, in a form from which the interpreter learns the value's range.
static inline unsigned at_most(unsigned value, unsigned most) {
    return __builtin_elementwise_min(__builtin_annotation(value, "opaque"), most);
}

// The same as EACH_OFFSET, but for at most `size` bytes.
#define EACH_OFFSET_BELOW(offset, pointer, size)                                                   \
    for (size_t offset = 0, offset##_last = extent_of(pointer);                                    \
         IS_UP_TO(offset, offset##_last) && opaque(offset) < (size); offset++)

#endif
