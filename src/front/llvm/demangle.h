#ifndef ASSIGNER_FRONT_LLVM_DEMANGLE_H
#define ASSIGNER_FRONT_LLVM_DEMANGLE_H

#include "front/llvm/loader.h"

// The qualified name without result or parameters; a name that is not mangled is returned as it is.
const char *demangle(Loader *loader, const char *symbol);

#endif
