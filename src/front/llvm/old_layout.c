// LLVM used to align integers of more than 64 bits to 8 bytes. It changes the layout of such
// bitcode while reading it, which moves members that the file's offsets, sizes and debug
// information still have in the old place. Clang padded around __int128, so only _BitInt is
// affected.
#include <llvm-c/Target.h>

#include "front/llvm/passes.h"

#define WIDE_ALIGNMENT "-i128:128"

typedef struct {
    Loader *loader;
    LLVMTargetDataRef before;
    LLVMTargetDataRef now;
    PointerMap seen; // types and constants
    VEC(LLVMTypeRef) types;
    VEC(LLVMValueRef) values;
} Comparison;

static bool is_new(Comparison *comparison, void *item) {
    bool is_first = !map_get(&comparison->seen, item);
    map_set(comparison->loader, &comparison->seen, item, item);
    return is_first;
}

static void add_type(Comparison *comparison, LLVMTypeRef type) {
    loader_require(comparison->loader, !type || !LLVMTypeIsSized(type) ||
                                           !is_new(comparison, type) ||
                                           VEC_PUSH(&comparison->types, type));
}

static void add_value(Comparison *comparison, LLVMValueRef value) {
    if (LLVMIsAAllocaInst(value)) {
        add_type(comparison, LLVMGetAllocatedType(value));
    } else if (LLVMIsAGetElementPtrInst(value) ||
               (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr)) {
        add_type(comparison, LLVMGetGEPSourceElementType(value));
    } else if (LLVMIsAGlobalVariable(value)) {
        add_type(comparison, LLVMGlobalGetValueType(value));
    }
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        LLVMValueRef operand = LLVMGetOperand(value, (unsigned)i);
        if (LLVMIsAConstant(operand) && LLVMGetNumOperands(operand) &&
            !LLVMIsAGlobalValue(operand) && is_new(comparison, operand)) {
            loader_require(comparison->loader, VEC_PUSH(&comparison->values, operand));
        }
    }
}

static bool has_moved(Comparison *comparison, LLVMTypeRef type) {
    bool has =
        LLVMABISizeOfType(comparison->before, type) != LLVMABISizeOfType(comparison->now, type);
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind) {
        add_type(comparison, LLVMGetElementType(type));
    }
    for (unsigned i = 0;
         LLVMGetTypeKind(type) == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type);
         i++) {
        has = has || LLVMOffsetOfElement(comparison->before, type, i) !=
                         LLVMOffsetOfElement(comparison->now, type, i);
        add_type(comparison, LLVMStructGetTypeAtIndex(type, i));
    }
    return has;
}

static bool finds_change(Comparison *comparison) {
    while (comparison->values.count) {
        add_value(comparison, comparison->values.items[--comparison->values.count]);
    }
    while (comparison->types.count) {
        if (has_moved(comparison, comparison->types.items[--comparison->types.count])) {
            return true;
        }
    }
    return false;
}

static bool changes_module(Comparison *comparison, LLVMModuleRef module) {
    EACH_GLOBAL(global, module) {
        add_value(comparison, global);
    }
    EACH_FUNCTION(function, module) {
        for (unsigned i = 1; i <= LLVMCountParams(function); i++) {
            add_type(comparison, type_attribute(function, i, "byval"));
            add_type(comparison, type_attribute(function, i, "sret"));
        }
        EACH_INSTRUCTION(instruction, function) {
            add_value(comparison, instruction);
        }
    }
    return finds_change(comparison);
}

// The first version of LLVM with the wider alignment, or 0 if all had it.
static unsigned version_of_change(const char *triple) {
    if (has_prefix(triple, "x86_64")) {
        return 18;
    }
    return has_prefix(triple, "powerpc64") || has_prefix(triple, "mips64") ||
                   has_prefix(triple, "wasm64")
               ? 20
               : 0;
}

// Other files keep the new layout, and so can be linked with newer ones.
void restore_old_layout(Loader *loader, LLVMModuleRef module, const IrSource *source) {
    const char *layout = LLVMGetDataLayoutStr(module);
    const char *added = strstr(layout, WIDE_ALIGNMENT);
    unsigned version = bitcode_version(source);
    if (!added || !version || version >= version_of_change(LLVMGetTarget(module))) {
        return;
    }
    const char *old = keep_format(loader, "%.*s%s", (int)(added - layout), layout,
                                  added + 1 + strcspn(added + 1, "-"));
    Comparison comparison = {.loader = loader,
                             .before = LLVMCreateTargetData(old),
                             .now = LLVMGetModuleDataLayout(module)};
    if (changes_module(&comparison, module)) {
        LLVMSetDataLayout(module, old);
    }
    LLVMDisposeTargetData(comparison.before);
    map_free(&comparison.seen);
    VEC_FREE(&comparison.types);
    VEC_FREE(&comparison.values);
}
