#ifndef ASSIGNER_SUPPORT_SORT_H
#define ASSIGNER_SUPPORT_SORT_H

#include <stddef.h>
#include <stdint.h>

// For qsort and bsearch.
int compare_u64(const void *a, const void *b);

// Sorts the numbers and drops repeats. Returns how many are left.
size_t sort_distinct(uint32_t *numbers, size_t count);

#endif
