// The line of source that a message points to, with a caret below it.
#ifndef ASSIGNER_CLI_EXCERPT_H
#define ASSIGNER_CLI_EXCERPT_H

#include <stdbool.h>
#include <stddef.h>

// `place` is "file:line:col". Prints to stderr, and only from C, C++ or IR: an input file may hold
// private values whichever flag named it.
void excerpt_print(const char *place, size_t length, bool has_colour);

#endif
