// Turns `!zk_multi_prover !{!"1"}` on an instruction into a call of __assigner_prover before it.
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"

#define PROVER_TAG "zk_multi_prover"
#define PROVER_FUNCTION "__assigner_prover"

enum { MOST_DIGITS = 9 };

static bool read_number(LLVMValueRef tag, uint32_t *number) {
    LLVMValueRef operand = NULL;
    if (LLVMIsAMDNode(tag) && LLVMGetMDNodeNumOperands(tag) == 1) {
        LLVMGetMDNodeOperands(tag, &operand);
    }
    unsigned length = 0;
    const char *digits = LLVMIsAMDString(operand) ? LLVMGetMDString(operand, &length) : NULL;
    *number = 0;
    for (unsigned i = 0; i < length; i++) {
        if (digits[i] < '0' || digits[i] > '9' || i == MOST_DIGITS) {
            return false;
        }
        *number = 10 * *number + (uint32_t)(digits[i] - '0');
    }
    return length > 0;
}

static void insert_call(Loader *loader, LLVMValueRef tagged, uint32_t prover) {
    LLVMTypeRef word = LLVMInt32TypeInContext(loader->context);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(loader->context), &word, 1, false);
    LLVMValueRef function = LLVMGetNamedFunction(loader->module, PROVER_FUNCTION);
    function = function ? function : LLVMAddFunction(loader->module, PROVER_FUNCTION, type);
    LLVMValueRef at = tagged;
    while (LLVMIsAPHINode(at)) {
        at = LLVMGetNextInstruction(at);
    }
    lower_position_at(loader, at);
    LLVMValueRef number = LLVMConstInt(word, prover, false);
    LLVMValueRef call = LLVMBuildCall2(loader->builder, type, function, &number, 1, "");
    map_set(loader, &loader->origins, call, origin_of(loader, tagged));
}

static bool lower_function(Loader *loader, LLVMValueRef function, unsigned kind) {
    // Repeating a tag does nothing, unless other code has run in between.
    uint32_t repeated = IR_NONE;
    EACH_INSTRUCTION(instruction, function) {
        LLVMValueRef tag = LLVMGetMetadata(instruction, kind);
        uint32_t prover = repeated;
        if (tag && !read_number(tag, &prover)) {
            Place place = instruction_place(loader, instruction, function_place(loader, function));
            return DIAG_FAIL(loader->diag, ASSIGNER_BAD_INPUT, place,
                             "!" PROVER_TAG
                             " needs a prover's number as a string, as in !{!\"1\"}");
        }
        if (prover != repeated) {
            insert_call(loader, instruction, prover);
        }
        bool leaves = LLVMIsATerminatorInst(instruction) || LLVMIsACallInst(instruction);
        repeated = leaves ? IR_NONE : prover;
    }
    return true;
}

bool lower_prover_tags(Loader *loader) {
    unsigned kind = LLVMGetMDKindIDInContext(loader->context, PROVER_TAG, strlen(PROVER_TAG));
    EACH_FUNCTION(function, loader->module) {
        if (!lower_function(loader, function, kind)) {
            return false;
        }
    }
    return true;
}
