#include "front/llvm/rust_stand_ins.h"

#include <llvm-c/DebugInfo.h>

#include "front/llvm/demangle.h"
#include "front/llvm/origins.h"

static bool never_returns(LLVMValueRef function) {
    return builtin_attribute(function, WHOLE_FUNCTION, "noreturn") != NULL;
}

// A stand-in takes the first parameters of its original, which another release may have changed.
static bool fits(LLVMValueRef stand_in, LLVMValueRef original) {
    LLVMTypeRef ours = LLVMGlobalGetValueType(stand_in);
    LLVMTypeRef theirs = LLVMGlobalGetValueType(original);
    bool is_alike = LLVMGetReturnType(ours) == LLVMGetReturnType(theirs) &&
                    LLVMCountParamTypes(ours) <= LLVMCountParamTypes(theirs);
    for (unsigned i = 0; is_alike && i < LLVMCountParamTypes(ours); i++) {
        is_alike = LLVMTypeOf(LLVMGetParam(stand_in, i)) == LLVMTypeOf(LLVMGetParam(original, i));
    }
    return is_alike;
}

static LLVMValueRef find_stand_in(Loader *loader, LLVMModuleRef program, const char *prefix,
                                  LLVMValueRef original) {
    Text name = {0};
    text_printf(&name, "%s", prefix);
    bool has_path = demangle_append(loader, &name, value_name(original));
    // Every instance of a generic function has the same stand-in.
    const char *arguments = has_suffix(name.items, ">") ? strstr(name.items, "::<") : NULL;
    size_t length = arguments ? (size_t)(arguments - name.items) : name.count;
    LLVMValueRef stand_in =
        has_path ? LLVMGetNamedFunctionWithLength(program, name.items, length) : NULL;
    text_free(&name);
    return stand_in && fits(stand_in, original) ? stand_in : NULL;
}

// A new function has none of the promises that the original's declaration makes.
static LLVMValueRef define(Loader *loader, LLVMModuleRef program, const char *name,
                           LLVMValueRef original, LLVMValueRef stand_in) {
    LLVMValueRef function = LLVMAddFunction(program, "", LLVMGlobalGetValueType(original));
    LLVMValueRef *arguments = SCRATCH(loader, LLVMValueRef, LLVMCountParams(function) + 1);
    LLVMGetParams(function, arguments);
    LLVMSetFunctionCallConv(function, LLVMGetFunctionCallConv(original));
    LLVMSetSection(function, RUNTIME_SECTION);
    LLVMPositionBuilderAtEnd(loader->builder,
                             LLVMAppendBasicBlockInContext(loader->context, function, ""));
    LLVMSetCurrentDebugLocation2(loader->builder, NULL);
    LLVMTypeRef type = LLVMGlobalGetValueType(stand_in);
    LLVMValueRef result =
        LLVMBuildCall2(loader->builder, type, stand_in, arguments, LLVMCountParams(stand_in), "");
    if (never_returns(stand_in)) {
        // Each call keeps its own line and message.
        attribute_add(function, WHOLE_FUNCTION, "nomerge", 0);
        attribute_add(function, WHOLE_FUNCTION, "noinline", 0);
        LLVMBuildUnreachable(loader->builder);
    } else {
        bool is_void = LLVMGetTypeKind(LLVMGetReturnType(type)) == LLVMVoidTypeKind;
        LLVMBuildRet(loader->builder, is_void ? NULL : result);
    }
    LLVMValueRef declared = LLVMGetNamedFunction(program, name);
    if (declared) {
        LLVMReplaceAllUsesWith(declared, function);
        LLVMDeleteFunction(declared);
    }
    LLVMSetValueName2(function, name, strlen(name));
    return function;
}

void rust_define_stand_ins(Loader *loader, LLVMModuleRef program, LLVMModuleRef library) {
    for (LLVMValueRef function = LLVMGetFirstFunction(library), next = NULL; function;
         function = next) {
        next = LLVMGetNextFunction(function);
        LLVMValueRef known = LLVMGetNamedFunction(program, value_name(function));
        if (!is_mangled_by_rust(value_name(function)) || (known && !LLVMIsDeclaration(known)) ||
            LLVMGetLinkage(function) == LLVMInternalLinkage) {
            continue;
        }
        LLVMValueRef stand_in = find_stand_in(loader, program, STAND_IN_PREFIX, function);
        if (!stand_in && never_returns(function)) {
            stand_in = LLVMGetNamedFunction(program, STAND_IN_PREFIX "panic");
        }
        if (stand_in) {
            const char *name = keep_format(loader, "%s", value_name(function));
            define(loader, program, name, function, stand_in);
        }
    }
}

// Through the files that are left out, `unwrap` and `panic!` state what the program proves.
static bool checks_only_itself(Loader *loader, LLVMValueRef function) {
    static const char *const ASSERTING[] = {"/option.rs", "/result.rs", "/panic.rs",
                                            "/panicking.rs"};
    const char *file = LLVMGetSubprogram(function) ? function_place(loader, function).file : NULL;
    bool is_incidental = file && ir_is_rust_library(file);
    for (size_t i = 0; is_incidental && i < COUNT_OF(ASSERTING); i++) {
        is_incidental = !has_suffix(file, ASSERTING[i]);
    }
    return is_incidental;
}

// NULL unless the callee is an assertion's.
static LLVMValueRef incidental_twin(Loader *loader, LLVMModuleRef program, LLVMValueRef callee) {
    const char *prefix = STAND_IN_PREFIX "incidental.";
    LLVMValueRef stand_in = callee && is_mangled_by_rust(value_name(callee))
                                ? find_stand_in(loader, program, prefix, callee)
                                : NULL;
    if (!stand_in) {
        return NULL;
    }
    const char *name = keep_format(loader, "%s.incidental", value_name(callee));
    LLVMValueRef twin = LLVMGetNamedFunction(program, name);
    return twin ? twin : define(loader, program, name, callee, stand_in);
}

void rust_demote_library_panics(Loader *loader, LLVMModuleRef program) {
    EACH_FUNCTION(function, program) {
        if (!checks_only_itself(loader, function)) {
            continue;
        }
        EACH_INSTRUCTION(at, function) {
            LLVMValueRef twin =
                LLVMIsACallInst(at) || LLVMIsAInvokeInst(at)
                    ? incidental_twin(loader, program, LLVMIsAFunction(LLVMGetCalledValue(at)))
                    : NULL;
            if (twin) {
                LLVMSetOperand(at, (unsigned)LLVMGetNumOperands(at) - 1, twin);
            }
        }
    }
}
