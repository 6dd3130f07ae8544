// The machine that kernels are made for.
#ifndef ASSIGNER_KERNELS_EMIT_TARGET_H
#define ASSIGNER_KERNELS_EMIT_TARGET_H

#include <llvm-c/TargetMachine.h>

#include "support/diag.h"

typedef struct {
    LLVMTargetMachineRef machine;
    char *triple;
    bool is_x86;
} Target;

// Starts as {0}, and is closed whether or not this succeeds.
MUST_USE bool target_open(Target *target, const char *triple, const char *cpu, Diag *diag);
void target_close(Target *target);

#endif
