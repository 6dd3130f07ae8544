// Optimisation deletes the store that ties a parameter to its annotated slot. What may be left is
// debug information, the slot's name, or only its type and its turn among the annotations.
#include "ir/llvm/private_slots.h"

#include <llvm-c/Target.h>

#include "ir/llvm/passes.h"
#include "ir/llvm/signature.h"

typedef enum { UNDECIDED, DECIDED, NO_PARAMETER } Finding;

static void mark_range(LLVMValueRef function, unsigned first, unsigned count) {
    for (unsigned i = first; i < first + count; i++) {
        tag_set(function, i + 1, TAG_PRIVATE, "");
    }
}

static bool mark_argument(LLVMValueRef argument) {
    LLVMValueRef function = LLVMGetParamParent(argument);
    unsigned index = 0;
    while (LLVMGetParam(function, index) != argument) {
        index++;
    }
    mark_range(function, index, 1);
    return true;
}

static LLVMValueRef base_of(LLVMValueRef pointer) {
    // Unreachable code may compute a pointer from itself.
    for (unsigned steps = 0; steps < 8; steps++) {
        if (LLVMIsAGetElementPtrInst(pointer) || LLVMIsABitCastInst(pointer)) {
            pointer = LLVMGetOperand(pointer, 0);
        }
    }
    return pointer;
}

static Finding by_debug_info(Loader *loader, const Signature *signature, LLVMValueRef function,
                             LLVMValueRef slot) {
    EACH_INSTRUCTION(at, function) {
        LLVMValueRef address = NULL;
        Node variable = described_variable(loader, at, &address);
        if (!variable || address != slot) {
            continue;
        }
        unsigned number = argument_number(variable);
        if (!number) {
            return NO_PARAMETER;
        }
        if (node_operand(loader, variable, VARIABLE_SCOPE) != subprogram_of(loader, function)) {
            return DECIDED; // a parameter of an inlined function
        }
        if (!signature || number > signature->parameter_count) {
            return UNDECIDED;
        }
        const SourceValue *parameter = &signature->parameters[number - 1];
        mark_range(function, parameter->first, parameter->count);
        return DECIDED;
    }
    return UNDECIDED;
}

// Follows the copies that the prologue makes before `end`, back to the arguments.
static bool by_stores(LLVMValueRef slot, LLVMValueRef end, unsigned depth) {
    if (LLVMIsAArgument(slot)) {
        return mark_argument(slot);
    }
    bool is_found = false;
    for (LLVMValueRef at = end; depth < 3 && (at = LLVMGetPreviousInstruction(at));) {
        if (has_prefix(callee_name(at), "llvm.memcpy") && base_of(LLVMGetOperand(at, 0)) == slot) {
            is_found |= by_stores(base_of(LLVMGetOperand(at, 1)), at, depth + 1);
        }
        if (!LLVMIsAStoreInst(at) || base_of(LLVMGetOperand(at, 1)) != slot) {
            continue;
        }
        LLVMValueRef value = LLVMGetOperand(at, 0);
        for (unsigned casts = 0; casts < 2 && LLVMIsACastInst(value); casts++) {
            value = LLVMGetOperand(value, 0);
        }
        if (LLVMIsAArgument(value)) {
            is_found |= mark_argument(value);
        } else if (LLVMIsALoadInst(value)) {
            is_found |= by_stores(base_of(LLVMGetOperand(value, 0)), at, depth + 1);
        }
    }
    return is_found;
}

// Clang names a slot "x.addr" or "x", and its arguments "x" or "x.coerce0" and so on.
static bool by_name(LLVMValueRef function, LLVMValueRef slot) {
    const char *name = value_name(slot);
    size_t length = strcspn(name, ".");
    bool is_found = false;
    for (unsigned i = 0; length && i < LLVMCountParams(function); i++) {
        const char *other = value_name(LLVMGetParam(function, i));
        if (strncmp(other, name, length) == 0 &&
            (!other[length] || has_prefix(other + length, ".coerce"))) {
            mark_range(function, i, 1);
            is_found = true;
        }
    }
    return is_found;
}

// Only the slots of local variables and inlined functions have a marked lifetime.
static bool has_lifetime(LLVMValueRef slot) {
    EACH_USE(use, slot) {
        if (has_prefix(callee_name(LLVMGetUser(use)), "llvm.lifetime.start")) {
            return true;
        }
    }
    return false;
}

static bool is_piece(LLVMValueRef function, unsigned index) {
    return !builtin_attribute(function, index + 1, "noundef") &&
           !type_attribute(function, index + 1, "sret");
}

// How many parameters a slot takes. 0 if we cannot tell.
static unsigned slot_length(LLVMValueRef function, LLVMValueRef slot) {
    if (!LLVMIsAAllocaInst(slot)) {
        return 0;
    }
    LLVMTypeRef type = LLVMGetAllocatedType(slot);
    uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(LLVMGetGlobalParent(function)), type);
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    if (is_struct && size > 1 && size <= 16 && LLVMGetAlignment(slot) <= 8) {
        return size > 8 ? 2 : 1;
    }
    return !is_struct && size <= 8 && LLVMGetTypeKind(type) != LLVMVectorTypeKind;
}

static bool slot_fits(LLVMValueRef function, LLVMValueRef slot, unsigned first, unsigned length) {
    if (first >= LLVMCountParams(function) || length > LLVMCountParams(function) - first) {
        return false;
    }
    LLVMTypeRef type = LLVMGetAllocatedType(slot);
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
        return is_piece(function, first) && is_piece(function, first + length - 1);
    }
    LLVMTypeRef passed = LLVMTypeOf(LLVMGetParam(function, first));
    if (type_attribute(function, first + 1, "byval") ||
        type_attribute(function, first + 1, "sret")) {
        return false;
    }
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind ||
        LLVMGetTypeKind(passed) != LLVMIntegerTypeKind) {
        return type == passed;
    }
    // A bool or a _BitInt is narrower than its slot.
    unsigned bits = LLVMGetIntTypeWidth(passed);
    unsigned room = LLVMGetIntTypeWidth(type);
    return bits <= room && (room == 8 || bits > room / 2);
}

// Annotations keep the parameters' order. If placing each as early as it fits and placing each as
// late as it fits agree, there is no other way to place them.
static bool by_order(Loader *loader, LLVMValueRef function, LLVMValueRef *slots, size_t count) {
    unsigned total = LLVMCountParams(function);
    unsigned *earliest = SCRATCH(loader, unsigned, count);
    unsigned at = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned length = slot_length(function, slots[i]);
        while (length && at < total && !slot_fits(function, slots[i], at, length)) {
            at++;
        }
        if (!length || at >= total) {
            return false;
        }
        earliest[i] = at;
        at += length;
    }
    for (size_t i = count; i--; total = earliest[i]) {
        unsigned length = slot_length(function, slots[i]);
        for (at = earliest[i] + 1; at + length <= total; at++) {
            if (slot_fits(function, slots[i], at, length)) {
                return false;
            }
        }
        mark_range(function, earliest[i], length);
    }
    return true;
}

bool mark_private_slots(Loader *loader, LLVMValueRef function, LLVMValueRef *calls, size_t count) {
    const Signature *signature = signature_read(loader, function);
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        LLVMValueRef slot = base_of(LLVMGetOperand(calls[i], 0));
        Finding finding = by_debug_info(loader, signature, function, slot);
        if (finding == NO_PARAMETER) {
            return false;
        }
        if (finding == UNDECIDED && !(LLVMIsAAllocaInst(slot) && has_lifetime(slot)) &&
            !by_stores(slot, calls[i], 0) && !by_name(function, slot)) {
            calls[left++] = slot;
        }
    }
    return by_order(loader, function, calls, left);
}
