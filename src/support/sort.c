#include "support/sort.h"

#include <stdlib.h>

enum { FEW = 16 }; // are sorted faster by insertion than qsort starts

static int compare(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

int compare_u64(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

size_t sort_distinct(uint32_t *numbers, size_t count) {
    if (count < 2) {
        return count;
    }
    if (count > FEW) {
        qsort(numbers, count, sizeof *numbers, compare);
    }
    for (size_t i = 1; count <= FEW && i < count; i++) {
        uint32_t number = numbers[i];
        size_t place = i;
        for (; place && numbers[place - 1] > number; place--) {
            numbers[place] = numbers[place - 1];
        }
        numbers[place] = number;
    }
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++) {
        if (numbers[i] != numbers[distinct - 1]) {
            numbers[distinct++] = numbers[i];
        }
    }
    return distinct;
}
