// Turns IR files into a program.
#ifndef ASSIGNER_FRONT_LOAD_H
#define ASSIGNER_FRONT_LOAD_H

#include "ir/ir.h"

// One file of a program, in memory.
typedef struct {
    const char *path; // for messages
    const char *bytes;
    size_t size;
    unsigned optimization; // for bitcode: 1 to 3 optimise it, once its marks have been read
    const char *facts;     // what the compiler read in its declarations, as JSON; NULL for IR
    bool allows_overruns;  // see assigner_sources
    bool is_for_budget;    // likewise
    bool may_lose_main;    // it is of a build that may make several programs
    // NULL unless it is Rust: the paths of the crates that it needs, each with a zero after it,
    // then an empty one, and then likewise those of the standard library, each before its
    // dependencies.
    const char *crates;
} IrSource;

enum { IR_MAX_FILE_SIZE = 1 << 30 };

// Loads LLVM ahead of time. Any error will come up again when it is needed.
void ir_prepare(void);

// Reads text or bitcode, stock or in zkLLVM's dialect, links and verifies it, and takes what is
// still undefined from the run-time library. LLVM runs in a forked child, so that a damaged file
// cannot take the caller down.
IrModule *ir_link(const IrSource *sources, size_t count, Diag *diag);

// Appends the linked files as text that loads with the same meaning.
MUST_USE bool ir_print_linked(Text *text, const IrSource *sources, size_t count, Diag *diag);

// The function that a native executable calls, and the bytes that tell src/runner its types.
typedef struct {
    const IrFunction *function; // of what ir_link made of the same sources
    Text interface;
    bool checks_addresses; // for AddressSanitizer
} NativeEntry;

// Appends the linked files as bitcode for the host, with the circuit's checks, and with what
// src/runner/program.h declares.
MUST_USE bool ir_link_native(Text *bitcode, const IrSource *sources, size_t count,
                             const NativeEntry *entry, Diag *diag);

#endif
