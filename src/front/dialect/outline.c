// Turns the constant expressions that LLVM has dropped into functions of one instruction.
#include <inttypes.h>

#include "front/dialect/rewriter.h"

typedef enum { FORM_NONE, FORM_CAST, FORM_BINARY, FORM_COMPARISON, FORM_SELECT, FORM_UNARY } Form;

// LLVM would fold these two as integers, which is wrong for a field.
static const char *const STILL_VALID[] = {"add", "sub", NULL};

static Form form_of(Token opcode) {
    static const char *const casts[] = {"zext",   "sext",   "fptrunc", "fpext", "fptoui",
                                        "fptosi", "uitofp", "sitofp",  "itogf", NULL};
    static const char *const binary[] = {"and",  "or",   "shl",  "lshr", "ashr", "udiv",
                                         "sdiv", "urem", "srem", "fadd", "fsub", "fmul",
                                         "fdiv", "frem", "mul",  NULL};
    if (token_is_one_of(opcode, casts)) {
        return FORM_CAST;
    }
    if (token_is_one_of(opcode, binary) || token_is_one_of(opcode, STILL_VALID)) {
        return FORM_BINARY;
    }
    if (token_is(opcode, "icmp") || token_is(opcode, "fcmp")) {
        return FORM_COMPARISON;
    }
    if (token_is(opcode, "select")) {
        return FORM_SELECT;
    }
    return token_is(opcode, "fneg") ? FORM_UNARY : FORM_NONE;
}

// For a comparison, the operands' type.
static Lexer type_text(Outlined expression) {
    Form form = form_of(lexer_peek(expression.head));
    if (form == FORM_CAST || form == FORM_SELECT) {
        read_until(&expression.operands, form == FORM_CAST ? "to" : ",");
    }
    return read_type(&expression.operands);
}

static bool is_comparison(Outlined expression) {
    return form_of(lexer_peek(expression.head)) == FORM_COMPARISON;
}

static LaneType result_type(const Rewriter *rewriter, Outlined expression) {
    LaneType type = lane_type(rewriter->stand_ins, type_text(expression));
    if (type.bits && is_comparison(expression)) {
        return (LaneType){.lanes = type.lanes, .bits = 1, .is_integer = true};
    }
    return type;
}

bool outline_find(const Rewriter *rewriter, Token opcode, Lexer *rest, Outlined *found) {
    Lexer lexer = *rest;
    if (form_of(opcode) == FORM_NONE || !lexer_skip_to_operands(&lexer)) {
        return false;
    }
    found->head = (Lexer){opcode.start, lexer.at};
    Token group = lexer_next_group(&lexer);
    if (token_length(group) < 2 || group.end[-1] != ')') {
        return false;
    }
    found->operands = (Lexer){group.start + 1, group.end - 1};
    LaneType type = result_type(rewriter, *found);
    if (!type.bits || (token_is_one_of(opcode, STILL_VALID) && !type.is_dialect)) {
        return false;
    }
    *rest = lexer;
    return true;
}

// The width of the integer that carries a value of this type.
static uint64_t carrier_bits(LaneType type) {
    return (type.lanes ? type.lanes : 1) * type.bits;
}

static void write_integers(Text *text, LaneType type) {
    if (type.lanes) {
        text_printf(text, "<%" PRIu64 " x i%u>", type.lanes, type.bits);
    } else {
        text_printf(text, "i%u", type.bits);
    }
}

static void write_result_type(Rewriter *rewriter, Outlined expression, LaneType type) {
    if (type.is_integer) {
        write_integers(&rewriter->output->text, type);
    } else {
        rewrite_span(rewriter, type_text(expression));
        rewriter_insert(rewriter, expression.head.at);
    }
}

void outline_write_reference(Rewriter *rewriter, Outlined expression) {
    LaneType type = result_type(rewriter, expression);
    size_t index = rewriter->outlined.count;
    rewriter->is_out_of_memory |= !VEC_PUSH(&rewriter->outlined, expression);
    Text *text = rewriter_insert(rewriter, expression.head.at);
    bool needs_bitcast = type.lanes || !(type.is_integer || type.is_pointer);
    if (type.is_pointer) {
        text_printf(text, "inttoptr (");
        write_integers(text, type);
        text_printf(text, " ");
    }
    if (needs_bitcast) {
        text_printf(text, "bitcast (i%" PRIu64 " ", carrier_bits(type));
    }
    text_printf(text, "ptrtoint (ptr @assigner.constant.%zu to i%" PRIu64 ")", index,
                carrier_bits(type));
    if (needs_bitcast && type.is_pointer) {
        text_printf(text, " to ");
        write_integers(text, type);
        text_printf(text, ")");
    }
    if (needs_bitcast || type.is_pointer) {
        text_printf(text, " to ");
        write_result_type(rewriter, expression, type);
        text_printf(text, ")");
    }
}

static void write_instruction(Rewriter *rewriter, Outlined expression) {
    Token opcode = lexer_peek(expression.head);
    Form form = form_of(opcode);
    Lexer operands = expression.operands;
    if (token_is(opcode, "itogf")) {
        Lexer from = operands;
        bool narrows = lane_type(rewriter->stand_ins, read_type(&from)).bits >
                       result_type(rewriter, expression).bits;
        text_printf(&rewriter->output->text, "%s", narrows ? "trunc" : "zext");
    } else {
        rewrite_span(rewriter, expression.head);
    }
    text_printf(rewriter_insert(rewriter, opcode.start), " ");
    if (form == FORM_BINARY || form == FORM_COMPARISON) {
        // An instruction names its operands' type once.
        rewrite_span(rewriter, read_until(&operands, ","));
        text_printf(rewriter_insert(rewriter, operands.at), ",");
        read_type(&operands);
    }
    rewrite_span(rewriter, operands);
}

void outline_write_function(Rewriter *rewriter, size_t index) {
    Outlined expression = rewriter->outlined.items[index];
    LaneType type = result_type(rewriter, expression);
    uint64_t bits = carrier_bits(type);
    // LLVM stumbles over this line only if the file ends too soon.
    Text *text = rewriter_insert(rewriter, rewriter->end);
    text_printf(text, "\ndefine private i%" PRIu64 " @assigner.constant.%zu() \"%s\" {\n", bits,
                index, OUTLINED_CONSTANT);
    text_printf(rewriter_insert(rewriter, expression.head.at), "%%value = ");
    write_instruction(rewriter, expression);
    rewriter_insert(rewriter, expression.head.at);
    const char *value = "%value";
    if (type.is_pointer) {
        text_printf(text, "\n%%address = ptrtoint ");
        write_result_type(rewriter, expression, type);
        text_printf(text, " %%value to ");
        write_integers(text, type);
        type.is_integer = true;
        value = "%address";
    }
    if (type.lanes || !type.is_integer) {
        text_printf(text, "\n%%bits = bitcast ");
        write_result_type(rewriter, expression, type);
        text_printf(text, " %s to i%" PRIu64, value, bits);
        value = "%bits";
    }
    text_printf(text, "\nret i%" PRIu64 " %s\n}", bits, value);
}
