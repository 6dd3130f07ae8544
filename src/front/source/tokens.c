#include "front/source/tokens.h"

#include <string.h>

// Each skip function takes and returns a position in zero-terminated text.

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           c == '$' || (unsigned char)c >= 0x80;
}

// The length of a backslash and line break at this position, or 0.
static size_t splice_length(const char *at) {
    if (at[0] != '\\') {
        return 0;
    }
    size_t length = at[1] == '\r' ? 2 : 1;
    return at[length] == '\n' ? length + 1 : 0;
}

static char *skip_blanks(char *at, bool *has_ended_line) {
    for (;;) {
        at += strspn(at, " \t\r\f\v");
        if (*at == '\n') {
            *has_ended_line = true;
            at++;
        } else if (splice_length(at)) {
            at += splice_length(at);
        } else if (at[0] == '/' && at[1] == '*') {
            char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : strchr(at, '\0');
        } else if (at[0] == '/' && at[1] == '/') {
            while (*at && *at != '\n') {
                at += splice_length(at) ? splice_length(at) : 1;
            }
        } else {
            return at;
        }
    }
}

// A quote that its line does not close is an apostrophe, as in "#error don't".
static char *skip_quoted(char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n') {
        size_t escape = splice_length(at) ? splice_length(at) : 2;
        at += *at == '\\' && at[1] ? escape : 1;
    }
    return at + (*at == quote);
}

static char *skip_raw_string(char *quote) {
    size_t length = strcspn(quote + 1, "() \\\n");
    if (quote[1 + length] != '(') {
        return quote;
    }
    char *at = quote;
    while ((at = strchr(at + 1, ')'))) {
        if (strncmp(at + 1, quote + 1, length) == 0 && at[1 + length] == '"') {
            return at + length + 2;
        }
    }
    return strchr(quote, '\0');
}

static char *skip_token(char *at) {
    if (*at == '"' || *at == '\'') {
        return skip_quoted(at);
    }
    if (!is_word_character(*at)) {
        return at + 1;
    }
    const char *start = at;
    // In a number an apostrophe separates digits.
    while (is_word_character(*at) ||
           (is_digit(*start) && *at == '\'' && is_word_character(at[1]))) {
        at++;
    }
    bool is_raw = *at == '"' && at[-1] == 'R' && strspn(start, "uUL8") + 1 == (size_t)(at - start);
    return is_raw ? skip_raw_string(at) : at;
}

static SourceToken token_from(char *at, const char *limit, bool starts_line, bool is_in_directive) {
    at = at < limit ? skip_blanks(at, &starts_line) : at;
    return (SourceToken){.start = at,
                         .end = at < limit ? skip_token(at) : at,
                         .limit = limit,
                         .starts_line = starts_line,
                         .is_in_directive = starts_line ? *at == '#' : is_in_directive};
}

SourceToken source_first(const Text *source) {
    if (!source->count) {
        return (SourceToken){0};
    }
    size_t skipped = text_mark_size(source->items, source->count);
    return token_from(source->items + skipped, source->items + source->count, true, false);
}

SourceToken source_from(const Text *source, size_t offset) {
    return token_from(source->items + offset, source->items + source->count, false, false);
}

SourceToken source_next(SourceToken token) {
    return token_from(token.end, token.limit, false, token.is_in_directive);
}

SourceToken source_next_code(SourceToken token) {
    do {
        token = source_next(token);
    } while (token.is_in_directive && !source_is_over(token));
    return token;
}

bool source_starts_with(SourceToken token, const char *text) {
    size_t length = strlen(text);
    return source_length(token) >= length && memcmp(token.start, text, length) == 0;
}

bool source_is(SourceToken token, const char *text) {
    return source_starts_with(token, text) && token.start + strlen(text) == token.end;
}

bool source_is_word(SourceToken token) {
    return !source_is_over(token) && is_word_character(*token.start);
}

bool source_take(SourceToken *token, const char *text) {
    bool is_there = source_is(*token, text);
    *token = is_there ? source_next(*token) : *token;
    return is_there;
}
