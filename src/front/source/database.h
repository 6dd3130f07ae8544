// A compilation database: the compile_commands.json of CMake, Meson, bear and others.
#ifndef ASSIGNER_FRONT_SOURCE_DATABASE_H
#define ASSIGNER_FRONT_SOURCE_DATABASE_H

#include "front/source/flags.h"

typedef struct {
    const char *path;
    Language language;
    GivenFlags flags;
    bool is_taken;
} BuildStep;

typedef VEC(BuildStep) BuildSteps;

bool is_database(const char *path);

// Adds the first command for each C and C++ file, with its strings in the workspace, and to
// `reads` each file that this reads.
MUST_USE bool database_read(BuildSteps *steps, const char *path, Workspace *workspace, Text *reads,
                            Diag *diag);

// The step for this file, however its path is spelt, or NULL.
BuildStep *database_find(const BuildSteps *steps, const char *path);

#endif
