// setjmp and longjmp in a variant. See unwind.h.
//
// Each setjmp has a variable in its frame, its *mailbox*, whose address it puts in the buffer.
// longjmp stores its value there, which fails like any other store if that frame has returned. The
// address then returns through the calls, until a frame knows it as its own.
#include <llvm-c/DebugInfo.h>

#include "front/llvm/conversion.h"
#include "front/llvm/unwind_copier.h"

static LLVMValueRef dispatch_for(Copier *copier, Setjmps targets) {
    for (size_t i = 0; i < copier->dispatches.count; i++) {
        if (copier->dispatches.items[i].targets == targets) {
            return copier->dispatches.items[i].mailbox;
        }
    }
    LLVMBasicBlockRef here = LLVMGetInsertBlock(copier->builder);
    go_on_in(copier, new_block(copier));
    Dispatch dispatch = {targets, copier->at,
                         LLVMBuildPhi(copier->builder, LLVMTypeOf(null_pointer(copier)), "")};
    loader_require(copier->loader, VEC_PUSH(&copier->dispatches, dispatch));
    go_on_in(copier, here);
    return dispatch.mailbox;
}

static void return_jump(const Copier *copier, LLVMValueRef mailbox) {
    return_thrown(copier, (Thrown){kind_bit(KIND_JUMP), integer(copier, 8, KIND_JUMP), mailbox});
}

void build_jump(Copier *copier, const CallSite *site, LLVMValueRef mailbox) {
    if (!site->targets) {
        return_jump(copier, mailbox);
        return;
    }
    LLVMBasicBlockRef here = LLVMGetInsertBlock(copier->builder);
    LLVMValueRef merged = dispatch_for(copier, site->targets);
    LLVMAddIncoming(merged, &mailbox, &here, 1);
    LLVMBuildBr(copier->builder, LLVMGetInstructionParent(merged));
}

// A jump may arrive past the definition of a value that leads up to a setjmp, so those that last
// beyond their block are kept in memory. Nothing can pass the start of the entry block.
void add_slots(Copier *copier) {
    const Routine *routine = copier->variant->routine;
    Loader *loader = copier->loader;
    PointerMap seen = {0};
    Values waiting = {0};
    LLVMValueRef first = first_instruction(routine->function);
    for (; first && role_of(first) != ROLE_SETJMP; first = LLVMGetNextInstruction(first)) {
        map_set(loader, &seen, first, first);
    }
    for (size_t i = 0; i < routine->setjmps.count; i++) {
        loader_require(loader, VEC_PUSH(&waiting, routine->setjmps.items[i]));
    }
    while (waiting.count) {
        LLVMValueRef at = waiting.items[--waiting.count];
        LLVMBasicBlockRef block = LLVMGetInstructionParent(at);
        bool precedes_setjmp = role_of(at) == ROLE_SETJMP;
        while ((at = LLVMIsATerminatorInst(at) && !map_get(&seen, at)
                         ? at
                         : LLVMGetPreviousInstruction(at))) {
            bool lasts = false;
            EACH_USE(use, at) {
                LLVMValueRef user = LLVMGetUser(use);
                lasts |= precedes_setjmp || LLVMGetInstructionParent(user) != block;
            }
            if (lasts && !map_get(&seen, at) && !map_get(&copier->slots, at)) {
                map_set(loader, &copier->slots, at, new_variable(copier, LLVMTypeOf(at)));
            }
            if (LLVMIsATerminatorInst(at)) {
                map_set(loader, &seen, at, at);
            }
        }
        if (!map_get(&seen, block)) {
            map_set(loader, &seen, block, block);
            EACH_USE(use, LLVMBasicBlockAsValue(block)) {
                LLVMValueRef branch = LLVMIsAInstruction(LLVMGetUser(use));
                loader_require(loader, !branch || VEC_PUSH(&waiting, branch));
            }
        }
    }
    map_free(&seen);
    VEC_FREE(&waiting);
}

static void add_return(const Copier *copier, Return place, LLVMValueRef value, bool is_second) {
    LLVMBasicBlockRef here = LLVMGetInsertBlock(copier->builder);
    LLVMValueRef flag = integer(copier, 1, is_second);
    LLVMAddIncoming(place.value, &value, &here, 1);
    LLVMAddIncoming(place.is_second, &flag, &here, 1);
    LLVMBuildBr(copier->builder, LLVMGetInstructionParent(place.value));
}

LLVMValueRef copy_setjmp(Copier *copier) {
    LLVMBuilderRef builder = copier->builder;
    Return place = {.call = copier->at, .mailbox = new_variable(copier, integer_type(copier, 32))};
    const Values *setjmps = &copier->variant->routine->setjmps;
    for (size_t i = 0; i < setjmps->count; i++) {
        place.bit |= setjmps->items[i] == place.call ? setjmp_bit(i) : 0;
    }
    LLVMBuildStore(builder, place.mailbox, operand(copier, 0));
    LLVMBasicBlockRef here = LLVMGetInsertBlock(builder);
    LLVMBasicBlockRef after = new_block(copier);
    go_on_in(copier, after);
    place.value = LLVMBuildPhi(builder, integer_type(copier, 32), "");
    place.is_second = LLVMBuildPhi(builder, integer_type(copier, 1), "");
    loader_require(copier->loader, VEC_PUSH(&copier->returns, place));
    go_on_in(copier, here);
    add_return(copier, place, integer(copier, 32, 0), false);
    go_on_in(copier, after);
    return place.value;
}

void copy_longjmp(Copier *copier, const CallSite *site) {
    LLVMBuilderRef builder = copier->builder;
    LLVMValueRef buffer = operand(copier, 0);
    LLVMValueRef mailbox = load_pointer(copier, buffer);
    LLVMValueRef value = operand(copier, 1);
    value = LLVMBuildSelect(builder, LLVMBuildIsNull(builder, value, ""), integer(copier, 32, 1),
                            value, "");
    LLVMBuildStore(builder, value, mailbox);
    build_jump(copier, site, mailbox);
}

void take_jumps(Copier *copier, Dispatch dispatch) {
    LLVMBuilderRef builder = copier->builder;
    LLVMValueRef mailbox = dispatch.mailbox;
    go_on_in(copier, LLVMGetInstructionParent(mailbox));
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(copier->at));
    for (size_t i = 0; i < copier->returns.count; i++) {
        Return place = copier->returns.items[i];
        if (!(place.bit & dispatch.targets)) {
            continue;
        }
        LLVMValueRef is_own =
            call_runtime(copier, IS_ADDRESS, (LLVMValueRef[]){mailbox, place.mailbox}, 2);
        LLVMBasicBlockRef others = build_if(copier, LLVMBuildIsNotNull(builder, is_own, ""));
        add_return(copier, place,
                   LLVMBuildLoad2(builder, integer_type(copier, 32), place.mailbox, ""), true);
        go_on_in(copier, others);
    }
    if (!(copier->variant->caught & kind_bit(KIND_JUMP))) {
        call_runtime(copier, STRAY_JUMP, NULL, 0);
    }
    return_jump(copier, mailbox);
}

// The setjmp whose result this is, perhaps through a variable that was set just before.
static const Return *setjmp_behind(const Copier *copier, LLVMValueRef value) {
    LLVMValueRef variable = LLVMIsALoadInst(value) ? LLVMGetOperand(value, 0) : NULL;
    for (LLVMValueRef at = value; variable && (at = LLVMGetPreviousInstruction(at));) {
        if (LLVMIsAStoreInst(at) && LLVMGetOperand(at, 1) == variable &&
            LLVMTypeOf(LLVMGetOperand(at, 0)) == LLVMTypeOf(value)) {
            value = LLVMGetOperand(at, 0);
        }
        if (!LLVMIsALoadInst(at)) {
            break;
        }
    }
    bool is_near = LLVMIsAInstruction(value) &&
                   LLVMGetInstructionParent(value) == LLVMGetInstructionParent(copier->at);
    for (size_t i = 0; i < copier->returns.count; i++) {
        // Otherwise the return of another setjmp may lie between.
        bool is_current =
            !map_get(&copier->slots, value) || (is_near && i + 1 == copier->returns.count);
        if (copier->returns.items[i].call == value && is_current) {
            return &copier->returns.items[i];
        }
    }
    return NULL;
}

static LLVMValueRef widen_constant(const Copier *copier, LLVMValueRef constant) {
    uint64_t value = LLVMConstIntGetZExtValue(constant);
    return build_size(copier->loader, value | (uint64_t)(value != 0) << 32);
}

// The second return is not 0, whatever private value it is. Unless its bounds show that, the code
// after a setjmp seems to run again without end. So a test of the result also sees bit 32, which is
// set in the second return and in every constant but 0.
void widen_setjmp_test(const Copier *copier, LLVMValueRef test) {
    bool is_equality =
        LLVMIsAICmpInst(test) && LLVMIsAConstantInt(LLVMGetOperand(test, 1)) &&
        (LLVMGetICmpPredicate(test) == LLVMIntEQ || LLVMGetICmpPredicate(test) == LLVMIntNE);
    const Return *place = is_equality || LLVMIsASwitchInst(test)
                              ? setjmp_behind(copier, LLVMGetOperand(copier->at, 0))
                              : NULL;
    if (!place) {
        return;
    }
    LLVMBuilderRef builder = copier->builder;
    LLVMValueRef bit = build_size(copier->loader, (uint64_t)1 << 32);
    LLVMValueRef low = LLVMBuildZExt(builder, place->value, LLVMTypeOf(bit), "");
    LLVMValueRef high =
        LLVMBuildSelect(builder, place->is_second, bit, build_size(copier->loader, 0), "");
    LLVMSetOperand(test, 0, LLVMBuildAdd(builder, low, high, ""));
    if (is_equality) {
        LLVMSetOperand(test, 1, widen_constant(copier, LLVMGetOperand(test, 1)));
        return;
    }
    for (unsigned i = 1; i < LLVMGetNumSuccessors(test); i++) {
        LLVMSetSwitchCaseValue(test, i, widen_constant(copier, LLVMGetSwitchCaseValue(test, i)));
    }
}
