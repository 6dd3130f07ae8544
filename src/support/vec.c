#include "support/vec.h"

#include <string.h>

bool vec_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    enum { SMALLEST = 8 };
    size_t room = *capacity ? 2 * *capacity : SMALLEST;
    room = room > needed ? room : needed;
    size_t bytes = 0;
    if (__builtin_mul_overflow(room, item_size, &bytes)) {
        return false;
    }
    void *block = NULL;
    memcpy((void *)&block, items, sizeof block);
    void *larger = realloc(block, bytes);
    if (!larger) {
        return false;
    }
    memcpy(items, (const void *)&larger, sizeof larger);
    *capacity = room;
    return true;
}

void vec_shrink(void *items, size_t *count, size_t *capacity, size_t wanted, size_t item_size) {
    void *block = NULL;
    memcpy((void *)&block, items, sizeof block);
    void *smaller = wanted ? realloc(block, wanted * item_size) : NULL;
    if (smaller) {
        memcpy(items, (const void *)&smaller, sizeof smaller);
        *capacity = wanted;
    }
    *count = wanted;
}

bool vec_resize(void *items, size_t *count, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted > *capacity && !vec_grow(items, capacity, wanted, item_size)) {
        return false;
    }
    if (wanted > *count) {
        unsigned char *block = NULL;
        memcpy((void *)&block, items, sizeof block);
        memset(block + (*count * item_size), 0, (wanted - *count) * item_size);
    }
    *count = wanted;
    return true;
}
