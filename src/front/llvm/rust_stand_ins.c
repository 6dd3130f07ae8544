#include "front/llvm/rust_stand_ins.h"

#include <ctype.h>

// Past all that comes before the crate's name, or NULL unless the name is a plain path.
static const char *first_segment(const char *name) {
    if (has_prefix(name, "_ZN")) {
        return name + strlen("_ZN");
    }
    name += strlen(has_prefix(name, "_RI") ? "_RI" : "_R"); // the first is of a generic's instance
    while (name[0] == 'N' && name[1]) {
        name += 2;
    }
    const char *end = has_prefix(name, "Cs") ? strchr(name, '_') : NULL;
    return end ? end + 1 : NULL;
}

// Appends a path such as "core::panicking::panic". In both manglings a segment follows its length.
static void append_path(Text *path, const char *name) {
    enum { HASH_LENGTH = 17 };
    bool is_legacy = has_prefix(name, "_ZN");
    const char *separator = "";
    for (const char *at = first_segment(name); at && isdigit((unsigned char)*at);
         separator = "::") {
        char *segment = NULL;
        size_t length = strtoul(at, &segment, 10);
        segment += !is_legacy && *segment == '_';
        if (strnlen(segment, length) < length ||
            (is_legacy && length == HASH_LENGTH && segment[length] == 'E')) {
            break;
        }
        text_printf(path, "%s%.*s", separator, (int)length, segment);
        at = segment + length;
    }
}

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

static LLVMValueRef find_stand_in(Loader *loader, LLVMModuleRef program, LLVMValueRef original) {
    Text name = {0};
    text_printf(&name, STAND_IN_PREFIX);
    append_path(&name, value_name(original));
    loader_require(loader, !name.failed);
    LLVMValueRef stand_in = LLVMGetNamedFunction(program, name.items);
    text_free(&name);
    if (stand_in && fits(stand_in, original)) {
        return stand_in;
    }
    return never_returns(original) ? LLVMGetNamedFunction(program, STAND_IN_PREFIX "panic") : NULL;
}

// A new function has none of the promises that the original's declaration makes.
static void define(Loader *loader, LLVMModuleRef program, LLVMValueRef original,
                   LLVMValueRef stand_in) {
    const char *name = keep_format(loader, "%s", value_name(original));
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
    if (never_returns(original)) {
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
        LLVMValueRef stand_in = find_stand_in(loader, program, function);
        if (stand_in) {
            define(loader, program, function, stand_in);
        }
    }
}
