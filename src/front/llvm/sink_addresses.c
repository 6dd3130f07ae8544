// IR from the usual optimiser computes an address early, even where the program would not reach it
// and its index is wild. Under a budget a pointer can only outlast a segment if it is near its
// allocation, so each such address is computed again in the blocks that use it.
#include <llvm-c/DebugInfo.h>

#include "front/llvm/origins.h"
#include "front/llvm/passes.h"

enum { LONGEST_CHAIN = 8 };

// An instruction that is hoisted loses its place in the source.
static bool may_be_hoisted(LLVMValueRef value) {
    return LLVMIsAGetElementPtrInst(value) && !LLVMGetDebugLocLine(value);
}

// `copies` leads from an address to its latest copy.
static LLVMValueRef sink(Loader *loader, PointerMap *copies, LLVMValueRef value, LLVMValueRef user,
                         unsigned depth) {
    LLVMBasicBlockRef block = LLVMGetInstructionParent(user);
    if (!may_be_hoisted(value) || LLVMGetInstructionParent(value) == block ||
        depth == LONGEST_CHAIN) {
        return value;
    }
    LLVMValueRef copy = map_get(copies, value);
    if (copy && LLVMGetInstructionParent(copy) == block) {
        return copy;
    }
    copy = LLVMInstructionClone(value);
    LLVMSetOperand(copy, 0, sink(loader, copies, LLVMGetOperand(value, 0), user, depth + 1));
    lower_position_at(loader, user);
    LLVMInsertIntoBuilder(loader->builder, copy);
    map_set(loader, copies, value, copy);
    map_set(loader, &loader->origins, copy, origin_of(loader, value));
    return copy;
}

static void sink_for_phis(Loader *loader, PointerMap *copies, LLVMValueRef terminator) {
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(terminator, i));
             LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
            bool is_pointer = LLVMGetTypeKind(LLVMTypeOf(phi)) == LLVMPointerTypeKind;
            for (unsigned k = 0; is_pointer && k < LLVMCountIncoming(phi); k++) {
                if (LLVMGetIncomingBlock(phi, k) == LLVMGetInstructionParent(terminator)) {
                    LLVMSetOperand(phi, k,
                                   sink(loader, copies, LLVMGetOperand(phi, k), terminator, 0));
                }
            }
        }
    }
}

void sink_addresses(Loader *loader) {
    PointerMap copies = {0};
    EACH_FUNCTION(function, loader->module) {
        EACH_INSTRUCTION(user, function) {
            for (unsigned i = 0; !LLVMIsAPHINode(user) && i < (unsigned)LLVMGetNumOperands(user);
                 i++) {
                LLVMSetOperand(user, i, sink(loader, &copies, LLVMGetOperand(user, i), user, 0));
            }
            if (LLVMIsATerminatorInst(user)) {
                sink_for_phis(loader, &copies, user);
            }
        }
    }
    map_free(&copies);
}
