#include "kernels/emit/cpus.h"

#include <string.h>

#include "support/vec.h"

static const CpuGroup groups[] = {
    {ARCH_X86, VECTORS_NONE,
     "x86-64 x86-64-v2 core2 penryn nehalem westmere sandybridge ivybridge silvermont goldmont "
     "goldmont-plus tremont k8 amdfam10 btver1 btver2 bdver1 bdver2 bdver3 ",
     false},
    {ARCH_X86, VECTORS_AVX2, "x86-64-v3 haswell bdver4 ", false},
    {ARCH_X86, VECTORS_AVX2,
     "broadwell skylake alderlake raptorlake meteorlake arrowlake lunarlake "
     "pantherlake gracemont sierraforest grandridge clearwaterforest znver1 znver2 znver3 ",
     true},
    {ARCH_X86, VECTORS_AVX512, "x86-64-v4 ", false},
    {ARCH_X86, VECTORS_AVX512, "skylake-avx512 cascadelake cooperlake ", true},
    {ARCH_X86, VECTORS_IFMA,
     "cannonlake icelake-client icelake-server tigerlake rocketlake sapphirerapids emeraldrapids "
     "graniterapids znver4 znver5 ",
     true},
    // NEON beats the scalar code only beside these cores' slow 64-bit multiplier.
    {ARCH_AARCH64, VECTORS_NEON, "cortex-a76 cortex-a77 neoverse-n1 ", false},
    {ARCH_AARCH64, VECTORS_NONE,
     "generic a64fx ampere1 ampere1a ampere1b apple-a12 apple-a13 apple-a14 apple-a15 apple-a16 "
     "apple-a17 apple-m1 apple-m2 apple-m3 apple-m4 carmel cortex-a35 cortex-a53 cortex-a55 "
     "cortex-a57 cortex-a72 cortex-a73 cortex-a75 cortex-a78 cortex-a510 cortex-a520 cortex-a710 "
     "cortex-a715 cortex-a720 cortex-a725 cortex-x1 cortex-x2 cortex-x3 cortex-x4 cortex-x925 "
     "grace neoverse-e1 neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2 neoverse-v3 oryon-1 "
     "thunderx2t99 tsv110 ",
     false},
    {ARCH_RISCV, VECTORS_NONE,
     "generic-rv64 rocket-rv64 sifive-p450 sifive-p670 sifive-s76 sifive-u54 sifive-u74 "
     "sifive-x280 spacemit-x60 veyron-v1 xiangshan-nanhu ",
     false},
    {ARCH_WASM, VECTORS_NONE, "generic mvp bleeding-edge ", false},
    {ARCH_AMDGPU, VECTORS_NONE,
     "gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90a gfx90c gfx942 gfx1010 "
     "gfx1011 gfx1012 gfx1013 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx1100 "
     "gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1200 gfx1201 ",
     false},
    {ARCH_NVPTX, VECTORS_NONE,
     "sm_50 sm_52 sm_53 sm_60 sm_61 sm_62 sm_70 sm_72 sm_75 sm_80 sm_86 sm_87 sm_89 sm_90 sm_90a ",
     false},
};

const CpuGroup *cpu_group(size_t index) {
    return index < COUNT_OF(groups) ? &groups[index] : NULL;
}

const CpuGroup *cpu_find(Architecture architecture, const char *name) {
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *next = groups[i].architecture == architecture ? groups[i].names : "";
        while (*next) {
            size_t length = strcspn(next, " ");
            if (strlen(name) == length && strncmp(name, next, length) == 0) {
                return &groups[i];
            }
            next += length + 1;
        }
    }
    return NULL;
}
