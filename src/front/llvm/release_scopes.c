// The calls that mark a variable's scope keep the optimiser from promoting it. Once inlining has
// brought all its uses into one function, and none can follow its end, the calls can go.
#include "front/llvm/harden.h"

typedef VEC(LLVMValueRef) Instructions;

static LLVMValueRef variable_of(LLVMValueRef pointer) {
    for (unsigned steps = 0; steps < 32 && LLVMIsAGetElementPtrInst(pointer); steps++) {
        pointer = LLVMGetOperand(pointer, 0);
    }
    return pointer;
}

static bool accesses(LLVMValueRef instruction, LLVMValueRef slot) {
    bool touches_memory = LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction) ||
                          LLVMIsAMemIntrinsic(instruction);
    for (unsigned i = 0; touches_memory && i < (unsigned)LLVMGetNumOperands(instruction); i++) {
        if (variable_of(LLVMGetOperand(instruction, i)) == slot) {
            return true;
        }
    }
    return false;
}

static bool is_marker(LLVMValueRef instruction, const char *name, LLVMValueRef slot) {
    return strcmp(callee_name(instruction), name) == 0 && LLVMGetOperand(instruction, 0) == slot;
}

// Follows every path from the instructions that wait, up to the variable's next start.
static bool reaches_access(Loader *loader, Instructions *waiting, LLVMValueRef slot) {
    PointerMap seen = {0};
    bool is_found = false;
    while (waiting->count && !is_found) {
        LLVMValueRef at = waiting->items[--waiting->count];
        while (!LLVMIsATerminatorInst(at) && !is_marker(at, SCOPE_START, slot) && !is_found) {
            is_found = accesses(at, slot);
            at = LLVMGetNextInstruction(at);
        }
        for (unsigned i = 0; LLVMIsATerminatorInst(at) && i < LLVMGetNumSuccessors(at); i++) {
            LLVMBasicBlockRef next = LLVMGetSuccessor(at, i);
            if (!map_get(&seen, next)) {
                map_set(loader, &seen, next, next);
                loader_require(loader, VEC_PUSH(waiting, LLVMGetFirstInstruction(next)));
            }
        }
    }
    map_free(&seen);
    return is_found;
}

static bool release(Loader *loader, LLVMValueRef slot, Instructions *released) {
    Instructions ends = {0};
    size_t first = released->count;
    EACH_USE(use, slot) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_end = is_marker(user, SCOPE_END, slot);
        loader_require(loader, !is_end || VEC_PUSH(&ends, user));
        loader_require(loader,
                       !(is_end || is_marker(user, SCOPE_START, slot)) || VEC_PUSH(released, user));
    }
    bool is_safe =
        released->count > first && !local_escapes(slot) && !reaches_access(loader, &ends, slot);
    released->count = is_safe ? released->count : first;
    VEC_FREE(&ends);
    return is_safe;
}

bool release_scopes(Loader *loader, LLVMModuleRef module) {
    Instructions released = {0};
    bool has_released = false;
    EACH_FUNCTION(function, module) {
        EACH_INSTRUCTION(instruction, function) {
            has_released |=
                LLVMIsAAllocaInst(instruction) && release(loader, instruction, &released);
        }
    }
    for (size_t i = 0; i < released.count; i++) {
        LLVMInstructionEraseFromParent(released.items[i]);
    }
    VEC_FREE(&released);
    return has_released;
}
