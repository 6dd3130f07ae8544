// Finds the struct that the ABI packs into a function's result or parameter. Before optimisation,
// clang keeps a result in the function's first slot, and loads it from there or from a copy.
#include "front/llvm/signature.h"
#include "front/llvm/values.h"

// Unreachable code may compute a value from itself.
static LLVMValueRef origin_of_value(LLVMValueRef value) {
    enum { MOST_STEPS = 32 };
    for (int i = 0; i < MOST_STEPS && (LLVMIsAGetElementPtrInst(value) || LLVMIsACastInst(value));
         i++) {
        value = LLVMGetOperand(value, 0);
    }
    return value;
}

static bool is_loaded_from(LLVMValueRef value, LLVMValueRef slot) {
    LLVMValueRef load = LLVMIsALoadInst(origin_of_value(value));
    LLVMValueRef source = load ? origin_of_value(LLVMGetOperand(load, 0)) : NULL;
    LLVMValueRef copy = load ? LLVMGetPreviousInstruction(load) : NULL;
    return source == slot || (has_prefix(callee_name(copy), "llvm.memcpy") &&
                              LLVMGetOperand(copy, 0) == source && LLVMGetOperand(copy, 1) == slot);
}

LLVMTypeRef packed_result_type(LLVMValueRef function) {
    LLVMValueRef slot = LLVMIsAAllocaInst(first_instruction(function));
    if (!slot || LLVMGetTypeKind(LLVMGetAllocatedType(slot)) != LLVMStructTypeKind ||
        builtin_attribute(function, LLVMAttributeReturnIndex, "noundef") ||
        !LLVMGetNamedMetadataNumOperands(LLVMGetGlobalParent(function), "llvm.ident")) {
        return NULL;
    }
    bool is_returned = false;
    EACH_INSTRUCTION(at, function) {
        if (LLVMIsAStoreInst(at) && LLVMIsAArgument(origin_of_value(LLVMGetOperand(at, 0))) &&
            origin_of_value(LLVMGetOperand(at, 1)) == slot) {
            return NULL; // it is a parameter's
        }
        is_returned |= LLVMIsAReturnInst(at) && LLVMGetNumOperands(at) &&
                       is_loaded_from(LLVMGetOperand(at, 0), slot);
    }
    return is_returned ? LLVMGetAllocatedType(slot) : NULL;
}

// Clang stores the pieces to the parameter's slot, or to one that it then copies there.
LLVMTypeRef packed_parameter_type(LLVMValueRef function, unsigned index) {
    LLVMValueRef piece = LLVMGetParam(function, index);
    LLVMUseRef use = LLVMGetFirstUse(piece);
    LLVMValueRef store = use && !LLVMGetNextUse(use) ? LLVMIsAStoreInst(LLVMGetUser(use)) : NULL;
    if (!store || LLVMGetOperand(store, 0) != piece ||
        builtin_attribute(function, index + 1, "noundef") ||
        !LLVMGetNamedMetadataNumOperands(LLVMGetGlobalParent(function), "llvm.ident")) {
        return NULL;
    }
    LLVMValueRef slot = origin_of_value(LLVMGetOperand(store, 1));
    LLVMValueRef copy = LLVMGetNextInstruction(store);
    if (has_prefix(callee_name(copy), "llvm.memcpy") && LLVMGetNumArgOperands(copy) > 1 &&
        LLVMGetOperand(copy, 1) == slot) {
        slot = origin_of_value(LLVMGetOperand(copy, 0));
    }
    LLVMTypeRef type = LLVMIsAAllocaInst(slot) ? LLVMGetAllocatedType(slot) : NULL;
    return type && LLVMGetTypeKind(type) == LLVMStructTypeKind ? type : NULL;
}
