// The line of source that a message points to, with a caret below it.
#ifndef ASSIGNER_CLI_EXCERPT_H
#define ASSIGNER_CLI_EXCERPT_H

#include <stdbool.h>

#include "assigner/error.h"

// Prints to stderr, and only from C, C++ or IR: an input file may hold private values whichever
// flag named it.
void excerpt_print(assigner_place place, bool has_colour);

#endif
