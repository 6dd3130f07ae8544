// Where the optimiser sees which object a pointer is in, it takes every access for one inside that
// object: p[i] becomes p[0] if there is one element, and table[i] == 1 becomes a test of i. A
// prover could then pass any index. So while it runs, each pointer that may have left its object,
// or reached the end, goes through a call, and may be anywhere. So do some that come with a
// length that is not constant. The interpreter then checks the access as it was written.
#include <llvm-c/Target.h>

#include "front/llvm/harden.h"

#define HIDDEN "assigner.hidden"

static LLVMTypeRef plain_pointer(const Loader *loader) {
    return LLVMPointerTypeInContext(loader->context, 0);
}

static LLVMValueRef declare_hidden(const Loader *loader, LLVMModuleRef module) {
    static const char *const promises[] = {"nounwind", "willreturn",   "nosync",
                                           "nofree",   "speculatable", "memory"};
    LLVMValueRef hidden = LLVMGetNamedFunction(module, HIDDEN);
    if (!hidden) {
        LLVMTypeRef pointer = plain_pointer(loader);
        hidden = LLVMAddFunction(module, HIDDEN, LLVMFunctionType(pointer, &pointer, 1, false));
        for (size_t i = 0; i < COUNT_OF(promises); i++) {
            attribute_add(hidden, WHOLE_FUNCTION, promises[i], 0);
        }
    }
    return hidden;
}

static LLVMValueRef hide_before(Loader *loader, LLVMModuleRef module, LLVMValueRef pointer,
                                LLVMValueRef at) {
    LLVMValueRef hidden = declare_hidden(loader, module);
    lower_position_at(loader, at);
    return LLVMBuildCall2(loader->builder, LLVMGlobalGetValueType(hidden), hidden, &pointer, 1, "");
}

// The check of &a[i] lets i be the length, unless the same function shows the access.
static bool is_below(LLVMValueRef index, uint64_t length) {
    bool is_checked = has_prefix(callee_name(index), "__assigner_check_index");
    LLVMValueRef bound = LLVMIsAConstantInt(is_checked ? LLVMGetOperand(index, 1) : index);
    return bound && LLVMGetIntTypeWidth(LLVMTypeOf(bound)) <= IR_POINTER_BITS &&
           (is_checked ? LLVMConstIntGetZExtValue(bound) <= length
                       : LLVMConstIntGetZExtValue(bound) < length);
}

// For a + i, the length of a; or else 1, for the object that the pointer names.
static uint64_t elements_at(LLVMValueRef address) {
    LLVMTypeRef array = decayed_array(address);
    return array ? LLVMGetArrayLength2(array) : 1;
}

static uint64_t elements_in(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind ? LLVMGetArrayLength2(type)
                                                      : lane_count(type);
}

// The first index moves the pointer; the others choose parts of what it names.
static bool may_leave(LLVMValueRef address) {
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(address); i++) {
        LLVMValueRef index = LLVMGetOperand(address, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            type = LLVMStructGetTypeAtIndex(type, (unsigned)LLVMConstIntGetZExtValue(index));
            continue;
        }
        if (!is_below(index, i == 1 ? elements_at(address) : elements_in(type))) {
            return true;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
    }
    return false;
}

// Clang writes a constant step from a variable as a number of bytes, or else as it does any other.
static bool is_constant_outside(LLVMModuleRef module, LLVMValueRef address) {
    if (!LLVMIsAConstantExpr(address) || LLVMGetConstOpcode(address) != LLVMGetElementPtr) {
        return false;
    }
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(module);
    LLVMValueRef start = LLVMGetOperand(address, 0);
    LLVMTypeRef whole = LLVMIsAGlobalVariable(start) ? LLVMGlobalGetValueType(start) : NULL;
    uint64_t step = LLVMABISizeOfType(layout, LLVMGetGEPSourceElementType(address));
    if (whole && LLVMTypeIsSized(whole) && step && LLVMGetNumOperands(address) == 2) {
        return !is_below(LLVMGetOperand(address, 1), LLVMABISizeOfType(layout, whole) / step);
    }
    return may_leave(address);
}

// The optimiser knows these, and takes their length for one that fits.
static bool has_open_length(LLVMValueRef call) {
    static const struct {
        const char *name;
        unsigned length;
    } KNOWN[] = {{"memchr", 2},  {"memrchr", 2}, {"memcmp", 2},  {"bcmp", 2},    {"strnlen", 1},
                 {"strncmp", 2}, {"strncpy", 2}, {"stpncpy", 2}, {"strncat", 2}, {"strndup", 1}};
    // Hiding every copy would keep the members of strings and vectors in memory.
    if (LLVMIsAMemIntrinsic(call)) {
        return LLVMIsAGlobalVariable(LLVMGetOperand(call, 1)) &&
               !LLVMIsAConstant(LLVMGetOperand(call, 2));
    }
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (strcmp(callee_name(call), KNOWN[i].name) == 0) {
            return KNOWN[i].length < LLVMGetNumArgOperands(call) &&
                   !LLVMIsAConstant(LLVMGetOperand(call, KNOWN[i].length));
        }
    }
    return false;
}

static void hide_operands(Loader *loader, LLVMModuleRef module, LLVMValueRef instruction) {
    unsigned open = has_open_length(instruction) ? LLVMGetNumArgOperands(instruction) : 0;
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (LLVMTypeOf(operand) != plain_pointer(loader) || LLVMIsALandingPadInst(instruction) ||
            (i >= open && !is_constant_outside(module, operand))) {
            continue;
        }
        LLVMValueRef at = LLVMIsAPHINode(instruction)
                              ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(instruction, i))
                              : instruction;
        LLVMValueRef hidden = hide_before(loader, module, operand, at);
        // A phi may name a block twice, and must have one value for it.
        for (unsigned k = i; at != instruction && k < LLVMCountIncoming(instruction); k++) {
            if (LLVMGetIncomingBlock(instruction, k) == LLVMGetInstructionParent(at)) {
                LLVMSetOperand(instruction, k, hidden);
            }
        }
        LLVMSetOperand(instruction, i, hidden);
    }
}

void steps_hide(Loader *loader, LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        EACH_INSTRUCTION(at, function) {
            if (strcmp(callee_name(at), HIDDEN) == 0) {
                continue;
            }
            if (LLVMIsAGetElementPtrInst(at) && LLVMTypeOf(at) == plain_pointer(loader) &&
                may_leave(at)) {
                LLVMValueRef call = hide_before(loader, module, at, LLVMGetNextInstruction(at));
                LLVMReplaceAllUsesWith(at, call);
                LLVMSetOperand(call, 0, at);
            } else {
                hide_operands(loader, module, at);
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
