// JSON objects whose keys are the names of parameters or of members.
#ifndef ASSIGNER_INPUTS_NAMES_H
#define ASSIGNER_INPUTS_NAMES_H

#include "inputs/json.h"

// A NULL item is a position that has no name.
typedef struct {
    const char *const *items;
    size_t count;
} Names;

// Those of a struct's members or a point's coordinates; none if the program does not give them.
Names member_names(const IrType *type);

// The position of this name, or names.count. The search starts at `guess`.
size_t names_find(Names names, const char *name, size_t guess);

// Whether each position has a name of its own.
bool names_are_distinct(Names names);

// Appends "'a', 'b', 'c'", cut short if there are many.
void names_write(Text *text, Names names);

// Sorts the object's values into `values`, which starts as a NULL for each name. Returns the first
// value whose key is unknown or repeated, or NULL.
const cJSON *names_match(Names names, const cJSON *object, const cJSON **values);

#endif
