// Turns operations on float and double into integer code. Other float types are left as they are,
// and decode as unsupported.
#include "front/llvm/passes.h"
#include "front/llvm/soft_float.h"

typedef enum {
    PLAIN, // calls `function` on the operands
    COMPARE,
    NEGATE,
    ABSOLUTE,
    COPY_SIGN,
    MULTIPLY_ADD,
    SCALE,
    TO_SIGNED, // after `function`, if there is one
    TO_UNSIGNED,
    TO_SATURATED_SIGNED,
    TO_SATURATED_UNSIGNED,
    FROM_SIGNED,
    FROM_UNSIGNED,
    REDUCE
} Method;

typedef struct {
    LLVMOpcode opcode;
    Method method;
    const char *intrinsic;
    const char *function;
} Lowering;

enum { MOST_OPERANDS = 3, MOST_LANES = 4096 };

static const Lowering LOWERINGS[] = {
    {LLVMFAdd, PLAIN, NULL, "add"},
    {LLVMFSub, PLAIN, NULL, "subtract"},
    {LLVMFMul, PLAIN, NULL, "multiply"},
    {LLVMFDiv, PLAIN, NULL, "divide"},
    {LLVMFRem, PLAIN, NULL, "remainder"},
    {LLVMFPExt, PLAIN, NULL, "change_width"},
    {LLVMFPTrunc, PLAIN, NULL, "change_width"},
    {LLVMFCmp, COMPARE, NULL, NULL},
    {LLVMFNeg, NEGATE, NULL, NULL},
    {LLVMFPToSI, TO_SIGNED, NULL, NULL},
    {LLVMFPToUI, TO_UNSIGNED, NULL, NULL},
    {LLVMSIToFP, FROM_SIGNED, NULL, NULL},
    {LLVMUIToFP, FROM_UNSIGNED, NULL, NULL},
    {LLVMCall, ABSOLUTE, "llvm.fabs.", NULL},
    {LLVMCall, COPY_SIGN, "llvm.copysign.", NULL},
    {LLVMCall, MULTIPLY_ADD, "llvm.fmuladd.", NULL},
    {LLVMCall, PLAIN, "llvm.fma.", "fused_multiply_add"},
    {LLVMCall, PLAIN, "llvm.sqrt.", "square_root"},
    {LLVMCall, PLAIN, "llvm.minnum.", "minimum_number"},
    {LLVMCall, PLAIN, "llvm.maxnum.", "maximum_number"},
    {LLVMCall, PLAIN, "llvm.minimum.", "minimum"},
    {LLVMCall, PLAIN, "llvm.maximum.", "maximum"},
    {LLVMCall, PLAIN, "llvm.floor.", "floor"},
    {LLVMCall, PLAIN, "llvm.ceil.", "ceiling"},
    {LLVMCall, PLAIN, "llvm.trunc.", "truncate"},
    {LLVMCall, PLAIN, "llvm.round.", "round_away"},
    {LLVMCall, PLAIN, "llvm.roundeven.", "round_even"},
    {LLVMCall, PLAIN, "llvm.rint.", "round_even"},
    {LLVMCall, PLAIN, "llvm.nearbyint.", "round_even"},
    {LLVMCall, PLAIN, "llvm.canonicalize.", "canonicalize"},
    {LLVMCall, PLAIN, "llvm.is.fpclass.", "is_in_class"},
    {LLVMCall, SCALE, "llvm.ldexp.", "scale"},
    {LLVMCall, TO_SIGNED, "llvm.lround.", "round_away"},
    {LLVMCall, TO_SIGNED, "llvm.llround.", "round_away"},
    {LLVMCall, TO_SIGNED, "llvm.lrint.", "round_even"},
    {LLVMCall, TO_SIGNED, "llvm.llrint.", "round_even"},
    {LLVMCall, TO_SATURATED_SIGNED, "llvm.fptosi.sat.", NULL},
    {LLVMCall, TO_SATURATED_UNSIGNED, "llvm.fptoui.sat.", NULL},
    {LLVMCall, REDUCE, "llvm.vector.reduce.fadd.", "add"},
    {LLVMCall, REDUCE, "llvm.vector.reduce.fmul.", "multiply"},
    {LLVMCall, REDUCE, "llvm.vector.reduce.fmin.", "minimum_number"},
    {LLVMCall, REDUCE, "llvm.vector.reduce.fmax.", "maximum_number"},
    {LLVMCall, REDUCE, "llvm.vector.reduce.fminimum.", "minimum"},
    {LLVMCall, REDUCE, "llvm.vector.reduce.fmaximum.", "maximum"}};

typedef struct {
    const Loader *loader;
    const Lowering *lowering;
    LLVMValueRef instruction;
    LLVMTypeRef type; // of a lane of the result
    LLVMValueRef operands[MOST_OPERANDS];
    unsigned count;
} Operation;

static const Lowering *find_lowering(LLVMValueRef instruction) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    const char *callee = callee_name(instruction);
    if (opcode == LLVMCall && !has_prefix(callee, "llvm.")) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(LOWERINGS); i++) {
        const Lowering *lowering = &LOWERINGS[i];
        if (lowering->opcode == opcode &&
            (!lowering->intrinsic || has_prefix(callee, lowering->intrinsic))) {
            return lowering;
        }
    }
    return NULL;
}

static bool is_lowerable(const Loader *loader, LLVMTypeRef type) {
    LLVMTypeRef lane = lane_of(type);
    bool is_integer = LLVMGetTypeKind(lane) == LLVMIntegerTypeKind &&
                      !stand_in_meaning(&loader->stand_ins, LLVMGetIntTypeWidth(lane));
    return (is_integer || soft_width(lane)) && lane_count(type) <= MOST_LANES;
}

static LLVMValueRef take_lane(const Loader *loader, LLVMValueRef value, unsigned lane) {
    LLVMValueRef index = LLVMConstInt(LLVMInt32TypeInContext(loader->context), lane, false);
    return lane_count(LLVMTypeOf(value))
               ? LLVMBuildExtractElement(loader->builder, value, index, "")
               : value;
}

// A magnitude and a sign bit, joined: the trace keeps such a float unpacked.
static LLVMValueRef change_sign(const Operation *operation, const LLVMValueRef *operands) {
    LLVMBuilderRef builder = operation->loader->builder;
    Method method = operation->lowering->method;
    unsigned width = soft_width(operation->type);
    LLVMTypeRef type = LLVMIntTypeInContext(operation->loader->context, width);
    LLVMValueRef place = LLVMConstInt(type, width - 1, false);
    LLVMValueRef mask = LLVMConstInt(type, width == 32 ? INT32_MAX : INT64_MAX, false);
    LLVMValueRef bits =
        LLVMBuildAnd(builder, LLVMBuildBitCast(builder, operands[0], type, ""), mask, "");
    if (method != ABSOLUTE) {
        LLVMValueRef source = LLVMBuildBitCast(builder, operands[method == COPY_SIGN], type, "");
        LLVMValueRef sign = LLVMBuildXor(builder, LLVMBuildLShr(builder, source, place, ""),
                                         LLVMConstInt(type, method == NEGATE, false), "");
        bits = LLVMBuildOr(builder, bits, LLVMBuildShl(builder, sign, place, ""), "");
    }
    return LLVMBuildBitCast(builder, bits, operation->type, "");
}

static LLVMValueRef lower_lane(const Operation *operation, unsigned lane) {
    const Loader *loader = operation->loader;
    const char *function = operation->lowering->function;
    Method method = operation->lowering->method;
    LLVMTypeRef type = operation->type;
    LLVMValueRef operands[MOST_OPERANDS] = {0};
    for (unsigned i = 0; i < operation->count; i++) {
        operands[i] = take_lane(loader, operation->operands[i], lane);
    }
    unsigned width = soft_width(LLVMTypeOf(operands[0]));
    switch (method) {
    case COMPARE:
        return soft_compare(loader, LLVMGetFCmpPredicate(operation->instruction), operands[0],
                            operands[1]);
    case NEGATE:
    case ABSOLUTE:
    case COPY_SIGN:
        return change_sign(operation, operands);
    case MULTIPLY_ADD: // plain x86-64 has no fused instruction, so it rounds twice
        operands[1] = soft_call(loader, "multiply", width, type, operands, 2);
        return soft_call(loader, "add", width, type, operands + 1, 2);
    case SCALE:
        operands[1] = LLVMBuildIntCast2(loader->builder, operands[1],
                                        LLVMInt64TypeInContext(loader->context), true, "");
        return soft_call(loader, function, width, type, operands, 2);
    case TO_SIGNED:
    case TO_UNSIGNED:
        if (function) {
            operands[0] = soft_call(loader, function, width, LLVMTypeOf(operands[0]), operands, 1);
        }
        return soft_to_integer(loader, operands[0], type, method == TO_SIGNED);
    case TO_SATURATED_SIGNED:
    case TO_SATURATED_UNSIGNED:
        return soft_to_saturated(loader, operands[0], type, method == TO_SATURATED_SIGNED);
    case FROM_SIGNED:
    case FROM_UNSIGNED:
        return soft_from_integer(loader, operands[0], type, method == FROM_SIGNED);
    default:
        return soft_call(loader, function, width, type, operands, operation->count);
    }
}

// In lane order, from the start value if there is one.
static LLVMValueRef reduce(const Operation *operation) {
    const Loader *loader = operation->loader;
    LLVMValueRef vector = operation->operands[operation->count - 1];
    LLVMValueRef result = take_lane(loader, operation->operands[0], 0);
    for (unsigned lane = operation->count == 1; lane < lane_count(LLVMTypeOf(vector)); lane++) {
        LLVMValueRef pair[] = {result, take_lane(loader, vector, lane)};
        result = soft_call(loader, operation->lowering->function, soft_width(operation->type),
                           operation->type, pair, 2);
    }
    return result;
}

LLVMValueRef lower_float(Loader *loader, LLVMValueRef instruction) {
    const Lowering *lowering = find_lowering(instruction);
    LLVMTypeRef type = LLVMTypeOf(instruction);
    if (!lowering || !is_lowerable(loader, type)) {
        return NULL;
    }
    Operation operation = {loader, lowering, instruction, lane_of(type), {0}, 0};
    operation.count = lowering->intrinsic ? LLVMGetNumArgOperands(instruction)
                                          : (unsigned)LLVMGetNumOperands(instruction);
    for (unsigned i = 0; i < operation.count; i++) {
        if (i == MOST_OPERANDS ||
            !is_lowerable(loader, LLVMTypeOf(LLVMGetOperand(instruction, i)))) {
            return NULL;
        }
        operation.operands[i] = LLVMGetOperand(instruction, i);
    }
    if (lowering->method == REDUCE) {
        return reduce(&operation);
    }
    LLVMValueRef result = lane_count(type) ? LLVMGetPoison(type) : lower_lane(&operation, 0);
    for (unsigned lane = 0; lane < lane_count(type); lane++) {
        LLVMValueRef index = LLVMConstInt(LLVMInt32TypeInContext(loader->context), lane, false);
        result = LLVMBuildInsertElement(loader->builder, result, lower_lane(&operation, lane),
                                        index, "");
    }
    return result;
}
