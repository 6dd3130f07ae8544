#ifndef ASSIGNER_FRONT_LLVM_DEMANGLE_H
#define ASSIGNER_FRONT_LLVM_DEMANGLE_H

#include "front/llvm/loader.h"

// The qualified name in C++ or Rust, without result, parameters or hash. A symbol that is not
// mangled is returned as it is.
const char *demangle(Loader *loader, const char *symbol);

// False, with nothing appended, unless the symbol is mangled.
bool demangle_append(Loader *loader, Text *name, const char *symbol);

// LLVM's demanglers cannot be stopped, so a child process tries the module's symbols first. If they
// take it too long, all long symbols stay as they are.
void demangle_rehearse(Loader *loader, LLVMModuleRef module);

#endif
