// One C or C++ file to bitcode.
#ifndef ASSIGNER_FRONT_SOURCE_COMPILE_H
#define ASSIGNER_FRONT_SOURCE_COMPILE_H

#include "front/source/source.h"

typedef enum { LANGUAGE_IR, LANGUAGE_C, LANGUAGE_CPP } Language;

Language language_of(const char *path);

// Starts as {0}.
typedef struct {
    Text contents; // bitcode that is not yet optimised: src/front does that, once it has the facts
    Text facts;    // see survey/survey.h
} Compiled;

MUST_USE bool compile_file(Compiled *compiled, const char *path, const assigner_sources *files,
                           SourceLog *log, Diag *diag);

#endif
