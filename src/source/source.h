// A program from C, C++ and IR files. Files named *.c are C23, those named *.cpp, *.cc, *.cxx,
// *.c++ or *.C are C++20, and any other is IR, as text or bitcode.
#ifndef ASSIGNER_SOURCE_SOURCE_H
#define ASSIGNER_SOURCE_SOURCE_H

#include "assigner/assigner.h"
#include "ir/ir.h"

// Compiles and links the files. Clang's warnings and errors are appended to `messages`; the
// printer in `files` is left to the caller.
IrModule *source_load(const assigner_sources *files, Text *messages, Diag *diag);

// Writes them instead, as textual IR to which ir_link gives the same meaning.
MUST_USE bool source_write_ir(const char *path, const assigner_sources *files, Text *messages,
                              Diag *diag);

#endif
