// qsort and bsearch. Without a budget, their steps do not depend on the elements.
#include <stdlib.h>

#include "../include/assigner/network.h"
#include "scan.h"

typedef int Comparison(const void *, const void *);

// Swapping in pieces as wide as the elements' alignment seldom cuts a stored value in two.
#define SWAP_IF(type, condition, a, b, size)                                                       \
    for (size_t at = 0; at < (size); at += sizeof(type)) {                                         \
        type first;                                                                                \
        type second;                                                                               \
        __builtin_memcpy(&first, (a) + at, sizeof first);                                          \
        __builtin_memcpy(&second, (b) + at, sizeof second);                                        \
        type low = (condition) ? second : first;                                                   \
        type high = (condition) ? first : second;                                                  \
        __builtin_memcpy((a) + at, &low, sizeof low);                                              \
        __builtin_memcpy((b) + at, &high, sizeof high);                                            \
    }

static void swap_if(bool condition, char *a, char *b, size_t size) {
    if (size % 8 == 0) {
        SWAP_IF(uint64_t, condition, a, b, size)
    } else if (size % 4 == 0) {
        SWAP_IF(uint32_t, condition, a, b, size)
    } else if (size % 2 == 0) {
        SWAP_IF(uint16_t, condition, a, b, size)
    } else {
        SWAP_IF(uint8_t, condition, a, b, size)
    }
}

void qsort(void *elements, size_t count, size_t size, Comparison *compare) {
    if (!size) {
        return;
    }
    if (assigner_shell_is_better(count)) {
        for (assigner_shell pair = assigner_shell_start(count); pair.high < count;) {
            char *low = (char *)elements + (pair.high - pair.gap) * size;
            char *high = (char *)elements + pair.high * size;
            bool swaps = compare(low, high) > 0;
            if (swaps) {
                swap_if(true, low, high, size);
            }
            assigner_shell_next(&pair, count, swaps);
        }
        return;
    }
    size_t room = __assigner_is_pooled() ? count : __assigner_extent(elements) / size + 1;
    assigner_network pair = assigner_network_start(count, room);
    while (assigner_network_next(&pair)) {
        if (pair.high < count) {
            char *low = (char *)elements + pair.low * size;
            char *high = (char *)elements + pair.high * size;
            swap_if(compare(low, high) > 0, low, high, size);
        }
    }
}

// Either half is taken to be the larger one, so a known count stays known.
void *bsearch(const void *key, const void *elements, size_t count, size_t size,
              Comparison *compare) {
    const char *bytes = elements;
    size_t first = 0;
    if (!count) {
        return NULL;
    }
    for (size_t room = extent_of(elements); IS_UP_TO(1, room) && count > 1; room /= 2) {
        size_t half = count / 2;
        first += compare(key, bytes + (first + half) * size) >= 0 ? half : 0;
        count -= half;
    }
    return compare(key, bytes + first * size) ? NULL : (char *)bytes + first * size;
}
