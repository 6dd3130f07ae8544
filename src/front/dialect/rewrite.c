#include "front/dialect/rewriter.h"

enum { MOST_NESTING = 256, MOST_CONSTANT_DIGITS = (STAND_IN_FIRST_BITS - 1) / 4 };

static Text *add_anchor(Rewriter *rewriter, const char *source, bool is_copy) {
    Rewritten *output = rewriter->output;
    Anchor anchor = {output->text.count, source, is_copy};
    rewriter->is_out_of_memory |= !VEC_PUSH(&output->anchors, anchor);
    return &output->text;
}

Text *rewriter_insert(Rewriter *rewriter, const char *source) {
    return add_anchor(rewriter, source, false);
}

static void copy(Rewriter *rewriter, const char *start, const char *end) {
    text_append(add_anchor(rewriter, start, true), start, (size_t)(end - start));
}

static bool is_field_constant(Token token) {
    return token.kind == TOKEN_WORD && token_starts_with(token, "f0x");
}

static const char *integer_to_field_cast(const Rewriter *rewriter, Lexer operands) {
    uint32_t from = lane_type(rewriter->stand_ins, read_type(&operands)).bits;
    read_value(&operands);
    lexer_next(&operands);
    LaneType to = lane_type(rewriter->stand_ins, read_type(&operands));
    if (!to.is_dialect) {
        return "itogf"; // for LLVM to refuse
    }
    return from > to.bits ? "trunc" : "zext";
}

static void write_curve_operation(Rewriter *rewriter, Token opcode, Lexer *rest) {
    Lexer type = read_type(rest);
    read_value(rest);
    lexer_next(rest);
    read_type(rest);
    read_value(rest);
    rewriter->has_curve_operation = true;
    text_printf(rewriter_insert(rewriter, opcode.start), "call ");
    rewrite_span(rewriter, type);
    text_printf(rewriter_insert(rewriter, opcode.start), " @%s(",
                token_is(opcode, "cmul") ? CURVE_MULTIPLY : CURVE_DIVIDE);
    rewrite_span(rewriter, (Lexer){type.at, rest->at});
    text_printf(rewriter_insert(rewriter, rest->at), ")");
}

// If `word` needs a replacement, copies the text up to it, writes that, and moves `rest` on.
static bool replace_word(Rewriter *rewriter, const char *copied, Token word, Lexer *rest) {
    static const char *const keywords[] = {"circuit", "private_input", "itogf",
                                           "cmul",    "cdiv",          NULL};
    const DialectType *type = dialect_type_named(word);
    Outlined expression;
    bool is_outlined = outline_find(rewriter, word, rest, &expression);
    bool is_old_marker = token_is(word, "inrange") && !token_is(lexer_peek(*rest), "(");
    if (!type && !is_outlined && !is_old_marker && !is_field_constant(word) &&
        !token_is_one_of(word, keywords)) {
        return false;
    }
    copy(rewriter, copied, word.start);
    Text *text = rewriter_insert(rewriter, word.start);
    int length = (int)token_length(word);
    if (is_outlined) {
        outline_write_reference(rewriter, expression);
    } else if (type) {
        text_printf(text, "i%u", stand_in_bits(rewriter->stand_ins, type));
    } else if (is_field_constant(word)) {
        text_printf(text, "u%.*s", length - 1, word.start + 1);
    } else if (token_is(word, "itogf")) {
        text_printf(text, "%s", integer_to_field_cast(rewriter, *rest));
    } else if (token_is(word, "cmul") || token_is(word, "cdiv")) {
        write_curve_operation(rewriter, word, rest);
    } else if (!is_old_marker) {
        text_printf(text, "\"%.*s\"", length, word.start);
    }
    return true;
}

void rewrite_span(Rewriter *rewriter, Lexer span) {
    // Valid text nests this far at most: an operation, a constant in it, and that one's type.
    enum { MOST_DEPTH = 3 };
    const char *copied = span.at;
    rewriter->depth++;
    while (span.at < span.end && rewriter->depth <= MOST_DEPTH) {
        Token token = lexer_next(&span);
        if (token.kind == TOKEN_WORD && replace_word(rewriter, copied, token, &span)) {
            copied = span.at;
        }
    }
    rewriter->depth--;
    copy(rewriter, copied, span.end);
}

// LLVM would cut such a constant to the stand-in's width without a word.
static bool is_too_long(Token constant) {
    const char *digits = constant.start + strlen("f0x");
    while (digits < constant.end && *digits == '0') {
        digits++;
    }
    return constant.end - digits > MOST_CONSTANT_DIGITS;
}

static bool check_limits(const char *path, Lexer text, Diag *diag) {
    const char *start = text.at;
    size_t depth = 0;
    while (text.at < text.end) {
        Token token = lexer_next(&text);
        depth += token.kind == TOKEN_OPEN;
        depth -= token.kind == TOKEN_CLOSE && depth;
        if (depth > MOST_NESTING) {
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place_in_text(path, start, token.start),
                             "brackets are nested more than %d deep", MOST_NESTING);
        }
        if (is_field_constant(token) && is_too_long(token)) {
            return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place_in_text(path, start, token.start),
                             "a field constant has more than %d digits", MOST_CONSTANT_DIGITS);
        }
    }
    return true;
}

bool rewrite_dialect(Rewritten *output, const char *path, Lexer text, const StandIns *stand_ins,
                     Diag *diag) {
    if (!check_limits(path, text, diag)) {
        return false;
    }
    Rewriter rewriter = {.output = output, .stand_ins = stand_ins, .end = text.end};
    rewrite_span(&rewriter, text);
    // Writing one function can outline further expressions.
    for (size_t i = 0; i < rewriter.outlined.count; i++) {
        outline_write_function(&rewriter, i);
    }
    if (rewriter.has_curve_operation) {
        text_printf(rewriter_insert(&rewriter, text.end),
                    "\ndeclare void @%s()\ndeclare void @%s()", CURVE_MULTIPLY, CURVE_DIVIDE);
    }
    VEC_FREE(&rewriter.outlined);
    return !(rewriter.is_out_of_memory || output->text.failed) || diag_out_of_memory(diag);
}

const char *rewritten_source(const Rewritten *output, size_t offset) {
    offset = offset < output->text.count ? offset : output->text.count;
    const Anchor *anchor = &VEC_LAST(&output->anchors);
    while (anchor->offset > offset) {
        anchor--;
    }
    return anchor->source + (anchor->is_copy ? offset - anchor->offset : 0);
}

void rewritten_free(Rewritten *output) {
    text_free(&output->text);
    VEC_FREE(&output->anchors);
}
