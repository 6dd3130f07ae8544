// Clang's command line, and running it.
#ifndef ASSIGNER_SOURCE_CLANG_H
#define ASSIGNER_SOURCE_CLANG_H

#include "source/compile.h"
#include "source/workspace.h"
#include "support/vec.h"

// Starts as {0}. Running out of memory is remembered, and reported by clang_run.
typedef struct {
    VEC(const char *) words;
    bool failed;
} Command;

// A NULL word counts as a lack of memory.
void command_add(Command *command, const char *word);

// Everything but the input and the outputs.
MUST_USE bool clang_start_command(Command *command, Workspace *workspace, Language language,
                                  const assigner_sources *files, Diag *diag);

// Writes all that clang prints to the file `log`. False if it did not run to its end.
MUST_USE bool clang_run(Command *command, const char *log, bool *has_succeeded, Diag *diag);

#endif
