// The sets of instructions that the assigner's own kernels use, and which of them can run here.
#ifndef ASSIGNER_KERNELS_HOST_H
#define ASSIGNER_KERNELS_HOST_H

// A processor that runs one of these runs those before it. All but the first are x86-64's.
typedef enum {
    KERNELS_BASELINE,
    KERNELS_AVX2,
    KERNELS_ADX,
    KERNELS_IFMA,
    KERNEL_VARIANT_COUNT
} KernelVariant;

// The last that this processor and its operating system support.
KernelVariant host_kernel_variant(void);

// The processor to compile a variant for; NULL for the baseline. CMakeLists.txt names the same.
const char *kernel_variant_cpu(KernelVariant variant);

#endif
