#include "source/marks.h"

#include <string.h>

#include "support/vec.h"

static const struct {
    const char *mark;
    const char *macro;
} MARKS[] = {{"circuit", CIRCUIT_MACRO}, {"private_input", PRIVATE_MACRO}};

_Static_assert(sizeof "circuit" == sizeof CIRCUIT_MACRO &&
                   sizeof "private_input" == sizeof PRIVATE_MACRO,
               "a macro is as long as its mark");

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

static char *skip_blanks(char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (splice_length(at)) {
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

static bool replace_mark(char *start, const char *end) {
    size_t length = (size_t)(end - start);
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (length == strlen(MARKS[i].mark) && memcmp(start, MARKS[i].mark, length) == 0) {
            memcpy(start, MARKS[i].macro, length);
            return true;
        }
    }
    return false;
}

// `at` follows the "[[". A mark is a whole item of the list, not a word in another's arguments.
static char *replace_in_list(char *at, bool *has_marks) {
    size_t depth = 0;
    char previous = ',';
    for (at = skip_blanks(at); *at && (depth || *at != ']');) {
        char *end = skip_token(at);
        char *next = skip_blanks(end);
        if (!depth && previous == ',' && (*next == ',' || *next == ']')) {
            *has_marks |= replace_mark(at, end);
        }
        depth += *at == '(';
        depth -= *at == ')' && depth;
        previous = *at;
        at = next;
    }
    return at;
}

bool marks_replace(Text *source) {
    bool has_marks = false;
    for (size_t offset = 0; offset < source->count;) {
        char *at = skip_blanks(source->items + offset);
        char *next = skip_token(at);
        if (*at == '[' && *(next = skip_blanks(next)) == '[') {
            next = replace_in_list(next + 1, &has_marks);
        }
        offset = (size_t)(next - source->items);
    }
    return has_marks;
}

void marks_restore(Text *messages) {
    for (size_t i = 0; messages->count && i < COUNT_OF(MARKS); i++) {
        size_t length = strlen(MARKS[i].mark);
        for (char *at = messages->items; (at = strstr(at, MARKS[i].macro)); at += length) {
            memcpy(at, MARKS[i].mark, length);
        }
    }
}
