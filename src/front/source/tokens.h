// C and C++ text as tokens, without preprocessing. A token is a word, a number, a quoted literal or
// one other character; comments are skipped.
#ifndef ASSIGNER_FRONT_SOURCE_TOKENS_H
#define ASSIGNER_FRONT_SOURCE_TOKENS_H

#include "support/text.h"

typedef struct {
    char *start;
    char *end;
    const char *limit; // of the text
    bool starts_line;  // a line that no backslash joins to the one before
    bool is_in_directive;
} SourceToken;

// After the last token come empty ones.
SourceToken source_first(const Text *source);
SourceToken source_from(const Text *source, size_t offset); // which is outside any directive
SourceToken source_next(SourceToken token);

// Steps over line markers and pragmas, which may stand between any two tokens.
SourceToken source_next_code(SourceToken token);

static inline bool source_is_over(SourceToken token) {
    return token.start == token.end;
}

static inline size_t source_length(SourceToken token) {
    return (size_t)(token.end - token.start);
}

bool source_is(SourceToken token, const char *text);
bool source_starts_with(SourceToken token, const char *text);
bool source_is_word(SourceToken token);

// Steps past the token if it is this text.
bool source_take(SourceToken *token, const char *text);

#endif
