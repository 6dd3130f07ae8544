// Reads __attribute__((annotate(...))) as stock clang emits it: for a function, an entry of
// llvm.global.annotations; for a parameter, a call of llvm.var.annotation on its stack slot.
#include "front/llvm/passes.h"
#include "front/llvm/private_slots.h"
#include "front/mark_names.h"

// All kinds of annotation have these operands.
enum { SUBJECT, TEXT, FILE_NAME, LINE };

static const char *text_at(LLVMValueRef annotation, unsigned operand) {
    LLVMValueRef pointer = operand < (unsigned)LLVMGetNumOperands(annotation)
                               ? LLVMGetOperand(annotation, operand)
                               : NULL;
    while (LLVMIsAConstantExpr(pointer)) {
        pointer = LLVMGetOperand(pointer, 0);
    }
    LLVMValueRef data = LLVMIsAGlobalVariable(pointer) ? LLVMGetInitializer(pointer) : NULL;
    size_t size = 0;
    const char *bytes = LLVMIsAConstantDataArray(data) && LLVMIsConstantString(data)
                            ? LLVMGetAsString(data, &size)
                            : NULL;
    return size && !bytes[size - 1] ? bytes : "";
}

static Mark mark_of(LLVMValueRef annotation) {
    const char *text = text_at(annotation, TEXT);
    return mark_named(text, strlen(text));
}

// For an annotation that does nothing.
static bool is_no_mark(Loader *loader, LLVMValueRef annotation, const IrSource *source) {
    const char *text = text_at(annotation, TEXT);
    if (!mark_is_resembled(text, strlen(text))) {
        return true;
    }
    diag_report(loader->diag, ASSIGNER_BAD_INPUT, (Place){source->path, 0, 0},
                "the annotation \"%s\" has no effect; \"circuit\" goes on a function, and "
                "\"private_input\" on its parameters",
                text);
    if (*text_at(annotation, FILE_NAME) && LLVMGetNumOperands(annotation) > LINE &&
        LLVMIsAConstantInt(LLVMGetOperand(annotation, LINE))) {
        uint32_t line = (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(annotation, LINE));
        diag_note(loader->diag, (Place){text_at(annotation, FILE_NAME), line, 0}, "it is here");
    }
    return false;
}

static bool read_global_marks(Loader *loader, LLVMModuleRef module, const IrSource *source) {
    LLVMValueRef global = LLVMGetNamedGlobal(module, "llvm.global.annotations");
    LLVMValueRef list = global ? LLVMIsAConstantArray(LLVMGetInitializer(global)) : NULL;
    for (unsigned i = 0; list && i < (unsigned)LLVMGetNumOperands(list); i++) {
        LLVMValueRef entry = LLVMIsAConstantStruct(LLVMGetOperand(list, i));
        if (!entry || LLVMGetNumOperands(entry) <= TEXT) {
            continue;
        }
        LLVMValueRef function = LLVMIsAFunction(LLVMGetOperand(entry, SUBJECT));
        if (function && mark_of(entry) == MARK_CIRCUIT) {
            tag_set(function, WHOLE_FUNCTION, TAG_CIRCUIT, "");
        } else if (!is_no_mark(loader, entry, source)) {
            return false;
        }
    }
    return true;
}

static bool read_local_marks(Loader *loader, LLVMValueRef function, const IrSource *source) {
    EACH_INSTRUCTION(instruction, function) {
        const char *callee = callee_name(instruction);
        bool is_of_variable = has_prefix(callee, "llvm.var.annotation");
        if (!is_of_variable && !has_prefix(callee, "llvm.ptr.annotation") &&
            !has_prefix(callee, "llvm.annotation")) {
            continue;
        }
        if (!is_of_variable || mark_of(instruction) != MARK_PRIVATE) {
            if (!is_no_mark(loader, instruction, source)) {
                return false;
            }
        } else if (!mark_private_slot(loader, function, instruction, source)) {
            tag_set(function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL,
                    "cannot tell which parameter a private_input annotation is on; mark "
                    "parameters only, and pass the source file, or IR compiled with -O0");
        }
        if (!is_of_variable) {
            LLVMReplaceAllUsesWith(instruction, LLVMGetOperand(instruction, SUBJECT));
        }
        LLVMInstructionEraseFromParent(instruction);
    }
    return true;
}

bool read_marks(Loader *loader, LLVMModuleRef module, const IrSource *source) {
    bool has_annotations = false;
    EACH_FUNCTION(function, module) {
        const char *name = value_name(function);
        has_annotations |= has_prefix(name, "llvm.") && strstr(name, ".annotation");
    }
    EACH_FUNCTION(function, module) {
        if (has_annotations && !read_local_marks(loader, function, source)) {
            return false;
        }
    }
    if (!read_global_marks(loader, module, source)) {
        return false;
    }
    EACH_FUNCTION(function, module) {
        if (source->facts && tag_get(function, WHOLE_FUNCTION, TAG_CIRCUIT)) {
            refuse_idle_marks(loader, function);
        }
    }
    return true;
}
