// Clang's command line.
#ifndef ASSIGNER_FRONT_SOURCE_CLANG_H
#define ASSIGNER_FRONT_SOURCE_CLANG_H

#include "front/source/compile.h"
#include "front/source/process.h"

// The flags that decide how a text parses, which the survey must share.
void clang_add_language(Command *command, const ClangFlags *flags);

// Everything but the input, the outputs and what to make of the file.
MUST_USE bool clang_start_command(Command *command, Workspace *workspace, const ClangFlags *flags,
                                  const assigner_sources *files, Diag *diag);

const char *clang_path(void);

#endif
