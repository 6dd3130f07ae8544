// Links the user's files, then the parts of the run-time library that they need.
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <stdlib.h>

#include "front/llvm/origins.h"
#include "front/llvm/passes.h"
#include "front/llvm/runtime_names.h"

bool link_module(Loader *loader, LLVMModuleRef program, LLVMModuleRef module, const char *path) {
    return !LLVMLinkModules2(program, module) ||
           DIAG_FAIL(loader->diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0}, "cannot link: %s",
                     text_string(&loader->llvm_error));
}

static LLVMValueRef main_of(LLVMModuleRef module) {
    LLVMValueRef function = LLVMGetNamedFunction(module, "main");
    return function && !LLVMIsDeclaration(function) ? function : NULL;
}

// A build's tools and tests have one each.
static void set_rival_mains_aside(const IrJob *job, LLVMModuleRef *modules) {
    static const char ASIDE[] = "main.aside";
    size_t count = 0;
    for (size_t i = 0; i < job->source_count; i++) {
        count += main_of(modules[i]) != NULL;
    }
    for (size_t i = 0; count > 1 && i < job->source_count; i++) {
        LLVMValueRef function = job->sources[i].may_lose_main ? main_of(modules[i]) : NULL;
        if (function && !tag_get(function, WHOLE_FUNCTION, TAG_CIRCUIT)) {
            LLVMSetValueName2(function, ASIDE, strlen(ASIDE));
            LLVMSetLinkage(function, LLVMInternalLinkage);
        }
    }
}

bool link_sources(Loader *loader, LLVMModuleRef *modules) {
    const IrJob *job = loader->job;
    set_rival_mains_aside(job, modules);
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
        if (!link_module(loader, loader->module, modules[i], path)) {
            return false;
        }
    }
    job->blame(0);
    if (!*LLVMGetDataLayoutStr(loader->module)) {
        LLVMSetDataLayout(loader->module, NATIVE_LAYOUT);
    }
    return true;
}

bool is_missing(LLVMValueRef global) {
    return LLVMIsDeclaration(global) && LLVMGetFirstUse(global) &&
           !has_prefix(value_name(global), "llvm.");
}

static int compare_names(const void *name, const void *entry) {
    return strcmp(name, *(const char *const *)entry);
}

static bool runtime_defines(const char *name) {
    return bsearch(name, RUNTIME_NAMES, RUNTIME_NAME_COUNT, sizeof *RUNTIME_NAMES, compare_names);
}

static bool needs_runtime(LLVMModuleRef program) {
    EACH_FUNCTION(function, program) {
        if (is_missing(function) && runtime_defines(value_name(function))) {
            return true;
        }
    }
    EACH_GLOBAL(global, program) {
        if (is_missing(global) && runtime_defines(value_name(global))) {
            return true;
        }
    }
    return false;
}

void make_optional(LLVMValueRef global) {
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
    EACH_ALIAS(alias, runtime) {
        make_optional(alias);
    }
    LLVMValueRef constructors = LLVMGetNamedGlobal(runtime, "llvm.global_ctors");
    if (constructors && has_linked) {
        LLVMDeleteGlobal(constructors);
    }
    origins_name_file(runtime, "runtime");
    LLVMSetTarget(runtime, LLVMGetTarget(loader->module));
}

// The name of the run-time library's version of a new or delete, from guest/cxx/new.cpp.
static const char *default_name(Loader *loader, LLVMValueRef function) {
    const char *name = value_name(function);
    bool is_operator = has_prefix(name, "_Znw") || has_prefix(name, "_Zna") ||
                       has_prefix(name, "_Zdl") || has_prefix(name, "_Zda");
    return is_operator ? keep_format(loader, "default.%s", name) : NULL;
}

static bool replaces_allocation(Loader *loader) {
    EACH_FUNCTION(function, loader->module) {
        if (LLVMIsDeclaration(function) || LLVMGetLinkage(function) == LLVMInternalLinkage) {
            continue;
        }
        const char *name = value_name(function);
        const char *fallback = default_name(loader, function);
        if (strcmp(name, "malloc") == 0 || strcmp(name, "aligned_alloc") == 0 ||
            strcmp(name, "free") == 0 || (fallback && runtime_defines(fallback))) {
            return true;
        }
    }
    return false;
}

// The built-in new and delete would go around the program's own.
static void refer_to_defaults(Loader *loader) {
    EACH_FUNCTION(function, loader->module) {
        const char *name = is_missing(function) ? default_name(loader, function) : NULL;
        LLVMValueRef linked = name ? LLVMGetNamedFunction(loader->module, name) : NULL;
        if (linked) {
            LLVMReplaceAllUsesWith(function, linked);
        } else if (name && runtime_defines(name)) {
            LLVMSetValueName2(function, name, strlen(name));
        }
    }
}

static bool agrees_on_wchar(LLVMModuleRef program, LLVMModuleRef runtime) {
    static const char FLAG[] = "wchar_size";
    LLVMMetadataRef size = LLVMGetModuleFlag(program, FLAG, strlen(FLAG));
    return !size || size == LLVMGetModuleFlag(runtime, FLAG, strlen(FLAG));
}

// `may_lack_more` says whether what was linked may call a new or delete that is still missing.
static bool link_once(Loader *loader, bool *has_linked, bool *may_lack_more) {
    *may_lack_more = false;
    const char *path = loader->job->runtime_path;
    bool replaces = path && replaces_allocation(loader);
    if (replaces) {
        refer_to_defaults(loader);
    }
    if (!path || !needs_runtime(loader->module)) {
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
    if (!agrees_on_wchar(loader->module, runtime)) {
        return DIAG_FAIL(loader->diag, ASSIGNER_UNSUPPORTED,
                         (Place){loader->job->sources[0].path, 0, 0},
                         "the run-time library has another size of wchar_t; compile with "
                         "--target=x86_64-pc-linux-gnu");
    }
    *may_lack_more = replaces;
    prepare_runtime(loader, runtime, *has_linked);
    *has_linked = true;
    return link_module(loader, loader->module, runtime, path);
}

// No instruction calls these: under a budget the interpreter does, in place of an intrinsic.
void link_request_pooled(Loader *loader) {
    LLVMTypeRef pointer = LLVMPointerTypeInContext(loader->context, 0);
    LLVMTypeRef size = LLVMInt64TypeInContext(loader->context);
    LLVMTypeRef move[] = {pointer, pointer, size};
    LLVMTypeRef fill[] = {pointer, LLVMInt32TypeInContext(loader->context), size};
    LLVMValueRef functions[] = {LLVMAddFunction(loader->module, "__assigner_pooled_memmove",
                                                LLVMFunctionType(pointer, move, 3, false)),
                                LLVMAddFunction(loader->module, "__assigner_pooled_memset",
                                                LLVMFunctionType(pointer, fill, 3, false)),
                                LLVMAddFunction(loader->module, "__assigner_pooled_realloc",
                                                LLVMFunctionType(pointer, move + 1, 2, false))};
    LLVMValueRef list = LLVMConstArray2(pointer, functions, COUNT_OF(functions));
    LLVMValueRef global = LLVMAddGlobal(loader->module, LLVMTypeOf(list), "__assigner_pooled");
    LLVMSetInitializer(global, list);
    LLVMSetGlobalConstant(global, true);
}

bool link_runtime(Loader *loader, bool *has_linked) {
    // A sized delete[] calls delete[], which calls delete; library code may come before them.
    enum { LONGEST_CHAIN = 6 };
    bool done = true;
    bool goes_on = true;
    for (int round = 0; done && goes_on && round < LONGEST_CHAIN; round++) {
        done = link_once(loader, has_linked, &goes_on);
    }
    return done;
}
