// A private temporary folder. Starts as {0}.
#ifndef ASSIGNER_SOURCE_WORKSPACE_H
#define ASSIGNER_SOURCE_WORKSPACE_H

#include "support/arena.h"
#include "support/text.h"

typedef struct {
    Text folder;
    Arena arena; // for strings that live as long as the folder
    size_t file_count;
} Workspace;

MUST_USE bool workspace_open(Workspace *workspace, Diag *diag);

// The path for a new file, or NULL when out of memory.
const char *workspace_new_path(Workspace *workspace);

// NULL when out of memory.
const char *workspace_join(Workspace *workspace, const char *first, const char *second);

// Removes the folder and everything in it.
void workspace_close(Workspace *workspace);

#endif
