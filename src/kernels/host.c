#include "kernels/host.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __x86_64__
#include <cpuid.h>

// Not every compiler's __builtin_cpu_supports knows it.
static bool has_adx(void) {
    enum { EXTENDED_FEATURES = 7 };
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    return __get_cpuid_count(EXTENDED_FEATURES, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_ADX);
}
#endif

// __builtin_cpu_supports denies an extension whose registers the operating system does not save.
KernelVariant host_kernel_variant(void) {
#ifdef __x86_64__
    bool has_avx2 = __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    // Every part of AVX-512 that LLVM may use for Cannon Lake.
    bool has_ifma = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
                    __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                    __builtin_cpu_supports("avx512ifma");
    if (has_avx2 && !has_adx()) {
        return KERNELS_AVX2;
    }
    if (has_avx2) {
        return has_ifma ? KERNELS_IFMA : KERNELS_ADX;
    }
#endif
    return KERNELS_BASELINE;
}

const char *kernel_variant_cpu(KernelVariant variant) {
    // Broadwell was the first with ADX and Cannon Lake with IFMA, so they assume the least besides.
    static const char *const cpus[KERNEL_VARIANT_COUNT] = {NULL, "x86-64-v3", "broadwell",
                                                           "cannonlake"};
    return cpus[variant];
}
