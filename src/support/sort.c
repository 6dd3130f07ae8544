#include "support/sort.h"

#include <stdlib.h>

static int compare(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

size_t sort_distinct(uint32_t *numbers, size_t count) {
    if (count < 2) {
        return count;
    }
    qsort(numbers, count, sizeof *numbers, compare);
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++) {
        if (numbers[i] != numbers[distinct - 1]) {
            numbers[distinct++] = numbers[i];
        }
    }
    return distinct;
}
