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

// Old C calls an undeclared function as if it gave an int, even where it ignores the result.
static LLVMValueRef drop_implicit_result(Loader *loader, LLVMValueRef call) {
    LLVMValueRef callee = LLVMIsACallInst(call) ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
    LLVMTypeRef result = LLVMTypeOf(call);
    if (!callee || result != LLVMInt32TypeInContext(loader->context) || LLVMGetFirstUse(call) ||
        !LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call)) ||
        result == LLVMGetReturnType(LLVMGlobalGetValueType(callee))) {
        return NULL;
    }
    unsigned count = LLVMGetNumArgOperands(call);
    LLVMValueRef *arguments = SCRATCH(loader, LLVMValueRef, count);
    LLVMTypeRef *types = SCRATCH(loader, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++) {
        arguments[i] = LLVMGetOperand(call, i);
        types[i] = LLVMTypeOf(arguments[i]);
    }
    LLVMTypeRef type =
        LLVMFunctionType(LLVMVoidTypeInContext(loader->context), types, count, false);
    LLVMBuildCall2(loader->builder, type, callee, arguments, count, "");
    return LLVMGetPoison(result);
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
            } else if (!(value = lower_assembly(loader, instruction))) {
                value = drop_implicit_result(loader, instruction);
            }
            if (value) {
                lower_replace(loader, before, instruction, value);
            }
        }
    }
    return has_floats;
}
