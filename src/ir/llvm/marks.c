// Reads __attribute__((annotate(...))) as stock clang emits it: for a function, an entry of
// llvm.global.annotations; for a parameter, a call of llvm.var.annotation on its stack slot.
#include "ir/llvm/passes.h"
#include "ir/llvm/private_slots.h"

static bool is_text(LLVMValueRef pointer, const char *text) {
    while (LLVMIsAConstantExpr(pointer)) {
        pointer = LLVMGetOperand(pointer, 0);
    }
    LLVMValueRef data = LLVMIsAGlobalVariable(pointer) ? LLVMGetInitializer(pointer) : NULL;
    if (!LLVMIsAConstantDataArray(data) || !LLVMIsConstantString(data)) {
        return false;
    }
    size_t size = 0;
    const char *bytes = LLVMGetAsString(data, &size);
    return size == strlen(text) + 1 && memcmp(bytes, text, size) == 0;
}

static void mark_circuits(LLVMModuleRef module) {
    LLVMValueRef global = LLVMGetNamedGlobal(module, "llvm.global.annotations");
    LLVMValueRef list = global ? LLVMIsAConstantArray(LLVMGetInitializer(global)) : NULL;
    for (unsigned i = 0; list && i < (unsigned)LLVMGetNumOperands(list); i++) {
        LLVMValueRef entry = LLVMIsAConstantStruct(LLVMGetOperand(list, i));
        if (!entry || LLVMGetNumOperands(entry) < 2) {
            continue;
        }
        LLVMValueRef function = LLVMIsAFunction(LLVMGetOperand(entry, 0));
        if (function && is_text(LLVMGetOperand(entry, 1), TAG_CIRCUIT)) {
            tag_set(function, WHOLE_FUNCTION, TAG_CIRCUIT, "");
        }
    }
}

static bool is_variable_annotation(LLVMValueRef instruction) {
    return has_prefix(callee_name(instruction), "llvm.var.annotation");
}

static void mark_parameters(Loader *loader, LLVMValueRef function) {
    VEC(LLVMValueRef) marks = {0};
    EACH_INSTRUCTION(instruction, function) {
        if (is_variable_annotation(instruction) &&
            is_text(LLVMGetOperand(instruction, 1), TAG_PRIVATE)) {
            loader_require(loader, VEC_PUSH(&marks, instruction));
        }
    }
    if (marks.count && !mark_private_slots(loader, function, marks.items, marks.count)) {
        tag_set(function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL,
                "cannot tell which parameter a private_input annotation is on; mark parameters "
                "only, and pass the source file, or IR compiled with -O0 or -g");
    }
    VEC_FREE(&marks);
}

static void erase_annotations(LLVMValueRef function) {
    EACH_INSTRUCTION(instruction, function) {
        const char *callee = callee_name(instruction);
        if (has_prefix(callee, "llvm.ptr.annotation") || has_prefix(callee, "llvm.annotation")) {
            LLVMReplaceAllUsesWith(instruction, LLVMGetOperand(instruction, 0));
            LLVMInstructionEraseFromParent(instruction);
        } else if (is_variable_annotation(instruction)) {
            LLVMInstructionEraseFromParent(instruction);
        }
    }
}

void read_marks(Loader *loader, LLVMModuleRef module) {
    bool has_annotations = false;
    mark_circuits(module);
    EACH_FUNCTION(function, module) {
        const char *name = value_name(function);
        has_annotations |= has_prefix(name, "llvm.") && strstr(name, ".annotation");
    }
    EACH_FUNCTION(function, module) {
        if (has_annotations) {
            mark_parameters(loader, function);
            erase_annotations(function);
        }
    }
}
