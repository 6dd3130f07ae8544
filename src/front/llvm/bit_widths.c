// Finds the N of a function's _BitInt(N) parameters and result. Unoptimised code extends each from
// iN when it stores it to its variable.
#include <stdio.h>

#include "front/llvm/passes.h"
#include "front/llvm/signature.h"

static void note(LLVMValueRef function, unsigned index, LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind) {
        char bits[16];
        (void)snprintf(bits, sizeof bits, "%u", LLVMGetIntTypeWidth(type));
        tag_set(function, index, TAG_BITS, bits);
    }
}

// The type of what `store` stores to `address`, before any extension.
static LLVMTypeRef extended_from(LLVMValueRef store, LLVMValueRef address) {
    if (!LLVMIsAStoreInst(store) || LLVMGetOperand(store, 1) != address) {
        return NULL;
    }
    LLVMValueRef value = LLVMGetOperand(store, 0);
    bool is_extended = LLVMIsASExtInst(value) || LLVMIsAZExtInst(value);
    return LLVMTypeOf(is_extended ? LLVMGetOperand(value, 0) : value);
}

static bool is_bit_precise(const SourceValue *value) {
    return value->shape && value->shape->is_bit_precise && !value->pointee;
}

static void note_parameters(const Signature *signature) {
    unsigned next = 0;
    EACH_VARIABLE_RECORD(record, signature->function) {
        if (next == signature->parameter_count) {
            break;
        }
        const SourceValue *parameter = &signature->parameters[next++];
        LLVMTypeRef type = extended_from(LLVMGetPreviousInstruction(record.before), record.slot);
        if (type && is_bit_precise(parameter)) {
            note(signature->function, parameter->first + 1, type);
        }
    }
}

static bool is_padded_in(LLVMTypeRef type, uint64_t memory_bits) {
    uint64_t bits = LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    return memory_bits >= 64 && bits > memory_bits / 2 && bits < memory_bits;
}

// A result in registers goes through the function's first slot, and one in memory is extended last.
static void note_result(const Signature *signature) {
    LLVMValueRef function = signature->function;
    LLVMValueRef slot = LLVMIsAAllocaInst(first_instruction(function));
    if (signature->result.passing != PASS_BY_ADDRESS) {
        // A width that needs no coercion may have no such slot, but then fills its memory.
        LLVMTypeRef type = slot ? LLVMGetAllocatedType(slot) : NULL;
        const Shape *shape = signature->result.shape;
        note(function, LLVMAttributeReturnIndex,
             type && is_padded_in(type, shape->memory_bits) ? type : shape->leaf);
    } else {
        EACH_INSTRUCTION(at, function) {
            LLVMTypeRef type = LLVMIsAReturnInst(at) ? extended_from(LLVMGetPreviousInstruction(at),
                                                                     LLVMGetParam(function, 0))
                                                     : NULL;
            if (type) {
                note(function, LLVMAttributeReturnIndex, type);
            }
        }
    }
}

// In optimised code these patterns could mean anything, and variables are never only declared.
static bool is_unoptimized(LLVMValueRef function) {
    EACH_VARIABLE_RECORD(record, function) {
        if (record.kind != LLVMDbgRecordDeclare) {
            return false;
        }
    }
    return true;
}

void note_bit_widths(Loader *loader, LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        const Signature *signature =
            may_be_entry(function) ? signature_read(loader, function) : NULL;
        if (signature && is_unoptimized(function)) {
            note_parameters(signature);
            if (is_bit_precise(&signature->result)) {
                note_result(signature);
            }
        }
    }
}
