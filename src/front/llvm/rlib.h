// A Rust library: an archive whose objects are bitcode, or hold it in a section.
#ifndef ASSIGNER_FRONT_LLVM_RLIB_H
#define ASSIGNER_FRONT_LLVM_RLIB_H

#include "front/llvm/loader.h"

typedef struct {
    const char *path;
    const char *bytes;
    size_t size;
} Rlib;

MUST_USE bool rlib_open(Loader *loader, Rlib *library, const char *path);

// From the archive's index. It may say yes wrongly.
bool rlib_may_define(const Rlib *library, const char *symbol);

// All its bitcode as one module, or NULL if there is none. A lazy module's bodies are parsed only
// if they are linked.
MUST_USE bool rlib_read(Loader *loader, const Rlib *library, bool is_lazy, LLVMModuleRef *module);

#endif
