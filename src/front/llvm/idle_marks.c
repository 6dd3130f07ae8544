// Only the entry's marks count. One on a function that the circuit calls looks as if it kept the
// argument private, so it is an error where the argument is plainly public. zkLLVM's programs
// repeat the circuit's marks on its helpers, which is harmless.
#include "front/llvm/demangle.h"
#include "front/llvm/passes.h"

bool has_private_parameter(LLVMValueRef function) {
    bool is_found = false;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        is_found = is_found || tag_get(function, i + 1, TAG_PRIVATE);
    }
    return is_found;
}

// What the one store or copy into a slot puts there, or NULL.
static LLVMValueRef only_source(LLVMValueRef slot) {
    LLVMValueRef source = NULL;
    unsigned count = 0;
    EACH_USE(use, slot) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_store = LLVMIsAStoreInst(user) && LLVMGetOperand(user, 1) == slot;
        if (is_store || (LLVMIsAMemCpyInst(user) && LLVMGetOperand(user, 0) == slot)) {
            source = LLVMGetOperand(user, !is_store);
            count++;
        }
    }
    return count == 1 ? source : NULL;
}

// Whether the value is a public parameter of the circuit, or a copy or a part of one.
static bool is_public(LLVMValueRef circuit, LLVMValueRef value) {
    enum { MOST_STEPS = 16 };
    for (unsigned i = 0; i < MOST_STEPS && LLVMIsAInstruction(value); i++) {
        if (LLVMIsAAllocaInst(value)) {
            value = only_source(value);
        } else if (LLVMIsALoadInst(value) || LLVMIsACastInst(value) ||
                   (LLVMIsAGetElementPtrInst(value) &&
                    LLVMIsAConstant(
                        LLVMGetOperand(value, (unsigned)LLVMGetNumOperands(value) - 1)))) {
            value = LLVMGetOperand(value, 0);
        }
    }
    for (unsigned i = 0; i < LLVMCountParams(circuit); i++) {
        if (LLVMGetParam(circuit, i) == value) {
            return !tag_get(circuit, i + 1, TAG_PRIVATE) && !type_attribute(circuit, i + 1, "sret");
        }
    }
    return false;
}

static bool misleads(LLVMValueRef circuit, LLVMValueRef call, LLVMValueRef callee) {
    bool is_found = false;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        is_found =
            is_found ||
            (tag_get(callee, i + 1, TAG_PRIVATE) &&
             (!has_private_parameter(circuit) || is_public(circuit, LLVMGetOperand(call, i))));
    }
    return is_found && !tag_get(callee, WHOLE_FUNCTION, TAG_CIRCUIT);
}

void refuse_idle_marks(Loader *loader, LLVMValueRef circuit) {
    VEC(LLVMValueRef) waiting = {0};
    PointerMap seen = {0};
    loader_require(loader, VEC_PUSH(&waiting, circuit));
    while (waiting.count) {
        LLVMValueRef caller = waiting.items[--waiting.count];
        EACH_INSTRUCTION(call, caller) {
            LLVMValueRef callee =
                *callee_name(call) ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
            if (callee && misleads(circuit, call, callee)) {
                tag_set(circuit, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL,
                        keep_format(loader,
                                    "it calls '%s', whose private_input mark has no effect there; "
                                    "mark the circuit's own parameter instead",
                                    demangle(loader, value_name(callee))));
            }
            if (callee && !map_get(&seen, callee)) {
                map_set(loader, &seen, callee, callee);
                loader_require(loader, VEC_PUSH(&waiting, callee));
            }
        }
    }
    VEC_FREE(&waiting);
    map_free(&seen);
}
