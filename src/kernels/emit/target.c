#include "kernels/emit/target.h"

#include <llvm-c/Core.h>
#include <string.h>

#include "support/text.h"
#include "support/vec.h"

typedef struct {
    const char *name;
    Architecture architecture;
    unsigned word_bits;
    const char *usual_triple;
    const char *baseline;
    const char *features;
    // LLVM aborts on some pairs of architecture and system, so only these are let through.
    const char *systems;
} Family;

static const Family families[] = {
    {"x86_64", ARCH_X86, 64, "x86_64-linux-gnu", "x86-64", "",
     "linux darwin macos macosx windows freebsd netbsd openbsd none unknown "},
    {"aarch64", ARCH_AARCH64, 64, "aarch64-linux-gnu", "generic", "+neon",
     "linux darwin macos macosx ios windows freebsd netbsd openbsd none unknown "},
    {"arm64", ARCH_AARCH64, 64, "arm64-apple-darwin", "generic", "+neon",
     "linux darwin macos macosx ios "},
    {"riscv64", ARCH_RISCV, 64, "riscv64-linux-gnu", "generic-rv64", "+m,+a,+f,+d,+c",
     "linux freebsd netbsd openbsd none unknown "},
    {"wasm32", ARCH_WASM, 32, "wasm32-unknown-unknown", "generic", "",
     "unknown wasi wasip emscripten "},
    {"amdgcn", ARCH_AMDGPU, 32, "amdgcn-amd-amdhsa", "gfx90a", "", "amdhsa "},
    {"nvptx64", ARCH_NVPTX, 64, "nvptx64-nvidia-cuda", "sm_75", "", "cuda "},
};

static const Family *find_family(const char *triple) {
    size_t length = strcspn(triple, "-");
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (strlen(families[i].name) == length && strncmp(families[i].name, triple, length) == 0) {
            return &families[i];
        }
    }
    return NULL;
}

// Whether the text is one of the words, followed by at most a version.
static bool is_listed(const char *text, size_t length, const char *words) {
    while (*words) {
        size_t word = strcspn(words, " ");
        if (strncmp(text, words, word) == 0 &&
            word + strspn(text + word, ".0123456789") == length) {
            return true;
        }
        words += word + 1;
    }
    return false;
}

// A normalized triple reads ARCHITECTURE-VENDOR[-SYSTEM[-ENVIRONMENT]].
static bool system_is_supported(const Family *family, const char *triple) {
    const char *vendor = strchr(triple, '-');
    const char *system = vendor ? strchr(vendor + 1, '-') : NULL;
    system = system ? system + 1 : "unknown";
    const char *environment = strchr(system, '-');
    const char *environments =
        family->architecture <= ARCH_RISCV ? "gnu musl android elf unknown " : "unknown ";
    if (strstr(system, "windows")) {
        environments = "gnu msvc ";
    }
    return is_listed(system, strcspn(system, "-"), family->systems) &&
           (!environment || is_listed(environment + 1, strlen(environment + 1), environments));
}

static const Family *choose_triple(Target *target, const char *triple, Diag *diag) {
    target->triple = triple ? LLVMNormalizeTargetTriple(triple) : LLVMGetDefaultTargetTriple();
    const Family *family = find_family(target->triple);
    if (!family) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                    "unsupported target '%.80s'; give a triple for x86_64, aarch64, riscv64, "
                    "wasm32, amdgcn or nvptx64",
                    triple ? triple : target->triple);
        return NULL;
    }
    if (!strchr(target->triple, '-')) {
        LLVMDisposeMessage(target->triple);
        target->triple = LLVMNormalizeTargetTriple(family->usual_triple);
    }
    if (!system_is_supported(family, target->triple)) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                    "unsupported system in the target '%.80s'; try %s", target->triple,
                    family->usual_triple);
        return NULL;
    }
    return family;
}

static Vectors host_vectors(const Target *target) {
    if (target->architecture != ARCH_X86) {
        const CpuGroup *group = cpu_find(target->architecture, target->cpu);
        return group ? group->vectors : VECTORS_NONE;
    }
    const char *features = target->features;
    if (!strstr(features, "+avx2") || !strstr(features, "+bmi2")) {
        return VECTORS_NONE;
    }
    if (!strstr(features, "+avx512vl")) {
        return VECTORS_AVX2;
    }
    return strstr(features, "+avx512ifma") ? VECTORS_IFMA : VECTORS_AVX512;
}

static bool choose_native_cpu(Target *target, const Family *family, Diag *diag) {
    char *host_triple = LLVMGetDefaultTargetTriple();
    const Family *host = find_family(host_triple);
    LLVMDisposeMessage(host_triple);
    if (!host || host->architecture != family->architecture) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "this machine is no %s, so its processor cannot be 'native'; name one",
                         family->name);
    }
    target->cpu = LLVMGetHostCPUName();
    target->features = LLVMGetHostCPUFeatures();
    target->vectors = host_vectors(target);
    target->has_adx = target_has_mulx(target) && strstr(target->features, "+adx");
    return true;
}

static bool choose_named_cpu(Target *target, const Family *family, const char *cpu, Diag *diag) {
    const CpuGroup *group = cpu_find(family->architecture, cpu);
    if (!group) {
        Text known = {0};
        for (size_t i = 0; cpu_group(i); i++) {
            if (cpu_group(i)->architecture == family->architecture) {
                text_printf(&known, " %.*s", (int)strlen(cpu_group(i)->names) - 1,
                            cpu_group(i)->names);
            }
        }
        diag_report(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                    "unknown processor '%.80s' for %s; choose one of:%s", cpu, family->name,
                    text_string(&known));
        text_free(&known);
        return false;
    }
    target->cpu = LLVMCreateMessage(cpu);
    target->features = LLVMCreateMessage(family->features);
    target->vectors = group->vectors;
    target->has_adx = group->has_adx;
    return true;
}

static bool create_machine(Target *target, Diag *diag) {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllAsmPrinters();
    LLVMInitializeAllAsmParsers();
    LLVMTargetRef backend = NULL;
    if (LLVMGetTargetFromTriple(target->triple, &backend, NULL)) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "this LLVM was built without '%s'",
                         target->triple);
    }
    LLVMTargetMachineOptionsRef options = LLVMCreateTargetMachineOptions();
    LLVMTargetMachineOptionsSetCPU(options, target->cpu);
    LLVMTargetMachineOptionsSetFeatures(options, target->features);
    LLVMTargetMachineOptionsSetRelocMode(options, LLVMRelocPIC);
    if (target->architecture == ARCH_RISCV) {
        LLVMTargetMachineOptionsSetABI(options, "lp64d");
    }
    target->machine = LLVMCreateTargetMachineWithOptions(backend, target->triple, options);
    LLVMDisposeTargetMachineOptions(options);
    return true;
}

bool target_open(Target *target, const char *triple, const char *cpu, Diag *diag) {
    const Family *family = choose_triple(target, triple, diag);
    if (!family) {
        return false;
    }
    target->architecture = family->architecture;
    target->word_bits = family->word_bits;
    if (!cpu || strcmp(cpu, "generic") == 0) {
        cpu = family->baseline;
    }
    bool chosen = strcmp(cpu, "native") == 0 ? choose_native_cpu(target, family, diag)
                                             : choose_named_cpu(target, family, cpu, diag);
    return chosen && create_machine(target, diag);
}

void target_close(Target *target) {
    if (target->machine) {
        LLVMDisposeTargetMachine(target->machine);
    }
    LLVMDisposeMessage(target->triple);
    LLVMDisposeMessage(target->cpu);
    LLVMDisposeMessage(target->features);
}
