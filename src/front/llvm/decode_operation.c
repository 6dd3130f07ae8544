// One instruction or constant expression.
#include "front/llvm/decoder.h"

static IrOpcode translate(LLVMOpcode opcode) {
    static const struct {
        LLVMOpcode theirs;
        IrOpcode ours;
    } opcodes[] = {{LLVMLoad, IR_LOAD},
                   {LLVMStore, IR_STORE},
                   {LLVMCall, IR_CALL},
                   {LLVMInvoke, IR_CALL},
                   {LLVMGetElementPtr, IR_GETELEMENTPTR},
                   {LLVMAlloca, IR_ALLOCA},
                   {LLVMBr, IR_BRANCH},
                   {LLVMAdd, IR_ADD},
                   {LLVMSub, IR_SUB},
                   {LLVMMul, IR_MUL},
                   {LLVMUDiv, IR_UDIV},
                   {LLVMSDiv, IR_SDIV},
                   {LLVMURem, IR_UREM},
                   {LLVMSRem, IR_SREM},
                   {LLVMShl, IR_SHL},
                   {LLVMLShr, IR_LSHR},
                   {LLVMAShr, IR_ASHR},
                   {LLVMAnd, IR_AND},
                   {LLVMOr, IR_OR},
                   {LLVMXor, IR_XOR},
                   {LLVMICmp, IR_ICMP},
                   {LLVMTrunc, IR_TRUNC},
                   {LLVMZExt, IR_ZEXT},
                   {LLVMSExt, IR_SEXT},
                   {LLVMPtrToInt, IR_PTRTOINT},
                   {LLVMPtrToAddr, IR_PTRTOINT},
                   {LLVMIntToPtr, IR_INTTOPTR},
                   {LLVMBitCast, IR_BITCAST},
                   {LLVMAddrSpaceCast, IR_BITCAST},
                   {LLVMFreeze, IR_FREEZE},
                   {LLVMSelect, IR_SELECT},
                   {LLVMExtractValue, IR_EXTRACTVALUE},
                   {LLVMInsertValue, IR_INSERTVALUE},
                   {LLVMExtractElement, IR_EXTRACTELEMENT},
                   {LLVMInsertElement, IR_INSERTELEMENT},
                   {LLVMShuffleVector, IR_SHUFFLEVECTOR},
                   {LLVMPHI, IR_PHI},
                   {LLVMSwitch, IR_SWITCH},
                   {LLVMRet, IR_RETURN},
                   {LLVMUnreachable, IR_UNREACHABLE}};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        if (opcodes[i].theirs == opcode) {
            return opcodes[i].ours;
        }
    }
    return IR_UNSUPPORTED;
}

// Takes the first `count` operands.
static void take_operands(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value,
                          unsigned count) {
    IrOperand *operands = KEEP(decoder->loader, IrOperand, count);
    for (unsigned i = 0; i < count; i++) {
        operands[i] = decode_operand(decoder, LLVMGetOperand(value, i));
    }
    decoded->operands = operands;
    decoded->operand_count = count;
}

static void take_blocks(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value,
                        unsigned count, LLVMBasicBlockRef block(LLVMValueRef, unsigned)) {
    uint32_t *blocks = KEEP(decoder->loader, uint32_t, count);
    for (unsigned i = 0; i < count; i++) {
        blocks[i] = index_get(&decoder->indices, block(value, i));
    }
    decoded->blocks = blocks;
    decoded->block_count = count;
}

// The condition goes with the default block, and each case's value with its own.
static void decode_switch(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value) {
    unsigned count = LLVMGetNumSuccessors(value);
    IrOperand *operands = KEEP(decoder->loader, IrOperand, count);
    for (unsigned i = 0; i < count; i++) {
        operands[i] = decode_operand(decoder, i ? LLVMGetSwitchCaseValue(value, i)
                                                : LLVMGetOperand(value, 0));
    }
    decoded->operands = operands;
    decoded->operand_count = count;
    take_blocks(decoder, decoded, value, count, LLVMGetSuccessor);
}

// Only the call shows that a struct was declared with another alignment than its members have.
static const IrType *byval_type(Decoder *decoder, LLVMValueRef call, unsigned argument,
                                LLVMAttributeRef byval) {
    const IrType *type = decode_type(decoder, LLVMGetTypeAttributeValue(byval));
    LLVMAttributeRef stated = LLVMGetCallSiteEnumAttribute(
        call, argument + 1, LLVMGetEnumAttributeKindForName("align", strlen("align")));
    if (!stated || LLVMGetEnumAttributeValue(stated) == type->alignment) {
        return type;
    }
    IrType *aligned = KEEP(decoder->loader, IrType, 1);
    *aligned = *type;
    aligned->alignment = LLVMGetEnumAttributeValue(stated);
    return aligned;
}

// What a call of llvm.memcpy or the like promises of all its pointers.
static uint64_t block_alignment(LLVMValueRef call) {
    uint64_t least = UINT32_MAX;
    for (unsigned i = 0;
         i < 2 && LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(call, i))) == LLVMPointerTypeKind;
         i++) {
        LLVMAttributeRef stated =
            LLVMGetCallSiteEnumAttribute(call, i + 1, attribute_kind("align"));
        uint64_t alignment = stated ? LLVMGetEnumAttributeValue(stated) : 1;
        least = alignment < least ? alignment : least;
    }
    return least & -least;
}

static void decode_call(Decoder *decoder, IrInstruction *decoded, LLVMValueRef call) {
    Loader *loader = decoder->loader;
    unsigned count = LLVMGetNumArgOperands(call);
    unsigned byval_kind = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
    IrOperand *operands = KEEP(loader, IrOperand, count + 1);
    const IrType **byval = NULL;
    for (unsigned i = 0; i < count; i++) {
        operands[i] = decode_operand(decoder, LLVMGetOperand(call, i));
        LLVMAttributeRef attribute = LLVMGetCallSiteEnumAttribute(call, i + 1, byval_kind);
        if (attribute) {
            byval = byval ? byval : KEEP(loader, const IrType *, count);
            byval[i] = byval_type(decoder, call, i, attribute);
        }
    }
    operands[count] = decode_operand(decoder, LLVMGetCalledValue(call));
    decoded->operands = operands;
    decoded->operand_count = count + 1;
    decoded->byval = byval;
    decoded->alignment = LLVMIsAMemIntrinsic(call) ? block_alignment(call) : 0;
}

static uint64_t member_index(LLVMValueRef index) {
    bool is_splat = LLVMGetTypeKind(LLVMTypeOf(index)) == LLVMVectorTypeKind;
    return LLVMConstIntGetZExtValue(is_splat ? LLVMGetAggregateElement(index, 0) : index);
}

static bool is_small_number(LLVMValueRef value) {
    return LLVMIsAConstantInt(value) && LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind &&
           LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64;
}

static void decode_address(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value) {
    unsigned count = (unsigned)LLVMGetNumOperands(value);
    IrOperand *operands = KEEP(decoder->loader, IrOperand, count);
    uint64_t *scales = KEEP(decoder->loader, uint64_t, count);
    const IrType *type = decode_type(decoder, LLVMGetGEPSourceElementType(value));
    decoded->allocated = type;
    decoded->operands = operands;
    decoded->scales = scales;
    decoded->operand_count = 1;
    operands[0] = decode_operand(decoder, LLVMGetOperand(value, 0));
    scales[0] = 1;
    for (unsigned i = 1; i < count && !decoded->allocated->unsupported; i++) {
        LLVMValueRef index = LLVMGetOperand(value, i);
        if (i > 1 && type->kind == IR_TYPE_STRUCT) {
            decoded->offset += type->offsets[member_index(index)];
            type = type->members[member_index(index)];
            continue;
        }
        type = i > 1 ? type->element : type;
        if (is_small_number(index)) {
            decoded->offset += (uint64_t)LLVMConstIntGetSExtValue(index) * type->size;
        } else {
            scales[decoded->operand_count] = type->size;
            operands[decoded->operand_count++] = decode_operand(decoder, index);
        }
    }
}

static uint64_t first_leaf(const IrType *type, LLVMValueRef value) {
    const unsigned *path = LLVMGetIndices(value);
    uint64_t leaf = 0;
    for (unsigned i = 0; i < LLVMGetNumIndices(value) && !type->unsupported; i++) {
        if (type->kind == IR_TYPE_ARRAY) {
            type = type->element;
            leaf = saturating_add(leaf, saturating_multiply(path[i], type->leaves));
            continue;
        }
        for (unsigned member = 0; member < path[i]; member++) {
            leaf = saturating_add(leaf, type->members[member]->leaves);
        }
        type = type->members[path[i]];
    }
    return leaf;
}

static const uint32_t *decode_mask(Decoder *decoder, LLVMValueRef shuffle) {
    unsigned count = LLVMGetNumMaskElements(shuffle);
    uint32_t *mask = KEEP(decoder->loader, uint32_t, count);
    for (unsigned i = 0; i < count; i++) {
        int lane = LLVMGetMaskValue(shuffle, i);
        mask[i] = lane < 0 ? IR_NONE : (uint32_t)lane;
    }
    return mask;
}

// Without an `align`, LLVM fills in that of a field's stand-in.
static uint64_t access_alignment(const Decoder *decoder, LLVMValueRef value, const IrType *type) {
    uint64_t stated = LLVMGetAlignment(value);
    stated = stated ? stated : (uint64_t)1 << 32;
    bool may_be_filled_in = decoder->loader->stand_ins.are_needed && type->kind != IR_TYPE_INTEGER;
    return may_be_filled_in && type->alignment < stated ? type->alignment : stated;
}

static void decode_details(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value) {
    take_operands(decoder, decoded, value, (unsigned)LLVMGetNumOperands(value));
    switch (decoded->opcode) {
    case IR_ICMP:
        decoded->predicate = (IrPredicate)(LLVMGetICmpPredicate(value) - LLVMIntEQ);
        break;
    case IR_EXTRACTVALUE:
    case IR_INSERTVALUE:
        decoded->offset = first_leaf(decoded->operands[0].type, value);
        break;
    case IR_SHUFFLEVECTOR:
        // The C API has no way to a constant expression's mask.
        decoded->mask = LLVMIsAInstruction(value) ? decode_mask(decoder, value) : NULL;
        decoded->opcode = decoded->mask ? IR_SHUFFLEVECTOR : IR_UNSUPPORTED;
        break;
    case IR_ALLOCA:
        decoded->allocated = decode_type(decoder, LLVMGetAllocatedType(value));
        decoded->alignment = LLVMGetAlignment(value) ? LLVMGetAlignment(value) : (uint64_t)1 << 32;
        break;
    case IR_LOAD:
        decoded->alignment = access_alignment(decoder, value, decoded->type);
        break;
    case IR_STORE:
        decoded->alignment = access_alignment(decoder, value, decoded->operands[0].type);
        break;
    case IR_PHI:
        take_blocks(decoder, decoded, value, decoded->operand_count, LLVMGetIncomingBlock);
        break;
    default:
        break;
    }
}

void decode_operation(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value) {
    decoded->opcode = translate(LLVMIsAInstruction(value) ? LLVMGetInstructionOpcode(value)
                                                          : LLVMGetConstOpcode(value));
    decoded->type = decode_type(decoder, LLVMTypeOf(value));
    if (decoded->opcode == IR_CALL) {
        decode_call(decoder, decoded, value);
    } else if (decoded->opcode == IR_GETELEMENTPTR) {
        decode_address(decoder, decoded, value);
    } else if (decoded->opcode == IR_BRANCH) {
        decoded->opcode = LLVMIsConditional(value) ? IR_BRANCH : IR_JUMP;
        take_operands(decoder, decoded, value, decoded->opcode == IR_BRANCH);
        take_blocks(decoder, decoded, value, LLVMGetNumSuccessors(value), LLVMGetSuccessor);
    } else if (decoded->opcode == IR_SWITCH) {
        decode_switch(decoder, decoded, value);
    } else if (decoded->opcode != IR_UNSUPPORTED) {
        decode_details(decoder, decoded, value);
    }
    decode_refusal(decoder, decoded, value);
}
