// What the steps of compiling one file share.
#ifndef ASSIGNER_FRONT_SOURCE_COMPILATION_H
#define ASSIGNER_FRONT_SOURCE_COMPILATION_H

#include "front/source/clang.h"

typedef struct {
    const char *path;
    const char *input; // the path, as clang is given it
    const ClangFlags *flags;
    const assigner_sources *files;
    Workspace workspace;
    Allowance allowance;
    Command command; // between steps, the words that every run of clang takes
    Diag *diag;
} Compilation;

static inline bool run_clang(Compilation *compilation, Outcome *outcome) {
    return process_run(outcome, &compilation->command, &compilation->workspace,
                       &compilation->allowance, compilation->diag);
}

// preprocess.c

// Adds to the command what zkLLVM's extensions need, and to `reads` each file that clang read.
MUST_USE bool preprocess(Compilation *compilation, Outcome *outcome, Text *reads);

#endif
