// Splits textual IR into tokens, finely enough to tell keywords from names, strings and comments.
// It accepts any bytes: LLVM's parser is the judge of what is valid.
#ifndef ASSIGNER_FRONT_DIALECT_LEXER_H
#define ASSIGNER_FRONT_DIALECT_LEXER_H

#include <string.h>

#include "support/diag.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD, // a keyword, type or number
    TOKEN_LABEL,
    TOKEN_NAME, // starts with one of % @ ! # ^
    TOKEN_STRING,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_SIGN
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    const char *end;
} Token;

// The text that is left to read.
typedef struct {
    const char *at;
    const char *end;
} Lexer;

Token lexer_next(Lexer *lexer);

static inline Token lexer_peek(Lexer lexer) {
    return lexer_next(&lexer);
}

// Reads a token, or a whole bracketed group as one token that keeps the kind TOKEN_OPEN.
Token lexer_next_group(Lexer *lexer);

static inline size_t token_length(Token token) {
    return (size_t)(token.end - token.start);
}

static inline bool token_is(Token token, const char *text) {
    return token.kind != TOKEN_END && *token.start == *text &&
           token_length(token) == strlen(text) &&
           memcmp(token.start, text, token_length(token)) == 0;
}

static inline bool token_starts_with(Token token, const char *prefix) {
    return token_length(token) >= strlen(prefix) &&
           memcmp(token.start, prefix, strlen(prefix)) == 0;
}

// `words` ends with NULL.
bool token_is_one_of(Token token, const char *const *words);

// N for the type iN, otherwise 0.
uint32_t token_integer_bits(Token token);

// After an opcode, skips its flags and tells whether a constant expression's '(' is next.
bool lexer_skip_to_operands(Lexer *lexer);

// The line and column of `at` in `text`.
Place place_in_text(const char *path, const char *text, const char *at);

#endif
