// The files of a program, each with its own flags. A compilation database stands for its files.
#ifndef ASSIGNER_FRONT_SOURCE_FILE_LIST_H
#define ASSIGNER_FRONT_SOURCE_FILE_LIST_H

#include "assigner/assigner.h"
#include "front/source/flags.h"

typedef struct {
    const char *path;
    ClangFlags flags;
    bool is_swept_in; // the user named its database, and not the file
} ListedFile;

// Starts as {0}.
typedef struct {
    VEC(ListedFile) files;
    Workspace workspace;
} FileList;

// Adds to `reads` each file that this reads.
MUST_USE bool file_list_make(FileList *list, const assigner_sources *given, Text *reads,
                             Diag *diag);

void file_list_free(FileList *list);

#endif
