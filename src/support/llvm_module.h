// Everything that needs LLVM lives in one shared module, opened on demand: loading LLVM takes
// longer than assigning a small circuit.
#ifndef ASSIGNER_SUPPORT_LLVM_MODULE_H
#define ASSIGNER_SUPPORT_LLVM_MODULE_H

#include "support/diag.h"

// Marks what the module offers: one constant table of functions per stage.
#define LLVM_MODULE_EXPORT __attribute__((visibility("default")))

// The address of an exported table. The module stays loaded for the life of the process.
const void *llvm_module_find(const char *symbol, Diag *diag);

#endif
