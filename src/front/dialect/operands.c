#include "front/dialect/operands.h"

#include "support/vec.h"

Lexer read_type(Lexer *lexer) {
    const char *start = lexer_next_group(lexer).start;
    for (;;) {
        Token next = lexer_peek(*lexer);
        if (!token_is(next, "*") && !token_is(next, "(") && !token_is(next, "addrspace")) {
            return (Lexer){start, lexer->at};
        }
        lexer_next_group(lexer);
    }
}

Lexer read_value(Lexer *lexer) {
    Token first = lexer_next_group(lexer);
    Lexer expression = *lexer;
    if (first.kind == TOKEN_WORD && lexer_skip_to_operands(&expression)) {
        lexer_next_group(&expression);
        *lexer = expression;
    }
    return (Lexer){first.start, lexer->at};
}

Lexer read_until(Lexer *lexer, const char *separator) {
    const char *start = lexer->at;
    Token token = lexer_next_group(lexer);
    while (token.kind != TOKEN_END && !token_is(token, separator)) {
        token = lexer_next_group(lexer);
    }
    return (Lexer){start, token.start};
}

static uint32_t float_bits(Token token) {
    static const struct {
        const char *keyword;
        uint32_t bits;
    } floats[] = {{"half", 16},     {"bfloat", 16}, {"float", 32},     {"double", 64},
                  {"x86_fp80", 80}, {"fp128", 128}, {"ppc_fp128", 128}};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        if (token_is(token, floats[i].keyword)) {
            return floats[i].bits;
        }
    }
    return 0;
}

static uint64_t small_number(Token token) {
    uint64_t value = 0;
    for (const char *at = token.start; at < token.end; at++) {
        if (*at < '0' || *at > '9' || value > UINT32_MAX) {
            return 0;
        }
        value = 10 * value + (uint64_t)(*at - '0');
    }
    return value;
}

static bool is_pointer_type(Lexer type) {
    return token_is(lexer_peek(type), "ptr") || (type.at < type.end && type.end[-1] == '*');
}

LaneType lane_type(const StandIns *stand_ins, Lexer type) {
    LaneType result = {0};
    if (!is_pointer_type(type) && token_is(lexer_peek(type), "<")) {
        lexer_next(&type);
        result.lanes = small_number(lexer_next(&type));
        if (!result.lanes || !token_is(lexer_next(&type), "x")) {
            return (LaneType){0};
        }
        type = read_type(&type);
    }
    Token token = lexer_peek(type);
    const DialectType *dialect = dialect_type_named(token);
    if (is_pointer_type(type)) {
        result.is_pointer = true;
        result.bits = 64;
        return result;
    }
    result.is_dialect = dialect != NULL;
    result.bits = dialect ? stand_in_bits(stand_ins, dialect) : token_integer_bits(token);
    result.is_integer = result.bits != 0;
    result.bits = result.is_integer ? result.bits : float_bits(token);
    return result;
}
