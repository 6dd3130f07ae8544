// Which decoded operations cannot be run, and what a message calls them.
#include "front/llvm/builtins.h"
#include "front/llvm/decoder.h"
#include "front/llvm/origins.h"

static bool is_field(const IrType *type) {
    return (type->kind == IR_TYPE_VECTOR ? type->element : type)->kind == IR_TYPE_FIELD;
}

// LLVM allowed whatever it allows on the stand-in. Returns the field if the operation is not one.
static const IrType *check_field_use(IrInstruction *decoded) {
    const IrType *field = is_field(decoded->type) ? decoded->type : NULL;
    for (uint32_t i = 0; i < decoded->operand_count; i++) {
        field = is_field(decoded->operands[i].type) ? decoded->operands[i].type : field;
    }
    switch (field ? decoded->opcode : IR_ADD) {
    case IR_ZEXT:
    case IR_TRUNC:
        decoded->opcode = IR_ITOGF;
        return is_field(decoded->operands[0].type) ? field : NULL;
    case IR_BITCAST:
        return decoded->type == decoded->operands[0].type ? NULL : field;
    case IR_EXTRACTELEMENT:
    case IR_INSERTELEMENT:
        return is_field(decoded->operands[decoded->operand_count - 1].type) ? field : NULL;
    case IR_UREM:
    case IR_SREM:
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR:
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_SEXT:
    case IR_PTRTOINT:
    case IR_INTTOPTR:
    case IR_GETELEMENTPTR:
    case IR_ALLOCA:
    case IR_SWITCH:
        return field;
    default:
        return NULL;
    }
}

// Arithmetic on points has become calls by now, so they can only be moved.
static const IrType *check_point_use(const IrInstruction *decoded) {
    const IrType *point = decoded->type->curve ? decoded->type : NULL;
    for (uint32_t i = 0; i < decoded->operand_count; i++) {
        point = decoded->operands[i].type->curve ? decoded->operands[i].type : point;
    }
    switch (decoded->opcode) {
    case IR_FREEZE:
    case IR_SELECT:
    case IR_EXTRACTVALUE:
    case IR_INSERTVALUE:
    case IR_LOAD:
    case IR_STORE:
    case IR_CALL:
    case IR_RETURN:
        return NULL;
    default:
        return point;
    }
}

static const IrType *find_unsupported_type(IrInstruction *decoded) {
    const IrType *found = decoded->type->unsupported;
    for (uint32_t i = 0; !found && i < decoded->operand_count; i++) {
        found = decoded->operands[i].type->unsupported;
    }
    if (!found && decoded->allocated) {
        found = decoded->allocated->unsupported;
    }
    found = found ? found : check_point_use(decoded);
    return found ? found : check_field_use(decoded);
}

// The user's own word for the operation.
static const char *keyword_of(Loader *loader, LLVMValueRef value) {
    const Origin *origin = LLVMIsAInstruction(value) ? origin_of(loader, value) : NULL;
    if (!origin) {
        return "a constant expression";
    }
    Lexer text = origin->text;
    Token token = lexer_next(&text);
    while (token.kind == TOKEN_NAME || token_is(token, "=") || token_is(token, "tail")) {
        token = lexer_next(&text);
    }
    return keep_text(loader, token.start, token_length(token));
}

// The float type that kept an operation from being lowered, if any.
static const IrType *float_involved(Decoder *decoder, LLVMValueRef value) {
    const IrType *to = decode_type(decoder, LLVMTypeOf(value));
    LLVMValueRef first = LLVMGetNumOperands(value) ? LLVMGetOperand(value, 0) : value;
    const IrType *from = decode_type(decoder, LLVMTypeOf(first));
    if (from->kind == IR_TYPE_FLOAT && from->bits != 32 && from->bits != 64) {
        return from;
    }
    return to->kind == IR_TYPE_FLOAT ? to : NULL;
}

// Every ABI has its own va_list. zkLLVM's compiler has the triple that we write, with another
// layout.
static bool starts_foreign_list(LLVMValueRef call) {
    if (!has_prefix(value_name(LLVMGetCalledValue(call)), "llvm.va_start")) {
        return false;
    }
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    const char *triple = LLVMGetTarget(module);
    const char *layout = LLVMGetDataLayoutStr(module);
    bool is_system_v =
        has_prefix(triple, "x86_64")
            ? !strstr(triple, "windows") && !strstr(layout, "-m:w")
            : !*triple || (strcmp(triple, "assigner") == 0 && strcmp(layout, NATIVE_LAYOUT) == 0);
    return !is_system_v || LLVMGetFunctionCallConv(function) == LLVMWin64CallConv;
}

void decode_refusal(Decoder *decoder, IrInstruction *decoded, LLVMValueRef value) {
    Loader *loader = decoder->loader;
    const IrType *type = NULL;
    const char *what = NULL;
    if (decoded->opcode == IR_UNSUPPORTED) {
        what = keyword_of(loader, value);
        type = float_involved(decoder, value);
    } else if (decoded->opcode == IR_CALL && LLVMIsAInlineAsm(LLVMGetCalledValue(value))) {
        what = "inline assembly";
    } else if (decoded->opcode == IR_CALL && starts_foreign_list(value)) {
        what = "va_start for another ABI than that of --target=x86_64-pc-linux-gnu";
    } else if (decoded->opcode != IR_PHI && (type = find_unsupported_type(decoded))) {
        what = keyword_of(loader, value);
    } else if (decoded->opcode == IR_CALL) {
        what = builtin_refusal(loader, value);
    }
    if (what) {
        what = type ? keep_format(loader, "%s on %s", what, type->name) : what;
        *decoded = (IrInstruction){.opcode = IR_UNSUPPORTED,
                                   .type = decoded->type,
                                   .result = decoded->result,
                                   .unsupported = what};
    }
}
