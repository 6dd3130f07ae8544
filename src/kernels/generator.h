// The generator's interface. It needs LLVM, so it is reached through a table in the LLVM module.
#ifndef ASSIGNER_KERNELS_GENERATOR_H
#define ASSIGNER_KERNELS_GENERATOR_H

#include <gmp.h>

#include "assigner/kernels.h"
#include "kernels/table.h"
#include "support/llvm_module.h"
#include "support/text.h"

enum { KERNEL_MAX_NAME = 64 };

typedef struct {
    mpz_srcptr modulus; // an odd prime of at most FIELD_MAX_LIMBS limbs
    const char *name;   // starts each symbol
    const char *triple; // NULL for this machine's
    const char *cpu;    // NULL for the target's baseline, or "native"
    bool table_only;    // export one FieldKernels, NAME_table, in place of the functions
} KernelRequest;

typedef assigner_kernels_format KernelFormat;

typedef struct {
    // Appends the file to `output`.
    bool (*generate)(const KernelRequest *request, KernelFormat format, Text *output, Diag *diag);
    // Compiles for this machine. The result owns the code, until it is given to `unload`.
    void *(*load)(mpz_srcptr modulus, const char *cpu, FieldKernels *kernels, Diag *diag);
    void (*unload)(void *jit);
} KernelGenerator;

#define KERNEL_GENERATOR_TABLE ((LlvmTable){"libassigner_kernels.so", "assigner_kernel_generator"})

#endif
