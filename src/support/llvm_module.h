// Everything that needs LLVM lives in two shared modules, opened on demand: loading LLVM takes
// longer than assigning a small circuit. One reads programs, and one compiles kernels.
#ifndef ASSIGNER_SUPPORT_LLVM_MODULE_H
#define ASSIGNER_SUPPORT_LLVM_MODULE_H

#include "support/diag.h"

// Marks what a module offers: one constant table of functions.
#define LLVM_MODULE_EXPORT __attribute__((visibility("default")))

typedef struct {
    const char *file; // in the home
    const char *symbol;
} LlvmTable;

// The address of an exported table. The module stays loaded for the life of the process.
const void *llvm_module_find(LlvmTable wanted, Diag *diag);

#endif
