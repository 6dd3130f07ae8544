// Debug information or the prologue's stores tie a parameter to its slot. Optimisation deletes some
// of the stores; where neither is left nothing is guessed, since a wrong guess publishes a secret
// or hands a public input to the prover.
#include "front/llvm/private_slots.h"

#include <llvm-c/Target.h>

#include "front/llvm/passes.h"
#include "front/llvm/signature.h"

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

static Finding by_debug_info(Loader *loader, LLVMValueRef function, Node variable) {
    if (!variable) {
        return UNDECIDED;
    }
    unsigned number = argument_number(variable);
    if (!number) {
        return NO_PARAMETER;
    }
    if (node_operand(loader, variable, VARIABLE_SCOPE) != subprogram_of(loader, function)) {
        return DECIDED; // a parameter of an inlined function
    }
    const Signature *signature = signature_read(loader, function);
    if (!signature || number > signature->parameter_count) {
        return UNDECIDED;
    }
    const SourceValue *parameter = &signature->parameters[number - 1];
    mark_range(function, parameter->first, parameter->count);
    return DECIDED;
}

static bool comes_before(LLVMValueRef first, LLVMValueRef second) {
    while (first && first != second) {
        first = LLVMGetNextInstruction(first);
    }
    return first != NULL;
}

// Whether a slot may take its parameter through this other one, as the ABI's pieces do. The slots
// of an inlined function are filled alike, but they come first, or are copies of large values.
static bool is_staging(LLVMValueRef other, LLVMValueRef slot, bool is_copied) {
    enum { MOST_BYTES_IN_PIECES = 16 };
    if (!LLVMIsAAllocaInst(other) || !LLVMIsAAllocaInst(slot)) {
        return false;
    }
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(slot)));
    return is_copied ? LLVMABISizeOfType(LLVMGetModuleDataLayout(module),
                                         LLVMGetAllocatedType(slot)) <= MOST_BYTES_IN_PIECES &&
                           comes_before(slot, other)
                     : comes_before(other, slot);
}

// Follows the copies that the prologue makes before `end`, back to the arguments.
static bool by_stores(LLVMValueRef slot, LLVMValueRef end, unsigned depth) {
    if (LLVMIsAArgument(slot)) {
        return mark_argument(slot);
    }
    bool is_found = false;
    for (LLVMValueRef at = end; depth < 3 && (at = LLVMGetPreviousInstruction(at));) {
        if (has_prefix(callee_name(at), "llvm.memcpy") && base_of(LLVMGetOperand(at, 0)) == slot) {
            LLVMValueRef other = base_of(LLVMGetOperand(at, 1));
            is_found |= is_staging(other, slot, true) && by_stores(other, at, depth + 1);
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
            LLVMValueRef other = base_of(LLVMGetOperand(value, 0));
            // A parameter that is passed by address may be loaded from there.
            is_found |= (is_staging(other, slot, false) || LLVMIsAArgument(other)) &&
                        by_stores(other, at, depth + 1);
        }
    }
    return is_found;
}

bool mark_private_slot(Loader *loader, LLVMValueRef function, LLVMValueRef annotation,
                       const IrSource *source) {
    LLVMValueRef slot = base_of(LLVMGetOperand(annotation, 0));
    Finding finding = by_debug_info(loader, function, variable_in(slot, annotation));
    // A parameter that is passed in memory is its own slot; an inlined function gets a copy.
    bool is_shown = is_unoptimised(function, source) || LLVMIsAArgument(slot);
    return finding == DECIDED ||
           (finding == UNDECIDED && is_shown && by_stores(slot, annotation, 0));
}

static bool is_private(const char *privacy, bool ends_in_pack, size_t position) {
    size_t count = strlen(privacy);
    return position < count ? privacy[position] == '1'
                            : ends_in_pack && count && privacy[count - 1] == '1';
}

bool mark_private_parameters(Loader *loader, LLVMValueRef function, const char *privacy,
                             bool ends_in_pack, const IrSource *source) {
    const Signature *signature = signature_read(loader, function);
    if (signature) {
        for (unsigned i = 0; i < signature->parameter_count; i++) {
            const SourceValue *parameter = &signature->parameters[i];
            mark_range(function, parameter->first,
                       is_private(privacy, ends_in_pack, i) ? parameter->count : 0);
        }
        return ends_in_pack || signature->parameter_count == strlen(privacy);
    }
    size_t described = 0;
    EACH_VARIABLE_RECORD(record, function) {
        Node variable = record.variable;
        if (record.kind != LLVMDbgRecordDeclare ||
            node_operand(loader, variable, VARIABLE_SCOPE) != subprogram_of(loader, function)) {
            continue;
        }
        unsigned number = argument_number(variable);
        described += number != 0;
        if (number && is_private(privacy, ends_in_pack, number - 1) &&
            !(record.slot && by_stores(record.slot, record.before, 0))) {
            return false;
        }
    }
    return is_unoptimised(function, source) && described + ends_in_pack >= strlen(privacy);
}
