// Gives native variables what the interpreter gives a circuit's: zeros to start with and, for
// AddressSanitizer, an end with their block.
#include <llvm-c/DebugInfo.h>

#include "front/llvm/harden.h"

static void settle(Loader *loader, LLVMValueRef slot) {
    VEC(LLVMValueRef) markers = {0};
    bool starts = false;
    bool ends = false;
    EACH_USE(use, slot) {
        const char *name = callee_name(LLVMGetUser(use));
        starts |= strcmp(name, SCOPE_START) == 0;
        ends |= strcmp(name, SCOPE_END) == 0;
        if (has_prefix(name, "__assigner_scope_") || has_prefix(name, "llvm.lifetime.")) {
            loader_require(loader, VEC_PUSH(&markers, LLVMGetUser(use)));
        }
    }
    bool is_watched = starts && ends && loader->job->native->checks_addresses;
    if (!is_watched) {
        LLVMPositionBuilderBefore(loader->builder, LLVMGetNextInstruction(slot));
        LLVMSetCurrentDebugLocation2(loader->builder, NULL);
        clear_slot(loader, loader->module, slot);
    }
    for (size_t i = 0; i < markers.count; i++) {
        const char *name = callee_name(markers.items[i]);
        lower_position_at(loader, markers.items[i]);
        if (strcmp(name, SCOPE_START) == 0) {
            if (is_watched) {
                build_intrinsic_call(loader->builder, "llvm.lifetime.start", &slot, 1);
            }
            clear_slot(loader, loader->module, slot);
        } else if (is_watched && strcmp(name, SCOPE_END) == 0) {
            build_intrinsic_call(loader->builder, "llvm.lifetime.end", &slot, 1);
        }
        LLVMInstructionEraseFromParent(markers.items[i]);
    }
    VEC_FREE(&markers);
}

void native_settle_locals(Loader *loader) {
    VEC(LLVMValueRef) slots = {0};
    EACH_FUNCTION(function, loader->module) {
        EACH_INSTRUCTION(instruction, function) {
            loader_require(loader,
                           !LLVMIsAAllocaInst(instruction) || VEC_PUSH(&slots, instruction));
        }
    }
    for (size_t i = 0; i < slots.count; i++) {
        settle(loader, slots.items[i]);
    }
    VEC_FREE(&slots);
}
