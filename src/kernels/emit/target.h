// The machine that kernels are made for.
#ifndef ASSIGNER_KERNELS_EMIT_TARGET_H
#define ASSIGNER_KERNELS_EMIT_TARGET_H

#include <llvm-c/TargetMachine.h>

#include "kernels/emit/cpus.h"
#include "support/diag.h"

typedef struct {
    Architecture architecture;
    Vectors vectors;
    bool has_adx;       // and the BMI2 that goes with it
    unsigned word_bits; // the widest integer whose whole product is cheap
    char *triple;
    char *cpu;
    char *features;
    LLVMTargetMachineRef machine;
} Target;

// NULL selects this machine's triple and the triple's baseline processor. The target starts as
// {0}, and is closed whether or not this succeeds.
MUST_USE bool target_open(Target *target, const char *triple, const char *cpu, Diag *diag);
void target_close(Target *target);

static inline bool target_is_gpu(const Target *target) {
    return target->architecture == ARCH_AMDGPU || target->architecture == ARCH_NVPTX;
}

static inline bool target_has_carry_flag(const Target *target) {
    return target->architecture != ARCH_RISCV && target->architecture != ARCH_WASM;
}

// BMI2's multiplication, which leaves the flags alone.
static inline bool target_has_mulx(const Target *target) {
    return target->architecture == ARCH_X86 && target->vectors != VECTORS_NONE;
}

#endif
