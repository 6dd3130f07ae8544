#ifndef ASSIGNER_SUPPORT_SORT_H
#define ASSIGNER_SUPPORT_SORT_H

#include <stddef.h>
#include <stdint.h>

// Sorts the numbers and drops repeats. Returns how many are left.
size_t sort_distinct(uint32_t *numbers, size_t count);

#endif
