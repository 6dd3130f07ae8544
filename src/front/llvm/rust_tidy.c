// Gives rustc's functions what clang's get from its flags, and takes out what only a debugger
// needs.
#include <llvm-c/DebugInfo.h>

#include "front/llvm/passes.h"

static void move_to_end(const Loader *loader, LLVMValueRef instruction, LLVMBasicBlockRef block) {
    LLVMInstructionRemoveFromParent(instruction);
    LLVMPositionBuilderAtEnd(loader->builder, block);
    LLVMInsertIntoBuilder(loader->builder, instruction);
}

// Records cannot be deleted one by one, but they stay behind when instructions move. The jump moves
// last, since it leads LLVM to the phis that name the block, its own included.
static void drop_records(const Loader *loader, LLVMBasicBlockRef block) {
    LLVMBasicBlockRef fresh = LLVMInsertBasicBlockInContext(loader->context, block, "");
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
    LLVMSetCurrentDebugLocation2(loader->builder, NULL);
    while (LLVMGetFirstInstruction(block) != jump) {
        move_to_end(loader, LLVMGetFirstInstruction(block), fresh);
    }
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(fresh));
    LLVMPositionBuilderAtEnd(loader->builder, block);
    LLVMBuildUnreachable(loader->builder);
    move_to_end(loader, jump, fresh);
    LLVMDeleteBasicBlock(block);
}

static bool has_records(LLVMBasicBlockRef block) {
    LLVMValueRef at = LLVMGetFirstInstruction(block);
    while (at && !LLVMGetFirstDbgRecord(at)) {
        at = LLVMGetNextInstruction(at);
    }
    return at != NULL;
}

// Rustc stores each named value where a debugger can find it.
static bool is_never_read(LLVMValueRef slot) {
    EACH_USE(use, slot) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAStoreInst(user) || LLVMGetOperand(user, 0) == slot) {
            return false;
        }
    }
    return true;
}

static void drop_spills(LLVMValueRef function) {
    EACH_INSTRUCTION(instruction, function) {
        LLVMValueRef slot = LLVMIsAStoreInst(instruction)
                                ? LLVMIsAAllocaInst(LLVMGetOperand(instruction, 1))
                                : NULL;
        if (slot && is_never_read(slot)) {
            LLVMInstructionEraseFromParent(instruction);
        }
    }
    EACH_INSTRUCTION(instruction, function) {
        if (LLVMIsAAllocaInst(instruction) && !LLVMGetFirstUse(instruction)) {
            LLVMInstructionEraseFromParent(instruction);
        }
    }
}

// The optimiser would take an uninitialised value for any that suits it, a secret included.
static void define_results(LLVMValueRef function) {
    EACH_INSTRUCTION(instruction, function) {
        if (LLVMIsAReturnInst(instruction) && LLVMGetNumOperands(instruction) &&
            LLVMIsUndef(LLVMGetOperand(instruction, 0))) {
            LLVMSetOperand(instruction, 0,
                           LLVMConstNull(LLVMTypeOf(LLVMGetOperand(instruction, 0))));
        }
    }
}

void rust_tidy(Loader *loader, LLVMModuleRef module) {
    // A panic is a failure, loops are not vectorised, and a null pointer is not assumed away.
    static const char *const ATTRIBUTES[] = {"nounwind", "noimplicitfloat",
                                             "null_pointer_is_valid"};
    EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function)) {
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(ATTRIBUTES); i++) {
            attribute_add(function, WHOLE_FUNCTION, ATTRIBUTES[i], 0);
        }
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function), next = NULL; block;
             block = next) {
            next = LLVMGetNextBasicBlock(block);
            if (has_records(block)) {
                drop_records(loader, block);
            }
        }
        drop_spills(function);
        define_results(function);
    }
}
