// Links the user's files, then the parts of the run-time library that they need.
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>

#include "ir/llvm/origins.h"
#include "ir/llvm/passes.h"

static bool link_module(Loader *loader, LLVMModuleRef module, const char *path) {
    return !LLVMLinkModules2(loader->module, module) ||
           DIAG_FAIL(loader->diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0}, "cannot link: %s",
                     text_string(&loader->llvm_error));
}

bool link_sources(Loader *loader, LLVMModuleRef *modules) {
    const IrJob *job = loader->job;
    loader->module = modules[0];
    for (size_t i = 1; i < job->source_count; i++) {
        const char *path = job->sources[i].path;
        const char *ours = LLVMGetDataLayoutStr(loader->module);
        const char *theirs = LLVMGetDataLayoutStr(modules[i]);
        job->blame(i);
        if (*ours && *theirs && strcmp(ours, theirs) != 0) {
            return DIAG_FAIL(
                loader->diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0},
                "cannot link: its data layout is \"%s\", but earlier files have \"%s\"", theirs,
                ours);
        }
        if (!link_module(loader, modules[i], path)) {
            return false;
        }
    }
    job->blame(0);
    if (!*LLVMGetDataLayoutStr(loader->module)) {
        LLVMSetDataLayout(loader->module, NATIVE_LAYOUT);
    }
    return true;
}

static bool is_missing(LLVMValueRef global) {
    return LLVMIsDeclaration(global) && LLVMGetFirstUse(global) &&
           !has_prefix(value_name(global), "llvm.");
}

// Whether the program lacks something: anything, or with a `runtime`, something defined there.
static bool lacks_anything(LLVMModuleRef program, LLVMModuleRef runtime) {
    EACH_FUNCTION(function, program) {
        const char *name = value_name(function);
        if (is_missing(function) && (!runtime || LLVMGetNamedFunction(runtime, name) ||
                                     LLVMGetNamedGlobalAlias(runtime, name, strlen(name)))) {
            return true;
        }
    }
    EACH_GLOBAL(global, program) {
        if (is_missing(global) && (!runtime || LLVMGetNamedGlobal(runtime, value_name(global)))) {
            return true;
        }
    }
    return false;
}

// The linker takes a linkonce definition only if it is referred to and not yet defined.
static void make_optional(LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    if (linkage == LLVMExternalLinkage || linkage == LLVMWeakAnyLinkage ||
        linkage == LLVMWeakODRLinkage) {
        LLVMSetLinkage(global, LLVMLinkOnceAnyLinkage);
    }
}

static void prepare_definition(LLVMValueRef global) {
    if (!LLVMIsDeclaration(global) && !has_prefix(value_name(global), "llvm.")) {
        make_optional(global);
        LLVMSetSection(global, RUNTIME_SECTION);
    }
}

static void prepare_runtime(Loader *loader, LLVMModuleRef runtime, bool has_linked) {
    EACH_FUNCTION(function, runtime) {
        prepare_definition(function);
    }
    EACH_GLOBAL(global, runtime) {
        prepare_definition(global);
    }
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(runtime); alias;
         alias = LLVMGetNextGlobalAlias(alias)) {
        make_optional(alias);
    }
    LLVMValueRef constructors = LLVMGetNamedGlobal(runtime, "llvm.global_ctors");
    if (constructors && has_linked) {
        LLVMDeleteGlobal(constructors);
    }
    origins_name_file(runtime, "runtime");
    LLVMSetTarget(runtime, LLVMGetTarget(loader->module));
}

bool link_runtime(Loader *loader, bool *has_linked) {
    const char *path = loader->job->runtime_path;
    if (!path || !lacks_anything(loader->module, NULL)) {
        return true;
    }
    LLVMMemoryBufferRef buffer = NULL;
    LLVMModuleRef runtime = NULL;
    char *message = NULL;
    // Reading is lazy: only the bodies that get linked are parsed.
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message) ||
        LLVMGetBitcodeModuleInContext2(loader->context, buffer, &runtime)) {
        return DIAG_FAIL(loader->diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0},
                         "cannot read the run-time library (%s); build it again",
                         message ? message : text_string(&loader->llvm_error));
    }
    if (!lacks_anything(loader->module, runtime)) {
        return true;
    }
    prepare_runtime(loader, runtime, *has_linked);
    *has_linked = true;
    return link_module(loader, runtime, path);
}
