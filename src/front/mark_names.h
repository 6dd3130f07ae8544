// How the marks are spelt.
#ifndef ASSIGNER_FRONT_MARK_NAMES_H
#define ASSIGNER_FRONT_MARK_NAMES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { MARK_NONE, MARK_CIRCUIT, MARK_PRIVATE } Mark;

// As with any attribute, two underscores may stand on both sides.
Mark mark_named(const char *name, size_t length);

// Whether whoever wrote this probably meant a mark.
bool mark_is_resembled(const char *name, size_t length);

#endif
