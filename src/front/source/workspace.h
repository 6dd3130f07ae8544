// The files and strings of one compilation. The files lie in memory and have no name in any
// folder, so nothing is left behind however the process ends. Starts as {0}.
#ifndef ASSIGNER_FRONT_SOURCE_WORKSPACE_H
#define ASSIGNER_FRONT_SOURCE_WORKSPACE_H

#include "support/arena.h"
#include "support/text.h"
#include "support/vec.h"

typedef struct {
    int descriptor;
    const char *path; // valid in this process and in those that process_run starts
} WorkFile;

typedef struct {
    Arena arena;
    VEC(int) descriptors;
} Workspace;

// `contents` may be NULL.
MUST_USE bool workspace_add_file(Workspace *workspace, WorkFile *file, const Text *contents,
                                 Diag *diag);

// NULL when out of memory.
const char *workspace_join(Workspace *workspace, const char *first, const char *second);

void workspace_close(Workspace *workspace);

#endif
