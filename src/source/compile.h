// One C or C++ file to bitcode.
#ifndef ASSIGNER_SOURCE_COMPILE_H
#define ASSIGNER_SOURCE_COMPILE_H

#include "source/source.h"

typedef enum { LANGUAGE_IR, LANGUAGE_C, LANGUAGE_CPP } Language;

Language language_of(const char *path);

// The bitcode is not yet optimised: src/ir does that, once it has read the marks.
MUST_USE bool compile_file(Text *bitcode, const char *path, const assigner_sources *files,
                           Text *messages, Diag *diag);

#endif
