// The calls that mark a variable's scope keep the optimiser from promoting it. Once inlining has
// brought all its uses into one function, and none can follow its end, the calls can go.
#include "front/llvm/harden.h"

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

static bool loads(LLVMValueRef instruction, LLVMValueRef slot) {
    return LLVMIsALoadInst(instruction) && accesses(instruction, slot);
}

static bool is_marker(LLVMValueRef instruction, const char *name, LLVMValueRef slot) {
    return strcmp(callee_name(instruction), name) == 0 && LLVMGetOperand(instruction, 0) == slot;
}

// Follows every path from the variable's ends, up to its next start.
static bool follows_end(Loader *loader, LLVMValueRef slot,
                        bool (*is_sought)(LLVMValueRef instruction, LLVMValueRef slot)) {
    Instructions waiting = {0};
    EACH_USE(use, slot) {
        LLVMValueRef user = LLVMGetUser(use);
        loader_require(loader, !is_marker(user, SCOPE_END, slot) || VEC_PUSH(&waiting, user));
    }
    PointerMap seen = {0};
    bool is_found = false;
    while (waiting.count && !is_found) {
        LLVMValueRef at = waiting.items[--waiting.count];
        while (!LLVMIsATerminatorInst(at) && !is_marker(at, SCOPE_START, slot) && !is_found) {
            is_found = is_sought(at, slot);
            at = LLVMGetNextInstruction(at);
        }
        for (unsigned i = 0; LLVMIsATerminatorInst(at) && i < LLVMGetNumSuccessors(at); i++) {
            LLVMBasicBlockRef next = LLVMGetSuccessor(at, i);
            if (!map_get(&seen, next)) {
                map_set(loader, &seen, next, next);
                loader_require(loader, VEC_PUSH(&waiting, LLVMGetFirstInstruction(next)));
            }
        }
    }
    VEC_FREE(&waiting);
    map_free(&seen);
    return is_found;
}

static bool release(Loader *loader, LLVMValueRef slot, Instructions *released) {
    size_t first = released->count;
    EACH_USE(use, slot) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_mark = is_marker(user, SCOPE_END, slot) || is_marker(user, SCOPE_START, slot);
        loader_require(loader, !is_mark || VEC_PUSH(released, user));
    }
    bool is_safe =
        released->count > first && !local_escapes(slot) && !follows_end(loader, slot, accesses);
    released->count = is_safe ? released->count : first;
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

bool loads_after_scope(Loader *loader, LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        EACH_INSTRUCTION(instruction, function) {
            if (LLVMIsAAllocaInst(instruction) && follows_end(loader, instruction, loads)) {
                return true;
            }
        }
    }
    return false;
}
