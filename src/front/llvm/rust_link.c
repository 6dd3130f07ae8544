// Links a crate's dependencies whole, and of the standard library only what is then missing.
// Rustc's own link-time optimisation would take seconds, and come before our checks.
#include <llvm-c/Linker.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "front/llvm/origins.h"
#include "front/llvm/rlib.h"
#include "front/llvm/rust_stand_ins.h"

static const char *next_path(const char *path) {
    return path + strlen(path) + 1;
}

static bool is_defined(LLVMValueRef global) {
    return !LLVMIsDeclaration(global) && !has_prefix(value_name(global), "llvm.");
}

// They would keep another crate's circuits, and the standard library's start-up code.
static void drop_roots(LLVMModuleRef library) {
    static const char *const LISTS[] = {"llvm.used", "llvm.compiler.used"};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        LLVMValueRef list = LLVMGetNamedGlobal(library, LISTS[i]);
        if (list) {
            LLVMDeleteGlobal(list);
        }
    }
}

static bool has_no_start_up_code(Loader *loader, LLVMModuleRef module, const char *path) {
    EACH_GLOBAL(global, module) {
        const char *section = LLVMGetSection(global);
        if (section && (has_prefix(section, ".init_array") || has_prefix(section, ".ctors") ||
                        has_prefix(section, ".preinit_array"))) {
            return DIAG_FAIL(loader->diag, ASSIGNER_UNSUPPORTED, (Place){path, 0, 0},
                             "Rust code that runs before main is not supported");
        }
    }
    return true;
}

static bool link_dependency(Loader *loader, LLVMModuleRef program, const char *path) {
    Rlib archive;
    LLVMModuleRef library = NULL;
    if (!rlib_open(loader, &archive, path) || !rlib_read(loader, &archive, false, &library)) {
        return false;
    }
    if (library) {
        drop_roots(library);
    }
    return !library || (has_no_start_up_code(loader, library, path) &&
                        link_module(loader, program, library, path));
}

static void prepare_standard(LLVMModuleRef library) {
    drop_roots(library);
    EACH_FUNCTION(function, library) {
        if (is_defined(function)) {
            make_optional(function);
            tag_set(function, WHOLE_FUNCTION, TAG_PRECOMPILED, "");
        }
    }
    EACH_GLOBAL(global, library) {
        if (is_defined(global)) {
            make_optional(global);
        }
    }
    EACH_ALIAS(alias, library) {
        make_optional(alias);
    }
}

static bool supplies(const Rlib *archive, LLVMValueRef global) {
    return is_missing(global) && rlib_may_define(archive, value_name(global));
}

static bool link_standard(Loader *loader, LLVMModuleRef program, const char *path) {
    Rlib archive;
    LLVMModuleRef library = NULL;
    bool is_needed = false;
    if (!rlib_open(loader, &archive, path)) {
        return false;
    }
    EACH_FUNCTION(function, program) {
        is_needed = is_needed || supplies(&archive, function);
    }
    EACH_GLOBAL(global, program) {
        is_needed = is_needed || supplies(&archive, global);
    }
    if (is_needed && !rlib_read(loader, &archive, true, &library)) {
        return false;
    }
    if (library) {
        rust_define_stand_ins(loader, program, library);
        prepare_standard(library);
    }
    return !library || link_module(loader, program, library, path);
}

static void hide(LLVMValueRef global, bool is_final) {
    const char *name = value_name(global);
    // Until the end the standard library may ask for a stand-in, or the program's own allocator.
    bool is_awaited = has_prefix(name, STAND_IN_PREFIX) || strstr(name, "__rust_");
    if (is_defined(global) &&
        (is_awaited ? is_final : is_mangled_by_rust(name) || strcmp(name, "main") == 0)) {
        LLVMSetLinkage(global, LLVMInternalLinkage);
    }
}

// What has a plain name stays, for C to call.
static void drop_unused(LLVMModuleRef program, bool is_final) {
    EACH_FUNCTION(function, program) {
        hide(function, is_final);
    }
    EACH_GLOBAL(global, program) {
        hide(global, is_final);
    }
    EACH_ALIAS(alias, program) {
        hide(alias, is_final);
    }
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMConsumeError(LLVMRunPasses(program, "globaldce", NULL, options));
    LLVMDisposePassBuilderOptions(options);
}

bool rust_link(Loader *loader, LLVMModuleRef module, const IrSource *source) {
    const char *path = source->crates;
    bool ok = has_no_start_up_code(loader, module, source->path);
    for (; ok && *path; path = next_path(path)) {
        ok = link_dependency(loader, module, path);
    }
    if (!ok) {
        return false;
    }
    drop_unused(module, false);
    rust_define_stand_ins(loader, module, module);
    for (path = next_path(path); ok && *path; path = next_path(path)) {
        ok = link_standard(loader, module, path);
    }
    if (ok) {
        rust_demote_library_panics(loader, module);
        drop_unused(module, true);
        rust_tidy(loader, module);
        origins_name_file(module, source->path);
    }
    return ok;
}
