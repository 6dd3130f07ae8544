// Growable arrays. One starts as {0}. The macros evaluate `vec` more than once, and yield false
// when out of memory.
#ifndef ASSIGNER_SUPPORT_VEC_H
#define ASSIGNER_SUPPORT_VEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// `items` is the address of the array's pointer.
bool vec_grow(void *items, size_t *capacity, size_t needed, size_t item_size);
bool vec_resize(void *items, size_t *count, size_t *capacity, size_t wanted, size_t item_size);

#define VEC_RESERVE(vec, needed)                                                                   \
    (((vec)->items && (needed) <= (vec)->capacity) ||                                              \
     vec_grow((void *)&(vec)->items, &(vec)->capacity, needed, sizeof *(vec)->items))

#define VEC_PUSH(vec, ...)                                                                         \
    (VEC_RESERVE(vec, (vec)->count + 1) &&                                                         \
     ((vec)->items[(vec)->count] = (__VA_ARGS__), ++(vec)->count))

// New items are zeroed.
#define VEC_RESIZE(vec, wanted)                                                                    \
    vec_resize((void *)&(vec)->items, &(vec)->count, &(vec)->capacity, wanted, sizeof *(vec)->items)

// Keeps the first items, and gives back the memory of the others.
void vec_shrink(void *items, size_t *count, size_t *capacity, size_t wanted, size_t item_size);

#define VEC_SHRINK(vec, wanted)                                                                    \
    vec_shrink((void *)&(vec)->items, &(vec)->count, &(vec)->capacity, wanted, sizeof *(vec)->items)

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

#define VEC_FREE(vec)                                                                              \
    (free((void *)(vec)->items), (vec)->items = NULL, (vec)->count = 0, (vec)->capacity = 0)

#endif
