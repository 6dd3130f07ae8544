// A private folder, for a compiler that cannot write to a file without a name. A process of its
// own removes it if this one ends first, however that happens, so no signal needs a handler.
#ifndef ASSIGNER_FRONT_SOURCE_SCRATCH_H
#define ASSIGNER_FRONT_SOURCE_SCRATCH_H

#include <sys/types.h>

#include "support/text.h"

// Starts as {0}.
typedef struct {
    Text path;     // absolute
    pid_t cleaner; // or 0
    int lifeline;  // a pipe, whose closing wakes the cleaner
} Scratch;

// Makes a folder whose path begins with `start`, or one in TMPDIR if that is NULL.
MUST_USE bool scratch_make(Scratch *scratch, const char *start, Diag *diag);

// Removes it with all that it holds, if there is one.
void scratch_remove(Scratch *scratch);

void folder_remove(const char *path);

#endif
