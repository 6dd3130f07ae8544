// One source to bitcode.
#ifndef ASSIGNER_FRONT_SOURCE_COMPILE_H
#define ASSIGNER_FRONT_SOURCE_COMPILE_H

#include "front/source/flags.h"
#include "front/source/scratch.h"
#include "front/source/source.h"

Language language_of(const char *path);

// Starts as {0}.
typedef struct {
    Text contents; // bitcode that is not yet optimised: src/front does that, once it has the facts
    Text facts;    // see survey/survey.h
    Text crates;   // see IrSource
    Scratch scratch; // a folder that some of those may lie in
} Compiled;

// For C and C++.
MUST_USE bool compile_file(Compiled *compiled, const char *path, const ClangFlags *flags,
                           const assigner_sources *files, SourceLog *log, Diag *diag);

// For a Rust file or a Cargo manifest.
MUST_USE bool compile_rust(Compiled *compiled, const char *path, const ClangFlags *flags,
                           const assigner_sources *files, SourceLog *log, Diag *diag);

// Adds a flag for each function of the library that the file defines, so that calls reach it.
void compile_add_own_builtins(Command *command, Workspace *workspace, const Compiled *compiled);

#endif
