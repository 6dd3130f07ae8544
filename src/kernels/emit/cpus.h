// The processors that kernels can be made for. LLVM's C API can neither list nor query them, and
// given a name that it does not know it prints a warning or aborts.
#ifndef ASSIGNER_KERNELS_EMIT_CPUS_H
#define ASSIGNER_KERNELS_EMIT_CPUS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    ARCH_X86,
    ARCH_AARCH64,
    ARCH_RISCV,
    ARCH_WASM,
    ARCH_AMDGPU,
    ARCH_NVPTX
} Architecture;

typedef enum { VECTORS_NONE, VECTORS_AVX2, VECTORS_AVX512, VECTORS_IFMA, VECTORS_NEON } Vectors;

typedef struct {
    Architecture architecture;
    Vectors vectors;   // on x86-64, any of them implies BMI2
    const char *names; // each followed by a space
    bool has_adx;
} CpuGroup;

// NULL past the last one.
const CpuGroup *cpu_group(size_t index);

// NULL if the name is not known for this architecture.
const CpuGroup *cpu_find(Architecture architecture, const char *name);

#endif
