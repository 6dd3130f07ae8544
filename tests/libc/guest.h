// The guest's C library, loaded beside the system's, which is the oracle.
#ifndef ASSIGNER_TESTS_LIBC_GUEST_H
#define ASSIGNER_TESTS_LIBC_GUEST_H

#include <stdbool.h>

#include "testing.h"

typedef void Function(void);

Function *guest_function(const char *name);

// The guest's function `name`, which has the type of the system's function `like`.
#define GUEST_AS(like, name) ((__typeof__(like) *)guest_function(name))
#define GUEST(name) GUEST_AS(name, #name)

void guest_set_pooled(bool is_pooled);

// Favours short decimals, ties, powers of ten and their neighbours, and the ends of the range.
double sample_double(uint64_t *seed);

#define PICK(seed, array) ((array)[random_below(seed, sizeof(array) / sizeof *(array))])

#endif
