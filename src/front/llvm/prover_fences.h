// The optimiser would move arithmetic across a prover's tag, and so hand one prover's secrets to
// the next. While it runs, a fence at each tag seems to read and change the function's variables.
#ifndef ASSIGNER_FRONT_LLVM_PROVER_FENCES_H
#define ASSIGNER_FRONT_LLVM_PROVER_FENCES_H

#include "front/llvm/loader.h"

// For unoptimised code, whose variables are in memory.
MUST_USE bool prover_fences_add(Loader *loader, LLVMModuleRef module);
void prover_fences_remove(LLVMModuleRef module);

#endif
