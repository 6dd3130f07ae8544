// Decoded IR, without what only the compiler needs. An operand takes its type from what it names.
#include "plan/format/codec.h"

_Static_assert(IR_UNSUPPORTED == 39 && IR_SLE == 9 && IR_CONSTANT_UNSUPPORTED == 7,
               "plans hold these numbers");

// What operands may name.
typedef struct {
    const IrModule *module;
    uint32_t constant_count;
    const IrFunction *function; // NULL in a constant expression
} Scope;

// IR_NONE is stored as 0.
static void codec_index(Codec *codec, uint32_t *index) {
    uint32_t next = *index + 1;
    CODEC_U32(codec, next);
    if (codec_reads(codec)) {
        *index = next - 1;
    }
}

static void codec_indices(Codec *codec, const uint32_t **list, uint64_t count) {
    uint32_t *items = CODEC_ARRAY(codec, *list, count);
    for (uint64_t i = 0; items && i < count; i++) {
        codec_index(codec, &items[i]);
    }
}

static void codec_operand(Codec *codec, Scope scope, IrOperand *operand) {
    uint64_t number = codec_number(codec, 2 * (uint64_t)operand->index + operand->is_constant,
                                   2 * (uint64_t)UINT32_MAX);
    uint32_t index = (uint32_t)(number / 2);
    uint32_t registers = scope.function ? scope.function->register_count : 0;
    if (codec_require(codec, index < (number % 2 ? scope.constant_count : registers)) &&
        codec_reads(codec)) {
        *operand = (IrOperand){number % 2, index,
                               number % 2 ? scope.module->constants[index].type
                                          : scope.function->register_types[index]};
    }
}

static void codec_copied_arguments(Codec *codec, IrInstruction *call) {
    bool has_any = call->byval != NULL;
    CODEC_BOOL(codec, has_any);
    const IrType **types = has_any ? CODEC_ARRAY(codec, call->byval, call->operand_count) : NULL;
    for (uint32_t i = 0; types && i + 1 < call->operand_count; i++) {
        codec_optional_type(codec, &types[i]);
    }
}

static void codec_details(Codec *codec, IrInstruction *instruction) {
    uint64_t *scales = NULL;
    switch (instruction->opcode) {
    case IR_ICMP:
        CODEC_AS(codec, IrPredicate, instruction->predicate, IR_SLE);
        break;
    case IR_GETELEMENTPTR:
        scales = CODEC_ARRAY(codec, instruction->scales, instruction->operand_count);
        for (uint32_t i = 1; scales && i < instruction->operand_count; i++) {
            CODEC_U64(codec, scales[i]);
        }
        CODEC_U64(codec, instruction->offset);
        break;
    case IR_EXTRACTVALUE:
    case IR_INSERTVALUE:
        CODEC_U64(codec, instruction->offset);
        break;
    case IR_SHUFFLEVECTOR:
        codec_indices(codec, &instruction->mask, instruction->type->count);
        break;
    case IR_ALLOCA:
        codec_type(codec, &instruction->allocated);
        break;
    case IR_LOAD:
    case IR_STORE:
        CODEC_AS(codec, uint64_t, instruction->alignment, (uint64_t)1 << 32);
        break;
    case IR_CALL:
        codec_copied_arguments(codec, instruction);
        break;
    case IR_UNSUPPORTED:
        codec_string(codec, &instruction->unsupported);
        break;
    default:
        break;
    }
}

static void codec_instruction(Codec *codec, Scope scope, IrInstruction *instruction) {
    CODEC_AS(codec, IrOpcode, instruction->opcode, IR_UNSUPPORTED);
    codec_type(codec, &instruction->type);
    codec_index(codec, &instruction->result);
    codec_place(codec, &instruction->place);
    CODEC_U32(codec, instruction->block_count);
    codec_indices(codec, &instruction->blocks, instruction->block_count);
    CODEC_U32(codec, instruction->operand_count);
    IrOperand *operands = CODEC_ARRAY(codec, instruction->operands, instruction->operand_count);
    for (uint32_t i = 0; operands && i < instruction->operand_count; i++) {
        codec_operand(codec, scope, &operands[i]);
    }
    if (!codec->has_failed) {
        codec_details(codec, instruction);
    }
}

static void codec_constant(Codec *codec, Scope scope, IrConstant *constant) {
    IrInstruction *expression = NULL;
    CODEC_AS(codec, IrConstantKind, constant->kind, IR_CONSTANT_UNSUPPORTED);
    codec_type(codec, &constant->type);
    if (codec->has_failed) {
        return;
    }
    switch (constant->kind) {
    case IR_CONSTANT_ZERO:
        break;
    case IR_CONSTANT_NUMBER:
    case IR_CONSTANT_DATA:
        codec_bytes(codec, &constant->bytes, constant->type->store_size);
        break;
    case IR_CONSTANT_AGGREGATE:
        codec_indices(codec, &constant->elements, constant->type->count);
        break;
    case IR_CONSTANT_GLOBAL:
    case IR_CONSTANT_FUNCTION:
        CODEC_U32(codec, constant->index);
        break;
    case IR_CONSTANT_EXPRESSION:
        if ((expression = CODEC_ARRAY(codec, constant->expression, 1))) {
            codec_instruction(codec, scope, expression);
        }
        break;
    case IR_CONSTANT_UNSUPPORTED:
        codec_string(codec, &constant->unsupported);
        break;
    }
}

void codec_signature(Codec *codec, IrFunction *function) {
    codec_string(codec, &function->source_name);
    codec_place(codec, &function->place);
    CODEC_BOOL(codec, function->is_variadic);
    CODEC_BOOL(codec, function->is_runtime);
    enum { ITSELF, ADAPTER, RUST_ENTRY };
    uint64_t role = codec_number(codec, function->is_rust_entry ? RUST_ENTRY : function->is_adapter,
                                 RUST_ENTRY);
    if (codec_reads(codec)) {
        function->is_adapter = role >= ADAPTER;
        function->is_rust_entry = role == RUST_ENTRY;
    }
    codec_type(codec, &function->result);
    CODEC_U32(codec, function->parameter_count);
    IrParameter *parameters = CODEC_ARRAY(codec, function->parameters, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count && !codec->has_failed; i++) {
        IrParameter *parameter = &parameters[i];
        codec_optional_string(codec, &parameter->name);
        codec_type(codec, &parameter->type);
        codec_optional_type(codec, &parameter->byval);
        codec_optional_type(codec, &parameter->sret);
        codec_optional_type(codec, &parameter->pointee);
        CODEC_BOOL(codec, parameter->is_private);
        codec_require(codec, !codec->has_failed && (parameter->type->kind == IR_TYPE_POINTER ||
                                                    (!parameter->byval && !parameter->sret)));
    }
}

static void codec_body(Codec *codec, const IrModule *module, IrFunction *function) {
    CODEC_U32(codec, function->register_count);
    const IrType **types = CODEC_ARRAY(codec, function->register_types, function->register_count);
    for (uint32_t i = 0; types && i < function->register_count; i++) {
        codec_type(codec, &types[i]);
    }
    IrBlock *blocks = CODEC_ARRAY(codec, function->blocks, function->block_count);
    for (uint32_t i = 0; blocks && i < function->block_count; i++) {
        CODEC_U32(codec, blocks[i].first);
        CODEC_U32(codec, blocks[i].count);
    }
    CODEC_U32(codec, function->instruction_count);
    IrInstruction *instructions =
        CODEC_ARRAY(codec, function->instructions, function->instruction_count);
    for (uint32_t i = 0; i < function->instruction_count && !codec->has_failed; i++) {
        codec_instruction(codec, (Scope){module, module->constant_count, function},
                          &instructions[i]);
    }
}

// A function that is left out keeps its place, since addresses are made of those.
static void codec_function(Codec *codec, const IrModule *module, IrFunction *function,
                           bool is_kept) {
    CODEC_BOOL(codec, is_kept);
    if (!is_kept && codec_reads(codec)) {
        function->name = function->source_name = "";
    } else if (is_kept) {
        codec_string(codec, &function->name);
        codec_signature(codec, function);
        CODEC_U32(codec, function->block_count);
    }
    if (is_kept && function->block_count) {
        codec_body(codec, module, function);
    }
}

void codec_module(Codec *codec, IrModule *module, const bool *is_kept) {
    codec_type(codec, &module->byte_type);
    CODEC_U32(codec, module->constant_count);
    IrConstant *constants = CODEC_ARRAY(codec, module->constants, module->constant_count);
    for (uint32_t i = 0; i < module->constant_count && !codec->has_failed; i++) {
        codec_constant(codec, (Scope){module, i, NULL}, &constants[i]);
    }
    CODEC_U32(codec, module->global_count);
    IrGlobal *globals = CODEC_ARRAY(codec, module->globals, module->global_count);
    for (uint32_t i = 0; i < module->global_count && !codec->has_failed; i++) {
        codec_string(codec, &globals[i].name);
        codec_type(codec, &globals[i].type);
        codec_index(codec, &globals[i].initializer);
        CODEC_BOOL(codec, globals[i].is_constant);
    }
    CODEC_U32(codec, module->function_count);
    IrFunction *functions = CODEC_ARRAY(codec, module->functions, module->function_count);
    for (uint32_t i = 0; i < module->function_count && !codec->has_failed; i++) {
        codec_function(codec, module, &functions[i], is_kept && is_kept[i]);
    }
}
