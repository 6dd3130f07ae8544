// Optimises as clang would. Clang itself cannot: the marks and our checks must go in first.
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "front/llvm/harden.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"

enum { MOST_ROUNDS = 2 };

static LLVMTargetMachineRef native_machine(void) {
    static const char triple[] = "x86_64-pc-linux-gnu";
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMTargetRef target = NULL;
    if (LLVMGetTargetFromTriple(triple, &target, NULL)) {
        return NULL;
    }
    return LLVMCreateTargetMachine(target, triple, "x86-64", "", LLVMCodeGenLevelDefault,
                                   LLVMRelocPIC, LLVMCodeModelDefault);
}

// Under a budget, what matters is that variables are in registers. The usual pipelines also copy
// code, which takes more pools, and widen counters, which takes more bits.
#define TIDY "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg"
static const char BUDGET_PIPELINE[] =
    "function(lower-expect," TIDY "),globalopt,cgscc(inline,function-attrs,function(" TIDY
    ",adce)),globaldce,function(loop(loop-rotate),instcombine<no-verify-fixpoint>,simplifycfg)";

// Rustc writes so many small functions that the whole pipeline is too slow to repeat.
static const char INLINING_PIPELINE[] = "function(lower-expect,sroa,simplifycfg),cgscc(inline,"
                                        "function(sroa,early-cse,simplifycfg)),globaldce";

static bool is_defined(const Loader *loader, LLVMModuleRef *modules, const char *name) {
    for (size_t i = 0; i < loader->job->source_count; i++) {
        LLVMValueRef function = LLVMGetNamedFunction(modules[i], name);
        if ((function && !LLVMIsDeclaration(function) &&
             LLVMGetLinkage(function) != LLVMInternalLinkage) ||
            LLVMGetNamedGlobalAlias(modules[i], name, strlen(name))) {
            return true;
        }
    }
    return false;
}

void protect_own_functions(const Loader *loader, LLVMModuleRef *modules) {
    for (size_t i = 0; i < loader->job->source_count; i++) {
        if (!loader->job->sources[i].optimization) {
            continue;
        }
        EACH_FUNCTION(function, modules[i]) {
            const char *name = value_name(function);
            if (*name && *name != '_' && is_defined(loader, modules, name)) {
                attribute_add(function, WHOLE_FUNCTION, "nobuiltin", 0);
            }
        }
    }
}

static bool run_pipelines(Loader *loader, LLVMModuleRef module, const IrSource *source,
                          const char *pipeline) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    // Unrolling only makes a circuit larger, and would change what --max-iterations counts. The
    // default pipelines ignore the options for vectorising, so src/front/source turns that off.
    LLVMPassBuilderOptionsSetLoopInterleaving(options, false);
    LLVMPassBuilderOptionsSetLoopUnrolling(options, false);
    const char *repeated = source->crates ? INLINING_PIPELINE : pipeline;

    LLVMTargetMachineRef machine = native_machine();
    LLVMErrorRef error = LLVMRunPasses(module, repeated, machine, options);
    // A variable that held another's address frees that one for the next round.
    for (unsigned round = 0; !error && round < MOST_ROUNDS && release_scopes(loader, module);
         round++) {
        error = LLVMRunPasses(module, repeated, machine, options);
    }
    if (!error && repeated != pipeline) {
        error = LLVMRunPasses(module, pipeline, machine, options);
    }
    return !error || DIAG_FAIL(loader->diag, ASSIGNER_INTERNAL, ((Place){source->path, 0, 0}),
                               "cannot optimise: %s", LLVMGetErrorMessage(error));
}

// LLVM moves no load out of its branch in code that is meant for AddressSanitizer.
static void forbid_early_loads(LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function)) {
            attribute_add(function, WHOLE_FUNCTION, "sanitize_address", 0);
        }
    }
}

bool optimize_module(Loader *loader, LLVMModuleRef *module, const IrSource *source) {
    static const char *const pipelines[] = {"default<O0>", "default<O1>", "default<O2>",
                                            "default<O3>"};
    unsigned level = source->optimization;
    if (level >= COUNT_OF(pipelines)) {
        return DIAG_FAIL(loader->diag, ASSIGNER_BAD_INPUT, ((Place){source->path, 0, 0}),
                         "the optimisation level must be 0 to 3");
    }
    // Text may hold fields, which LLVM would take for integers.
    if (!level || !is_bitcode(source)) {
        return true;
    }
    if (!prover_fences_add(loader, *module)) {
        return false;
    }
    hide_math(loader, *module);
    // Safe Rust checks its own indices.
    if (!source->crates) {
        steps_hide(loader, *module);
    }
    origins_untag(*module);
    const char *pipeline = source->is_for_budget ? BUDGET_PIPELINE : pipelines[level];
    // To LLVM a variable can always be read, so it may load one that has ended on a path that would
    // not, which then fails. Rust's references never point to such a variable.
    bool has_ends = !source->crates && LLVMGetNamedFunction(*module, SCOPE_END);
    LLVMModuleRef spare = has_ends ? LLVMCloneModule(*module) : NULL;
    bool done = run_pipelines(loader, *module, source, pipeline);
    if (done && spare && loads_after_scope(loader, *module)) {
        *module = spare;
        forbid_early_loads(spare);
        done = run_pipelines(loader, spare, source, pipeline);
    } else if (spare) {
        LLVMDisposeModule(spare);
    }
    steps_show(*module);
    prover_fences_remove(*module);
    origins_name_file(*module, source->path);
    return done;
}
