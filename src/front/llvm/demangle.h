#ifndef ASSIGNER_FRONT_LLVM_DEMANGLE_H
#define ASSIGNER_FRONT_LLVM_DEMANGLE_H

#include "front/llvm/loader.h"

// The qualified name in C++ or Rust, without result, parameters or hash. A symbol that is not
// mangled is returned as it is.
const char *demangle(Loader *loader, const char *symbol);

#endif
