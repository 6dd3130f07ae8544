// Operations that are undefined for some of their operands.
#include "front/llvm/debug_info.h"
#include "front/llvm/harden.h"
#include "front/llvm/origins.h"

// 0 unless the value is an integer or a vector of them. A field's stand-in is none.
static unsigned lane_bits(const Hardener *hardener, LLVMValueRef value) {
    LLVMTypeRef type = lane_of(LLVMTypeOf(value));
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && !dialect_type_of(hardener->loader, type)
               ? LLVMGetIntTypeWidth(type)
               : 0;
}

static LLVMValueRef splat(const Hardener *hardener, LLVMTypeRef type, uint64_t value) {
    LLVMValueRef lane = LLVMConstInt(lane_of(type), value, false);
    if (type == lane_of(type)) {
        return lane;
    }
    LLVMValueRef *lanes = SCRATCH(hardener->loader, LLVMValueRef, LLVMGetVectorSize(type));
    for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
        lanes[i] = lane;
    }
    return LLVMConstVector(lanes, LLVMGetVectorSize(type));
}

static void require(const Hardener *hardener, const char *name, LLVMValueRef holds) {
    if (!LLVMIsAConstantInt(holds) || LLVMIsNull(holds)) {
        harden_call(hardener, name, NULL, &holds, 1, TOUCHES_NOTHING_VISIBLE);
    }
}

// x << n | x >> (32 - n) is how much code rotates, and on x86-64 it is right for n = 0 too.
static bool completes_rotation(LLVMValueRef shift, unsigned bits) {
    LLVMValueRef amount = LLVMGetOperand(shift, 1);
    while (LLVMIsACastInst(amount) && LLVMGetOperand(amount, 0) != amount &&
           LLVMGetOperand(amount, 0) == LLVMGetPreviousInstruction(amount)) {
        amount = LLVMGetOperand(amount, 0);
    }
    LLVMValueRef whole =
        LLVMIsABinaryOperator(amount) && LLVMGetInstructionOpcode(amount) == LLVMSub
            ? LLVMIsAConstantInt(LLVMGetOperand(amount, 0))
            : NULL;
    LLVMUseRef use = LLVMGetFirstUse(shift);
    if (!whole || LLVMGetIntTypeWidth(LLVMTypeOf(whole)) > 64 ||
        LLVMConstIntGetZExtValue(whole) != bits || !use || LLVMGetNextUse(use) ||
        LLVMGetInstructionOpcode(LLVMGetUser(use)) != LLVMOr) {
        return false;
    }
    LLVMValueRef both = LLVMGetUser(use);
    LLVMValueRef other = LLVMGetOperand(both, LLVMGetOperand(both, 0) == shift);
    LLVMOpcode opposite = LLVMGetInstructionOpcode(shift) == LLVMShl ? LLVMLShr : LLVMShl;
    return LLVMIsAInstruction(other) && LLVMGetInstructionOpcode(other) == opposite;
}

static void harden_shift(const Hardener *hardener, LLVMValueRef shift) {
    LLVMValueRef amount = LLVMGetOperand(shift, 1);
    LLVMTypeRef type = LLVMTypeOf(shift);
    unsigned bits = lane_bits(hardener, shift);
    bool is_register = type == lane_of(type) && bits >= 8 && bits <= 128 && !(bits & (bits - 1));
    bool wraps = is_register && (!hardener->is_literal || hardener->allows_overruns);
    if (bits && hardener->is_literal && !wraps) {
        wraps = is_register && bits >= 32 && completes_rotation(shift, bits);
        amount = harden_below(hardener, "__assigner_check_shift", amount, bits + wraps);
    }
    if (wraps) {
        // x86-64 reads five bits of the count, or as many as a wider operand needs.
        LLVMValueRef mask = LLVMConstInt(type, bits < 32 ? 31 : bits - 1, false);
        amount = LLVMBuildAnd(hardener->loader->builder, amount, mask, "");
    }
    LLVMSetOperand(shift, 1, amount);
}

typedef struct {
    unsigned bits;
    unsigned fraction_bits;
} FloatFormat;

// The bits of 2^exponent, or of infinity if that is too large.
static uint64_t power_of_two(FloatFormat format, unsigned exponent) {
    uint64_t bias = ((uint64_t)1 << (format.bits - format.fraction_bits - 2)) - 1;
    return (bias + (exponent <= bias ? exponent : bias + 1)) << format.fraction_bits;
}

// Floats of one sign are ordered as their bits are, and a NaN lies above them all.
static LLVMValueRef is_nearer_zero(const Hardener *hardener, LLVMValueRef value, FloatFormat format,
                                   uint64_t negative_limit, uint64_t positive_limit) {
    LLVMBuilderRef builder = hardener->loader->builder;
    LLVMTypeRef type = LLVMIntTypeInContext(hardener->loader->context, format.bits);
    if (LLVMTypeOf(value) != lane_of(LLVMTypeOf(value))) {
        type = LLVMVectorType(type, LLVMGetVectorSize(LLVMTypeOf(value)));
    }
    uint64_t sign = (uint64_t)1 << (format.bits - 1);
    LLVMValueRef bits = LLVMBuildBitCast(builder, value, type, "");
    LLVMValueRef is_negative = LLVMBuildIsNotNull(
        builder, LLVMBuildLShr(builder, bits, splat(hardener, type, format.bits - 1), ""), "");
    LLVMValueRef limit =
        LLVMBuildSelect(builder, is_negative, splat(hardener, type, negative_limit),
                        splat(hardener, type, positive_limit), "");
    LLVMValueRef magnitude = LLVMBuildAnd(builder, bits, splat(hardener, type, sign - 1), "");
    return LLVMBuildICmp(builder, LLVMIntULT, magnitude, limit, "");
}

static void harden_conversion(const Hardener *hardener, LLVMValueRef conversion, bool is_signed) {
    LLVMValueRef value = LLVMGetOperand(conversion, 0);
    LLVMTypeKind kind = LLVMGetTypeKind(lane_of(LLVMTypeOf(value)));
    FloatFormat format = kind == LLVMFloatTypeKind ? (FloatFormat){32, 23} : (FloatFormat){64, 52};
    unsigned bits = lane_bits(hardener, conversion);
    if (!bits || (kind != LLVMFloatTypeKind && kind != LLVMDoubleTypeKind)) {
        return;
    }
    uint64_t above = power_of_two(format, bits - is_signed);
    if (hardener->is_literal) {
        // The fraction is dropped first, so the limit below is -1, or the least integer less one.
        uint64_t below = is_signed ? above : power_of_two(format, 0);
        if (is_signed && above < power_of_two(format, UINT32_MAX)) {
            below +=
                bits <= format.fraction_bits ? (uint64_t)1 << (format.fraction_bits + 1 - bits) : 1;
        }
        require(hardener, "__assigner_check_conversion",
                is_nearer_zero(hardener, value, format, below, above));
    } else if (!is_signed && bits == 64) {
        // The other widths give x86-64's result as they are; this one gives it for 2^63.
        LLVMValueRef fits =
            is_nearer_zero(hardener, value, format, power_of_two(format, 63), above);
        LLVMTypeRef type = LLVMTypeOf(conversion);
        LLVMValueRef top =
            LLVMBuildUIToFP(hardener->loader->builder, splat(hardener, type, (uint64_t)1 << 63),
                            LLVMTypeOf(value), "");
        LLVMSetOperand(conversion, 0,
                       LLVMBuildSelect(hardener->loader->builder, fits, value, top, ""));
    }
}

static LLVMValueRef metadata(const Hardener *hardener, LLVMValueRef instruction, const char *name) {
    return LLVMGetMetadata(instruction, LLVMGetMDKindIDInContext(hardener->loader->context, name,
                                                                 (unsigned)strlen(name)));
}

// Clang narrows a loaded bool at once, and for the optimiser it notes the range.
static bool loads_bool(const Hardener *hardener, LLVMValueRef value) {
    if (!LLVMIsALoadInst(value) ||
        LLVMTypeOf(value) != LLVMInt8TypeInContext(hardener->loader->context)) {
        return false;
    }
    if (hardener->is_literal) {
        LLVMValueRef next = LLVMGetNextInstruction(value);
        return LLVMIsATruncInst(next) && LLVMGetOperand(next, 0) == value &&
               lane_bits(hardener, next) == 1;
    }
    Nodes range = node_operands(hardener->loader, metadata(hardener, value, "range"));
    return metadata(hardener, value, "noundef") && range.count == 2 &&
           LLVMConstIntGetZExtValue(range.items[0]) == 0 &&
           LLVMConstIntGetZExtValue(range.items[1]) == 2;
}

static void harden_bool(const Hardener *hardener, LLVMValueRef load) {
    LLVMValueRef next = LLVMGetNextInstruction(load);
    LLVMPositionBuilderBefore(hardener->loader->builder, next);
    LLVMSetCurrentDebugLocation2(hardener->loader->builder, LLVMInstructionGetDebugLoc(load));
    LLVMValueRef checked = harden_below(hardener, "__assigner_check_bool", load, 2);
    LLVMReplaceAllUsesWith(load, checked);
    LLVMSetOperand(checked, 0, load);
    map_set(hardener->loader, &hardener->loader->origins, checked,
            origin_of(hardener->loader, load));
}

static void harden_lane(const Hardener *hardener, LLVMValueRef instruction, unsigned operand) {
    LLVMTypeRef vector = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    if (LLVMGetTypeKind(vector) == LLVMVectorTypeKind) {
        LLVMSetOperand(instruction, operand,
                       harden_below(hardener, "__assigner_check_index",
                                    LLVMGetOperand(instruction, operand),
                                    LLVMGetVectorSize(vector)));
    }
}

static void require_nonzero(const Hardener *hardener, const char *name, LLVMValueRef value) {
    if (lane_bits(hardener, value)) {
        require(hardener, name, LLVMBuildIsNotNull(hardener->loader->builder, value, ""));
    }
}

// The interpreter catches these itself, if the optimiser leaves them there.
static void shield_from_optimiser(const Hardener *hardener, LLVMValueRef instruction) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem) {
        require_nonzero(hardener, "__assigner_check_divisor", LLVMGetOperand(instruction, 1));
    } else if (strcmp(callee_name(instruction), "llvm.assume") == 0) {
        require(hardener, "__assigner_check_assumption", LLVMGetOperand(instruction, 0));
    } else if (opcode == LLVMUnreachable) {
        require(hardener, "__assigner_check_reached",
                LLVMConstNull(LLVMInt1TypeInContext(hardener->loader->context)));
    }
}

// __builtin_ffs and __builtin_clzg count first, and then choose another answer for 0.
static bool is_selected(LLVMValueRef count) {
    for (unsigned steps = 0; steps < 3 && LLVMGetFirstUse(count) && !LLVMIsAICmpInst(count);
         steps++) {
        count = LLVMGetUser(LLVMGetFirstUse(count));
        if (LLVMIsASelectInst(count)) {
            return true;
        }
    }
    return false;
}

static void harden_literal(const Hardener *hardener, LLVMValueRef instruction) {
    const char *callee = callee_name(instruction);
    if (LLVMIsAExtractElementInst(instruction) || LLVMIsAInsertElementInst(instruction)) {
        harden_lane(hardener, instruction, (unsigned)LLVMGetNumOperands(instruction) - 1);
    } else if ((has_prefix(callee, "llvm.ctlz.") || has_prefix(callee, "llvm.cttz.")) &&
               !LLVMIsNull(LLVMGetOperand(instruction, 1)) && !is_selected(instruction)) {
        require_nonzero(hardener, "__assigner_check_count", LLVMGetOperand(instruction, 0));
    } else if (hardener->will_be_optimised) {
        shield_from_optimiser(hardener, instruction);
    }
}

void harden_operation(const Hardener *hardener, LLVMValueRef instruction) {
    LLVMValueRef before = LLVMGetPreviousInstruction(instruction);
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr) {
        harden_shift(hardener, instruction);
    } else if (opcode == LLVMFPToSI || opcode == LLVMFPToUI) {
        harden_conversion(hardener, instruction, opcode == LLVMFPToSI);
    } else if (!hardener->is_trusted && loads_bool(hardener, instruction)) {
        harden_bool(hardener, instruction);
    } else if (hardener->is_literal) {
        harden_literal(hardener, instruction);
    }
    harden_share_origin(hardener, before, instruction);
}
