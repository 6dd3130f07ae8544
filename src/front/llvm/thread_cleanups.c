// To end its variables' lifetimes, clang sends every way out of a block through one piece of code,
// which a `switch` leaves again. There a `break` would merge with the path that stays in the loop,
// and the loop's counter would cease to be a constant. So each way out gets its own copy.
#include "front/llvm/harden.h"

bool is_destination_slot(LLVMValueRef pointer) {
    return LLVMIsAAllocaInst(pointer) && has_prefix(value_name(pointer), "cleanup.dest.slot");
}

static bool ends_lifetime(LLVMValueRef instruction) {
    return has_prefix(callee_name(instruction), "llvm.lifetime.end") &&
           LLVMIsAAllocaInst(LLVMGetOperand(instruction, 0));
}

// Where a block that does nothing but end lifetimes goes on for this destination, or NULL.
static LLVMBasicBlockRef successor_for(LLVMBasicBlockRef block, LLVMValueRef destination) {
    LLVMValueRef at = LLVMGetFirstInstruction(block);
    bool is_cleanup = ends_lifetime(at);
    while (ends_lifetime(at)) {
        at = LLVMGetNextInstruction(at);
    }
    if (LLVMIsABranchInst(at) && !LLVMIsConditional(at)) {
        return is_cleanup ? LLVMGetSuccessor(at, 0) : NULL;
    }
    LLVMValueRef choice = LLVMGetBasicBlockTerminator(block);
    if (!LLVMIsALoadInst(at) || !is_destination_slot(LLVMGetOperand(at, 0)) ||
        LLVMGetNextInstruction(at) != choice || !LLVMIsASwitchInst(choice) ||
        LLVMGetOperand(choice, 0) != at) {
        return NULL;
    }
    // Successor 0 is the default.
    for (unsigned i = 1; i < LLVMGetNumSuccessors(choice); i++) {
        if (LLVMGetSwitchCaseValue(choice, i) == destination) {
            return LLVMGetSuccessor(choice, i);
        }
    }
    return LLVMGetSuccessor(choice, 0);
}

static void thread_jump(Loader *loader, LLVMValueRef jump, LLVMValueRef destination) {
    // Ends the walk in a loop of such blocks, as in `for (;;) { int unused; }`.
    enum { MOST_BLOCKS = 1000 };
    for (unsigned i = 0; i < MOST_BLOCKS; i++) {
        LLVMBasicBlockRef block = LLVMGetSuccessor(jump, 0);
        LLVMBasicBlockRef next = successor_for(block, destination);
        if (!next || LLVMIsAPHINode(LLVMGetFirstInstruction(next))) {
            return;
        }
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); ends_lifetime(at);
             at = LLVMGetNextInstruction(at)) {
            lower_position_at(loader, jump);
            LLVMInsertIntoBuilder(loader->builder, LLVMInstructionClone(at));
        }
        LLVMSetSuccessor(jump, 0, next);
    }
}

void thread_cleanups(Loader *loader, LLVMValueRef function) {
    EACH_INSTRUCTION(store, function) {
        LLVMValueRef jump = LLVMIsABranchInst(LLVMGetNextInstruction(store));
        if (jump && !LLVMIsConditional(jump) && LLVMIsAStoreInst(store) &&
            is_destination_slot(LLVMGetOperand(store, 1)) &&
            LLVMIsAConstantInt(LLVMGetOperand(store, 0))) {
            thread_jump(loader, jump, LLVMGetOperand(store, 0));
        }
    }
}
