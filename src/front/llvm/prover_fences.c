// The optimiser would move arithmetic across a prover's tag, and so hand one prover's secrets to
// the next. While it runs, a fence at each tag seems to read and change the function's variables.
#include "front/llvm/passes.h"

#define FENCE "assigner.fence"

// It keeps no pointer, so all other code is optimised as before.
static LLVMValueRef declare_fence(Loader *loader, LLVMModuleRef module) {
    LLVMValueRef fence = LLVMGetNamedFunction(module, FENCE);
    if (!fence) {
        LLVMTypeRef pointer = LLVMPointerTypeInContext(loader->context, 0);
        LLVMTypeRef type =
            LLVMFunctionType(LLVMVoidTypeInContext(loader->context), &pointer, 1, false);
        fence = LLVMAddFunction(module, FENCE, type);
        attribute_add(fence, WHOLE_FUNCTION, "nounwind", 0);
        attribute_add(fence, 1, "captures", 0); // none
    }
    return fence;
}

static void add_fence(Loader *loader, LLVMModuleRef module, LLVMValueRef tag) {
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(tag));
    LLVMValueRef fence = declare_fence(loader, module);
    lower_position_at(loader, tag);
    for (LLVMValueRef variable = first_instruction(function); variable && variable != tag;
         variable = LLVMGetNextInstruction(variable)) {
        if (LLVMIsAAllocaInst(variable) && !LLVMGetPointerAddressSpace(LLVMTypeOf(variable))) {
            LLVMBuildCall2(loader->builder, LLVMGlobalGetValueType(fence), fence, &variable, 1, "");
        }
    }
}

typedef VEC(LLVMValueRef) FunctionList;

static bool add_once(FunctionList *functions, LLVMValueRef function) {
    for (size_t i = 0; i < functions->count; i++) {
        if (functions->items[i] == function) {
            return true;
        }
    }
    return VEC_PUSH(functions, function);
}

// A call of a function that holds a tag is a tag too.
bool prover_fences_add(Loader *loader, LLVMModuleRef module) {
    FunctionList tagging = {0};
    LLVMValueRef tag = LLVMGetNamedFunction(module, "__assigner_prover");
    bool done = !tag || VEC_PUSH(&tagging, tag);
    for (size_t i = 0; done && i < tagging.count; i++) {
        EACH_USE(use, tagging.items[i]) {
            LLVMValueRef call = LLVMGetUser(use);
            if ((LLVMIsACallInst(call) || LLVMIsAInvokeInst(call)) &&
                LLVMGetCalledValue(call) == tagging.items[i]) {
                add_fence(loader, module, call);
                done = done &&
                       add_once(&tagging, LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)));
            }
        }
    }
    VEC_FREE(&tagging);
    return done || diag_out_of_memory(loader->diag);
}

void prover_fences_remove(LLVMModuleRef module) {
    LLVMValueRef fence = LLVMGetNamedFunction(module, FENCE);
    if (fence) {
        EACH_FUNCTION(function, module) {
            EACH_INSTRUCTION(instruction, function) {
                if (LLVMIsACallInst(instruction) && LLVMGetCalledValue(instruction) == fence) {
                    LLVMInstructionEraseFromParent(instruction);
                }
            }
        }
    }
    if (fence && !LLVMGetFirstUse(fence)) {
        LLVMDeleteFunction(fence);
    }
}
