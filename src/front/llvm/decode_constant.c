#include <gmp.h>

#include "front/dialect/rewrite.h"
#include "front/llvm/decoder.h"

static IrConstant unsupported(const IrType *type, const char *what) {
    return (IrConstant){.kind = IR_CONSTANT_UNSUPPORTED, .type = type, .unsupported = what};
}

// The C API gives more than 64 bits only as text: "iN -12".
static void write_wide_number(uint8_t *bytes, LLVMValueRef value, const IrType *type) {
    char *printed = LLVMPrintValueToString(value);
    mpz_t number;
    mpz_init_set_str(number, strchr(printed, ' ') + 1, 10);
    if (type->kind == IR_TYPE_FIELD) {
        mpz_t modulus;
        mpz_init_set_str(modulus, type->modulus, 0);
        mpz_mod(number, number, modulus);
        mpz_clear(modulus);
    } else {
        mpz_fdiv_r_2exp(number, number, type->bits);
    }
    mpz_export(bytes, NULL, -1, 1, 0, 0, number);
    mpz_clear(number);
    LLVMDisposeMessage(printed);
}

static void write_number(const Decoder *decoder, uint8_t *bytes, LLVMValueRef value,
                         const IrType *type) {
    if (type->kind == IR_TYPE_FLOAT) {
        value = LLVMConstBitCast(value, LLVMIntTypeInContext(decoder->loader->context, type->bits));
    }
    if (type->bits > 64) {
        write_wide_number(bytes, value, type);
        return;
    }
    uint64_t number = LLVMConstIntGetZExtValue(value);
    for (uint64_t i = 0; i < type->store_size; i++) {
        bytes[i] = (uint8_t)(number >> (8 * i));
    }
}

static IrConstant decode_number(Decoder *decoder, LLVMValueRef value, const IrType *type) {
    uint8_t *bytes = KEEP(decoder->loader, uint8_t, type->store_size);
    write_number(decoder, bytes, value, type);
    return (IrConstant){.kind = IR_CONSTANT_NUMBER, .type = type, .bytes = bytes};
}

static IrConstant decode_data(Decoder *decoder, LLVMValueRef value, const IrType *type) {
    uint8_t *bytes = KEEP(decoder->loader, uint8_t, type->store_size);
    if (LLVMIsConstantString(value)) {
        size_t length = 0;
        memcpy(bytes, LLVMGetAsString(value, &length), type->store_size);
    } else {
        for (unsigned i = 0; i < type->count; i++) {
            write_number(decoder, bytes + i * type->element->size,
                         LLVMGetAggregateElement(value, i), type->element);
        }
    }
    return (IrConstant){.kind = IR_CONSTANT_DATA, .type = type, .bytes = bytes};
}

static IrConstant decode_aggregate(Decoder *decoder, LLVMValueRef value, const IrType *type) {
    uint32_t *elements = KEEP(decoder->loader, uint32_t, type->count);
    for (unsigned i = 0; i < type->count; i++) {
        elements[i] = decode_constant(decoder, LLVMGetAggregateElement(value, i));
    }
    return (IrConstant){.kind = IR_CONSTANT_AGGREGATE, .type = type, .elements = elements};
}

static IrConstant decode_address(const Decoder *decoder, LLVMValueRef value, const IrType *type) {
    uint32_t index = index_get(&decoder->indices, value);
    // A weak symbol that nothing defines is null.
    if (LLVMGetLinkage(value) == LLVMExternalWeakLinkage) {
        return (IrConstant){.kind = IR_CONSTANT_ZERO, .type = type};
    }
    if (index == IR_NONE) {
        return unsupported(type, "the address of LLVM's own data");
    }
    IrConstantKind kind = LLVMIsAFunction(value) ? IR_CONSTANT_FUNCTION : IR_CONSTANT_GLOBAL;
    return (IrConstant){.kind = kind, .type = type, .index = index};
}

static IrInstruction *new_expression(Decoder *decoder) {
    IrInstruction *expression = KEEP(decoder->loader, IrInstruction, 1);
    expression->result = IR_NONE;
    expression->text = "a constant expression";
    return expression;
}

// `value` may also be an instruction of an outlined constant.
static IrConstant decode_expression(Decoder *decoder, LLVMValueRef value, const IrType *type) {
    IrInstruction *expression = new_expression(decoder);
    decode_operation(decoder, expression, value);
    if (expression->opcode == IR_UNSUPPORTED) {
        return unsupported(type, expression->unsupported);
    }
    bool is_pure = expression->opcode <= IR_GETELEMENTPTR;
    for (uint32_t i = 0; i < expression->operand_count; i++) {
        is_pure = is_pure && expression->operands[i].is_constant;
    }
    if (!is_pure) {
        return unsupported(type, "a constant that depends on the run");
    }
    return (IrConstant){.kind = IR_CONSTANT_EXPRESSION, .type = type, .expression = expression};
}

// What the function behind an outlined constant returns; NULL for any other constant.
static LLVMValueRef outlined_value(LLVMValueRef value) {
    bool is_cast = LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMPtrToInt;
    LLVMValueRef function = LLVMIsAFunction(is_cast ? LLVMGetOperand(value, 0) : value);
    if (!function || !tag_get(function, WHOLE_FUNCTION, OUTLINED_CONSTANT) ||
        LLVMIsDeclaration(function)) {
        return NULL;
    }
    LLVMValueRef last = LLVMGetLastInstruction(LLVMGetFirstBasicBlock(function));
    return LLVMIsAReturnInst(last) && LLVMGetNumOperands(last) ? LLVMGetOperand(last, 0) : NULL;
}

// LLVM merges other casts into the ptrtoint that refers to an outlined constant.
static IrConstant decode_converted(Decoder *decoder, LLVMValueRef value, const IrType *type) {
    IrOperand *operand = KEEP(decoder->loader, IrOperand, 1);
    *operand =
        (IrOperand){true, decode_constant(decoder, value), decode_type(decoder, LLVMTypeOf(value))};
    bool is_pointer = type->kind == IR_TYPE_POINTER;
    if (operand->type->kind != IR_TYPE_INTEGER || (type->kind != IR_TYPE_INTEGER && !is_pointer)) {
        return unsupported(type, "this cast of a constant expression");
    }
    IrInstruction *expression = new_expression(decoder);
    IrOpcode resize = type->bits < operand->type->bits ? IR_TRUNC : IR_ZEXT;
    expression->opcode = is_pointer ? IR_INTTOPTR : resize;
    expression->type = type;
    expression->operand_count = 1;
    expression->operands = operand;
    return (IrConstant){.kind = IR_CONSTANT_EXPRESSION, .type = type, .expression = expression};
}

static IrConstant decode_new(Decoder *decoder, LLVMValueRef value) {
    const IrType *type = decode_type(decoder, LLVMTypeOf(value));
    if (type->unsupported) {
        return unsupported(type, type->unsupported->name);
    }
    if (decoder->depth > DECODER_MOST_DEPTH / 2) {
        return unsupported(type, "a constant that is nested too deeply");
    }
    if (outlined_value(value)) {
        return decode_converted(decoder, outlined_value(value), type);
    }
    if (type->curve && LLVMIsAConstantInt(value)) {
        return LLVMIsNull(value) ? (IrConstant){.kind = IR_CONSTANT_ZERO, .type = type}
                                 : unsupported(type, "a number as a point");
    }
    switch (LLVMGetValueKind(value)) {
    case LLVMUndefValueValueKind:
    case LLVMPoisonValueValueKind:
    case LLVMConstantAggregateZeroValueKind:
    case LLVMConstantPointerNullValueKind:
        return (IrConstant){.kind = IR_CONSTANT_ZERO, .type = type};
    case LLVMConstantIntValueKind:
    case LLVMConstantFPValueKind:
        return type->kind == IR_TYPE_VECTOR ? decode_aggregate(decoder, value, type)
                                            : decode_number(decoder, value, type);
    case LLVMConstantDataArrayValueKind:
        return decode_data(decoder, value, type);
    case LLVMConstantArrayValueKind:
    case LLVMConstantStructValueKind:
    case LLVMConstantVectorValueKind:
    case LLVMConstantDataVectorValueKind:
        return decode_aggregate(decoder, value, type);
    case LLVMFunctionValueKind:
    case LLVMGlobalVariableValueKind:
        return decode_address(decoder, value, type);
    case LLVMConstantExprValueKind:
    case LLVMInstructionValueKind:
        return decode_expression(decoder, value, type);
    case LLVMInlineAsmValueKind:
        return unsupported(type, "inline assembly");
    case LLVMBlockAddressValueKind:
        return unsupported(type, "blockaddress");
    case LLVMGlobalIFuncValueKind:
        return unsupported(type, "ifunc");
    default:
        return unsupported(type, "this kind of constant");
    }
}

uint32_t decode_constant(Decoder *decoder, LLVMValueRef value) {
    while (LLVMIsAGlobalAlias(value)) {
        value = LLVMAliasGetAliasee(value);
    }
    LLVMValueRef outlined = outlined_value(value);
    if (outlined && LLVMTypeOf(outlined) == LLVMTypeOf(value)) {
        value = outlined;
    }
    uint32_t index = index_get(&decoder->layout->constants, value);
    if (index != IR_NONE) {
        return index;
    }
    decoder->depth++;
    IrConstant constant = decode_new(decoder, value);
    decoder->depth--;
    index = (uint32_t)decoder->constants.count;
    loader_require(decoder->loader, VEC_PUSH(&decoder->constants, constant));
    index_set(decoder, &decoder->layout->constants, value, index);
    return index;
}

IrOperand decode_operand(Decoder *decoder, LLVMValueRef value) {
    const IrType *type = decode_type(decoder, LLVMTypeOf(value));
    uint32_t index = LLVMIsAConstant(value) ? IR_NONE : index_get(&decoder->indices, value);
    if (index != IR_NONE) {
        return (IrOperand){false, index, type};
    }
    return (IrOperand){true, decode_constant(decoder, value), type};
}
