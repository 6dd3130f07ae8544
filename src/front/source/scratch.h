// A private folder, for a compiler that cannot write to a file without a name.
#ifndef ASSIGNER_FRONT_SOURCE_SCRATCH_H
#define ASSIGNER_FRONT_SOURCE_SCRATCH_H

#include "support/text.h"

// Makes a folder whose path begins with `start`, or one in TMPDIR if that is NULL. The path is
// absolute.
MUST_USE bool scratch_make(Text *path, const char *start, Diag *diag);

// Removes it with all that it holds, and frees the path, which may be empty.
void scratch_remove(Text *path);

#endif
