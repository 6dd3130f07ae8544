// Has clang turn a linked program into an executable for this machine.
#ifndef ASSIGNER_FRONT_SOURCE_NATIVE_H
#define ASSIGNER_FRONT_SOURCE_NATIVE_H

#include "assigner/assigner.h"
#include "front/source/process.h"

// Starts as {0}.
typedef struct {
    assigner_sources files; // without the flags for sanitizers
    Command others;         // holds its flags
    Command sanitizers;
    bool checks_addresses;
} NativeFlags;

// Adds to `for_sources` what clang needs for each C and C++ file.
MUST_USE bool native_sort_flags(NativeFlags *flags, Command *for_sources,
                                const assigner_sources *files, Diag *diag);
void native_flags_free(NativeFlags *flags);

// What the linker says goes to `messages`.
MUST_USE bool native_build(Text *executable, const Text *bitcode, const NativeFlags *flags,
                           Text *messages, Diag *diag);

#endif
