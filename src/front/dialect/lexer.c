#include "front/dialect/lexer.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           c == '.' || c == '-' || c == '$' || c == '\\';
}

static void skip_blanks(Lexer *lexer) {
    bool in_comment = false;
    for (; lexer->at < lexer->end; lexer->at++) {
        char c = *lexer->at;
        if (c == '\n' || c == '\r') {
            in_comment = false;
        } else if (c == ';') {
            in_comment = true;
        } else if (!in_comment && c != ' ' && c != '\t' && c != '\0') {
            return;
        }
    }
}

static bool take(Lexer *lexer, char c) {
    bool is_next = lexer->at < lexer->end && *lexer->at == c;
    lexer->at += is_next;
    return is_next;
}

// A quote inside a string is written \22, so the next one always closes it.
static void skip_word_or_string(Lexer *lexer) {
    if (take(lexer, '"')) {
        const char *quote = memchr(lexer->at, '"', (size_t)(lexer->end - lexer->at));
        lexer->at = quote ? quote + 1 : lexer->end;
        return;
    }
    while (lexer->at < lexer->end && is_word_character(*lexer->at)) {
        lexer->at++;
    }
}

static TokenKind read_token(Lexer *lexer) {
    char first = *lexer->at;
    if (first == '"' || is_word_character(first)) {
        skip_word_or_string(lexer);
        if (take(lexer, ':')) {
            return TOKEN_LABEL;
        }
        return first == '"' ? TOKEN_STRING : TOKEN_WORD;
    }
    lexer->at++;
    switch (first) {
    case '%':
    case '@':
    case '!':
    case '#':
    case '^':
        skip_word_or_string(lexer);
        return TOKEN_NAME;
    case '(':
    case '[':
    case '{':
    case '<':
        return TOKEN_OPEN;
    case ')':
    case ']':
    case '}':
    case '>':
        return TOKEN_CLOSE;
    default:
        return TOKEN_SIGN;
    }
}

Token lexer_next(Lexer *lexer) {
    skip_blanks(lexer);
    const char *start = lexer->at;
    TokenKind kind = start < lexer->end ? read_token(lexer) : TOKEN_END;
    return (Token){kind, start, lexer->at};
}

Token lexer_next_group(Lexer *lexer) {
    Token group = lexer_next(lexer);
    for (size_t depth = group.kind == TOKEN_OPEN; depth && lexer->at < lexer->end;) {
        Token token = lexer_next(lexer);
        depth += token.kind == TOKEN_OPEN;
        depth -= token.kind == TOKEN_CLOSE;
        group.end = token.end;
    }
    return group;
}

bool token_is_one_of(Token token, const char *const *words) {
    for (; token.kind == TOKEN_WORD && *words; words++) {
        if (token_is(token, *words)) {
            return true;
        }
    }
    return false;
}

uint32_t token_integer_bits(Token token) {
    enum { MOST_BITS = 1 << 23 };
    if (token.kind != TOKEN_WORD || *token.start != 'i') {
        return 0;
    }
    uint32_t bits = 0;
    for (const char *at = token.start + 1; at < token.end; at++) {
        if (!is_digit(*at) || bits > MOST_BITS) {
            return 0;
        }
        bits = 10 * bits + (uint32_t)(*at - '0');
    }
    return bits;
}

bool lexer_skip_to_operands(Lexer *lexer) {
    static const char *const flags[] = {
        "inbounds", "nuw", "nsw", "nusw", "exact", "eq",   "ne",    "ugt",     "uge", "ult",
        "ule",      "sgt", "sge", "slt",  "sle",   "oeq",  "ogt",   "oge",     "olt", "ole",
        "one",      "ord", "ueq", "une",  "uno",   "true", "false", "inrange", NULL};
    Token next = lexer_peek(*lexer);
    for (; token_is_one_of(next, flags); next = lexer_peek(*lexer)) {
        lexer->at = next.end;
    }
    return token_is(next, "(");
}

Place place_in_text(const char *path, const char *text, const char *at) {
    Place place = {path, 1, 1};
    for (; text < at; text++) {
        place.line += *text == '\n';
        place.column = *text == '\n' ? 1 : place.column + 1;
    }
    return place;
}
