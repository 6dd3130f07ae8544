// What the run-time library defines, in strcmp's order. The build lists it, since opening the
// library to look would double the time of a small run.
#ifndef ASSIGNER_FRONT_LLVM_RUNTIME_NAMES_H
#define ASSIGNER_FRONT_LLVM_RUNTIME_NAMES_H

#include <stddef.h>

extern const char *const RUNTIME_NAMES[];
extern const size_t RUNTIME_NAME_COUNT;

#endif
