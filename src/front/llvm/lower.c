// Replaces what the interpreter need not know by instructions that it does.
#include <llvm-c/DebugInfo.h>

#include "front/dialect/rewrite.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"

void lower_position_at(const Loader *loader, LLVMValueRef instruction) {
    LLVMPositionBuilderBefore(loader->builder, instruction);
    LLVMSetCurrentDebugLocation2(loader->builder, LLVMInstructionGetDebugLoc(instruction));
}

void lower_replace(Loader *loader, LLVMValueRef before, LLVMValueRef old, LLVMValueRef value) {
    Origin *origin = origin_of(loader, old);
    for (LLVMValueRef at = LLVMGetPreviousInstruction(old); at != before;
         at = LLVMGetPreviousInstruction(at)) {
        map_set(loader, &loader->origins, at, origin);
    }
    LLVMReplaceAllUsesWith(old, value);
    LLVMInstructionEraseFromParent(old);
}

bool lower_module(Loader *loader) {
    bool has_floats = false;
    EACH_FUNCTION(function, loader->module) {
        if (tag_get(function, WHOLE_FUNCTION, OUTLINED_CONSTANT)) {
            continue;
        }
        EACH_INSTRUCTION(instruction, function) {
            LLVMValueRef before = LLVMGetPreviousInstruction(instruction);
            lower_position_at(loader, instruction);
            LLVMValueRef value = lower_atomic(loader, instruction);
            if (value) {
                // The float arithmetic of an atomicrmw is left for the next call.
                has_floats |= LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind;
            } else if ((value = lower_float(loader, instruction)) ||
                       (value = lower_math(loader, instruction))) {
                has_floats = true;
            } else {
                value = lower_assembly(loader, instruction);
            }
            if (value) {
                lower_replace(loader, before, instruction, value);
            }
        }
    }
    return has_floats;
}
