// Asks the run-time library for what catching takes, and then rewrites the program. See unwind.h.
#include "front/llvm/unwind.h"

#define REQUESTS "assigner.unwinding.requests"

// Of guest/cxx/unwind.cpp.
static const char *const BOOKKEEPING[] = {
    "__assigner_exception_new",           "__assigner_exception_free",
    "__assigner_exception_pointer",       "__assigner_exception_set_pointer",
    "__assigner_exception_throw",         "__assigner_exception_match",
    "__assigner_exception_matched",       "__assigner_exception_innermost",
    "__assigner_exception_set_innermost", "__assigner_exception_rethrow",
    "__assigner_exception_release"};

static LLVMValueRef declare(const Loader *loader, const char *name) {
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(loader->context), NULL, 0, false);
    LLVMValueRef function = LLVMGetNamedFunction(loader->module, name);
    return function ? function : LLVMAddFunction(loader->module, name, type);
}

static bool may_have_catchable_form(LLVMValueRef function) {
    const char *name = value_name(function);
    return (LLVMIsDeclaration(function) || is_in_section(function, RUNTIME_SECTION)) &&
           ((has_prefix(name, "_ZSt") && strstr(name, "__throw_")) || has_prefix(name, "_Zn") ||
            has_prefix(name, "__cxa_bad_") || has_prefix(name, "__cxa_throw_"));
}

bool request_unwinding(Loader *loader) {
    if (!has_handler(loader)) {
        return false;
    }
    Values wanted = {0};
    for (size_t i = 0; i < COUNT_OF(BOOKKEEPING); i++) {
        loader_require(loader, VEC_PUSH(&wanted, declare(loader, BOOKKEEPING[i])));
    }
    // The catchable `new` calls this one.
    declare(loader, "_ZSt17__throw_bad_allocv");
    EACH_FUNCTION(function, loader->module) {
        if (may_have_catchable_form(function)) {
            const char *name = keep_format(loader, CATCHABLE_PREFIX "%s", value_name(function));
            loader_require(loader, VEC_PUSH(&wanted, declare(loader, name)));
        }
    }
    // The linker is called only for what has a use.
    LLVMValueRef list = LLVMConstArray2(LLVMTypeOf(wanted.items[0]), wanted.items, wanted.count);
    LLVMSetInitializer(LLVMAddGlobal(loader->module, LLVMTypeOf(list), REQUESTS), list);
    VEC_FREE(&wanted);
    return true;
}

static bool declare_jump_helpers(Loader *loader) {
    if (LLVMGetNamedFunction(loader->module, STRAY_JUMP) ||
        LLVMGetNamedFunction(loader->module, IS_ADDRESS)) {
        return DIAG_FAIL(loader->diag, ASSIGNER_BAD_INPUT,
                         (Place){loader->job->sources[0].path, 0, 0},
                         "the names '" STRAY_JUMP "' and '" IS_ADDRESS "' are reserved");
    }
    LLVMTypeRef pointer = LLVMPointerTypeInContext(loader->context, 0);
    LLVMTypeRef type = LLVMFunctionType(LLVMInt32TypeInContext(loader->context),
                                        (LLVMTypeRef[]){pointer, pointer}, 2, false);
    LLVMAddFunction(loader->module, IS_ADDRESS, type);
    declare(loader, STRAY_JUMP);
    return true;
}

bool lower_unwinding(Loader *loader) {
    LLVMValueRef requests = LLVMGetNamedGlobal(loader->module, REQUESTS);
    if (requests) {
        LLVMDeleteGlobal(requests);
    } else if (!has_setjmp(loader->module)) {
        return true;
    }
    for (size_t i = 0; requests && i < COUNT_OF(BOOKKEEPING); i++) {
        LLVMValueRef function = LLVMGetNamedFunction(loader->module, BOOKKEEPING[i]);
        if (!function || !is_in_section(function, RUNTIME_SECTION)) {
            return DIAG_FAIL(
                loader->diag, ASSIGNER_UNSUPPORTED, (Place){loader->job->sources[0].path, 0, 0},
                "catching exceptions needs '%s' from the run-time library", BOOKKEEPING[i]);
        }
    }
    if (has_setjmp(loader->module) && !declare_jump_helpers(loader)) {
        return false;
    }
    Unwinder *unwinder = SCRATCH(loader, Unwinder, 1);
    unwinder->loader = loader;
    if (!unwinder_analyse(unwinder)) {
        return false;
    }
    unwinder_rewrite(unwinder);
    return true;
}
