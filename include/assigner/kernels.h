// Generates a prime field's arithmetic for use in other programs. See docs/kernels.md.
#ifndef ASSIGNER_KERNELS_H
#define ASSIGNER_KERNELS_H

#include "assigner/error.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum assigner_kernels_format {
    ASSIGNER_KERNELS_LL,     // LLVM IR, as text
    ASSIGNER_KERNELS_ASM,    // assembly; PTX for NVPTX
    ASSIGNER_KERNELS_OBJ,    // a position-independent object
    ASSIGNER_KERNELS_HEADER, // declarations for C and C++
} assigner_kernels_format;

// Give `field` or `modulus`. NULL selects the default of the others.
typedef struct assigner_kernels_options {
    const char *field;   // a built-in field's name
    const char *modulus; // an odd prime of at most 4096 bits, in decimal or 0x hex
    const char *name;    // a C identifier that starts each symbol; "fp" by default
    const char *target;  // a triple; this machine's by default
    const char *cpu; // a processor's name in LLVM, or "native"; the target's baseline by default
    assigner_kernels_format format;
} assigner_kernels_options;

// The file appears whole or not at all.
assigner_status assigner_kernels_write(const assigner_kernels_options *options, const char *path,
                                       assigner_error *error);

#ifdef __cplusplus
}
#endif

#endif
