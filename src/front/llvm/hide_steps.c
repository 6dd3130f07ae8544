// Where the optimiser sees which object a pointer is in, it takes every access for one inside that
// object: p[i] becomes p[0] if there is one element, and table[i] == 1 becomes a test of i. A
// prover could then pass any index. So while it runs, each pointer that has moved without a check
// goes through a call, and may be anywhere. The interpreter then checks the access as it was
// written.
#include "front/llvm/harden.h"

#define HIDDEN "assigner.hidden"

static LLVMValueRef declare_hidden(const Loader *loader, LLVMModuleRef module) {
    static const char *const promises[] = {"nounwind", "willreturn",   "nosync",
                                           "nofree",   "speculatable", "memory"};
    LLVMValueRef hidden = LLVMGetNamedFunction(module, HIDDEN);
    if (!hidden) {
        LLVMTypeRef pointer = LLVMPointerTypeInContext(loader->context, 0);
        hidden = LLVMAddFunction(module, HIDDEN, LLVMFunctionType(pointer, &pointer, 1, false));
        for (size_t i = 0; i < COUNT_OF(promises); i++) {
            attribute_add(hidden, WHOLE_FUNCTION, promises[i], 0);
        }
    }
    return hidden;
}

static bool is_unchecked_step(const Loader *loader, LLVMValueRef address) {
    if (!LLVMIsAGetElementPtrInst(address) ||
        LLVMTypeOf(address) != LLVMPointerTypeInContext(loader->context, 0)) {
        return false;
    }
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(address); i++) {
        LLVMValueRef index = LLVMGetOperand(address, i);
        // The first index leaves the object that the pointer names; the others choose its parts.
        bool stays = i == 1 ? LLVMIsNull(index) : LLVMIsAConstant(index) != NULL;
        if (!stays && !has_prefix(callee_name(index), "__assigner_check_index")) {
            return true;
        }
    }
    return false;
}

void steps_hide(Loader *loader, LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        EACH_INSTRUCTION(address, function) {
            if (is_unchecked_step(loader, address)) {
                LLVMValueRef hidden = declare_hidden(loader, module);
                lower_position_at(loader, LLVMGetNextInstruction(address));
                LLVMValueRef call = LLVMBuildCall2(loader->builder, LLVMGlobalGetValueType(hidden),
                                                   hidden, &address, 1, "");
                LLVMReplaceAllUsesWith(address, call);
                LLVMSetOperand(call, 0, address);
            }
        }
    }
}

void steps_show(LLVMModuleRef module) {
    LLVMValueRef hidden = LLVMGetNamedFunction(module, HIDDEN);
    if (!hidden) {
        return;
    }
    while (LLVMGetFirstUse(hidden)) {
        LLVMValueRef call = LLVMGetUser(LLVMGetFirstUse(hidden));
        LLVMReplaceAllUsesWith(call, LLVMGetOperand(call, 0));
        LLVMInstructionEraseFromParent(call);
    }
    LLVMDeleteFunction(hidden);
}
