// What the steps of compiling one Rust crate share.
#ifndef ASSIGNER_FRONT_SOURCE_RUST_H
#define ASSIGNER_FRONT_SOURCE_RUST_H

#include "front/source/compile.h"
#include "front/source/process.h"

#define RUST_TARGET "x86_64-unknown-linux-gnu"
#define RUST_TARGET_FLAG ("--target=" RUST_TARGET)

typedef struct {
    const char *path;
    const char *folder; // where the tools run, since that chooses the toolchain
    const ClangFlags *flags;
    const assigner_sources *files;
    Compiled *compiled;
    SourceLog *log;
    Workspace workspace;
    const char *support; // the folder of our own crates, once they are built
    const char *bitcode; // where rustc is to write the crate
    Diag *diag;
} RustBuild;

// rust.c

// NULL when out of memory, as the words of a command may be.
const char *rust_format(RustBuild *build, const char *format, ...) PRINTF_LIKE(2, 3);

// Words that set variables may follow, and then the program.
Command rust_command(const RustBuild *build);

// Runs and frees the command. If the tool reports errors, they go to the log, and `failure` is the
// message.
MUST_USE bool rust_run(RustBuild *build, const Tool *tool, Command *command, Outcome *outcome,
                       const char *failure);

// What rustc takes for every crate that runs in a circuit.
void rust_add_common_flags(Command *command);

// What it takes besides for the user's own, which may already depend on the crate `assigner`.
void rust_add_top_flags(RustBuild *build, Command *command, bool has_library);

// Adds a --cfg for each -D that no -U takes back. Features go to cargo instead, unless that is
// NULL.
void rust_add_definitions(RustBuild *build, Command *for_rustc, Command *for_cargo);

void rust_add_crate(RustBuild *build, const char *path);

// rust_support.c

// Sets `support`. The toolchain is what `rustc -vV` printed.
MUST_USE bool rust_build_support(RustBuild *build, const char *toolchain);

// cargo.c

MUST_USE bool cargo_build(RustBuild *build);

#endif
