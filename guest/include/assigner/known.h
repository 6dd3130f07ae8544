// What is known while the circuit is built. The answers are constants, and cost nothing.
#ifndef ASSIGNER_KNOWN_H
#define ASSIGNER_KNOWN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// At least the number of bytes from `pointer` to the end of its allocation. A loop that also stops
// there needs no --max-iterations.
size_t __assigner_extent(const void *pointer);

// At least `value`, in every run; exactly `value` if that is a constant.
size_t __assigner_bound(size_t value);

// Whether every run gets here, and with the same value.
int __assigner_is_certain(uintptr_t value);

// Whether the circuit has a budget. A loop then costs the rounds that really run, so it should
// leave as early as it can, and needs neither an extent nor a bound.
int __assigner_is_pooled(void);

#ifdef __cplusplus
}
#endif

#endif
