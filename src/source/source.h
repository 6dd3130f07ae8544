// A program from C, C++ and IR files. Files named *.c are C23, those named *.cpp, *.cc, *.cxx,
// *.c++ or *.C are C++20, and any other is IR, as text or bitcode.
#ifndef ASSIGNER_SOURCE_SOURCE_H
#define ASSIGNER_SOURCE_SOURCE_H

#include "ir/ir.h"

// All but the paths apply to C and C++ only, and may be zero.
typedef struct {
    const char *const *paths;
    size_t path_count;
    unsigned optimization; // 0 to 3
    const char *const *include_folders;
    size_t include_count;
    const char *const *definitions; // "NAME" or "NAME=VALUE"
    size_t definition_count;
} SourceFiles;

// Compiles and links the files. Clang's warnings and errors are appended to `messages`.
IrModule *source_load(const SourceFiles *files, Text *messages, Diag *diag);

// Writes them instead, as textual IR to which ir_link gives the same meaning.
MUST_USE bool source_write_ir(const char *path, const SourceFiles *files, Text *messages,
                              Diag *diag);

#endif
