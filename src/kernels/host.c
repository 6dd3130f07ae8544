#include "kernels/host.h"

#include <stdbool.h>
#include <stddef.h>

// __builtin_cpu_supports denies an extension whose registers the operating system does not save.
KernelVariant host_kernel_variant(void) {
#if defined(__x86_64__)
    bool has_avx2 = __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    // Every part of AVX-512 that LLVM may use for Cannon Lake.
    bool has_ifma = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
                    __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                    __builtin_cpu_supports("avx512ifma");
    if (has_avx2) {
        return has_ifma ? KERNELS_IFMA : KERNELS_AVX2;
    }
#endif
    return KERNELS_BASELINE;
}

const char *kernel_variant_cpu(KernelVariant variant) {
    // Cannon Lake was the first with IFMA, so it assumes the least besides.
    static const char *const cpus[KERNEL_VARIANT_COUNT] = {NULL, "x86-64-v3", "cannonlake"};
    return cpus[variant];
}
