// A program from source and IR files. Files named *.c are C23, those named *.cpp, *.cc, *.cxx,
// *.c++ or *.C are C++20, *.rs is Rust, *.toml is a Cargo manifest, *.json is a compilation
// database, and any other is IR, as text or bitcode.
#ifndef ASSIGNER_FRONT_SOURCE_SOURCE_H
#define ASSIGNER_FRONT_SOURCE_SOURCE_H

#include "assigner/assigner.h"
#include "front/load.h"

// What loading tells besides its result. Starts as {0}.
typedef struct {
    Text messages; // clang's warnings and errors
    Text reads;    // the path of each file that was read, headers too, each with a zero after it
} SourceLog;

void source_log_free(SourceLog *log);

// Whether writing to the path would replace one of the `reads`.
bool source_was_read(const Text *reads, const char *path);

// Compiles and links the files. The printer in `files` is left to the caller.
IrModule *source_load(const assigner_sources *files, SourceLog *log, Diag *diag);

// Writes them instead, as textual IR to which ir_link gives the same meaning.
MUST_USE bool source_write_ir(const char *path, const assigner_sources *files, SourceLog *log,
                              Diag *diag);

// Appends what tells src/runner the entry's types.
typedef bool DescribeEntry(Text *bytes, const IrModule *module, const IrFunction *entry,
                           Diag *diag);

// Or as an executable that runs the entry natively.
MUST_USE bool source_write_native(const char *path, const assigner_sources *files,
                                  DescribeEntry *describe, SourceLog *log, Diag *diag);

#endif
