// Scanners of N private bytes and a zero, each with its cursor in another form.
#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define TEXT [[private_input]] const char *text

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

uint64_t by_index(TEXT) {
    uint32_t sum = 0;
    for (int i = 0; i < N;) {
        while (i < N && text[i] == ' ') {
            i++;
        }
        uint32_t value = 0;
        while (i < N && is_digit(text[i])) {
            value = value * 10 + (uint32_t)(text[i++] - '0');
        }
        sum += value;
        i += i < N && text[i] != ' ';
    }
    return sum;
}

static void skip_spaces(const char **at) {
    while (**at == ' ') {
        ++*at;
    }
}

static uint32_t read_number(const char **at) {
    uint32_t value = 0;
    for (; isdigit((unsigned char)**at); ++*at) {
        value = value * 10 + (uint32_t)(**at - '0');
    }
    return value;
}

uint64_t by_address(TEXT) {
    uint32_t sum = 0;
    while (*text) {
        skip_spaces(&text);
        sum += read_number(&text);
        if (*text && *text != ' ') {
            text++;
        }
    }
    return sum;
}

static const char *skip(const char *at, bool spaces) {
    while (*at && (*at == ' ') == spaces) {
        at++;
    }
    return at;
}

uint64_t by_result(TEXT) {
    ptrdiff_t longest = 0;
    for (text = skip(text, true); *text; text = skip(text, true)) {
        const char *start = text;
        text = skip(text, false);
        longest = text - start > longest ? text - start : longest;
    }
    return (uint64_t)longest;
}

typedef struct {
    const char *text;
    size_t at;
} Lexer;

static char peek(const Lexer *lexer) {
    return lexer->text[lexer->at];
}

static bool accept(Lexer *lexer, char c) {
    if (peek(lexer) != c) {
        return false;
    }
    lexer->at++;
    return true;
}

static uint32_t next_token(Lexer *lexer) {
    while (accept(lexer, ' ')) {
    }
    if (!peek(lexer)) {
        return 0;
    }
    if (is_digit(peek(lexer))) {
        while (is_digit(peek(lexer))) {
            lexer->at++;
        }
        return 1;
    }
    if (accept(lexer, '=')) {
        return accept(lexer, '=') ? 2 : 3;
    }
    lexer->at++;
    return 4;
}

uint64_t in_struct(TEXT) {
    Lexer lexer = {text, 0};
    uint32_t tokens = 0;
    for (uint32_t token = next_token(&lexer); token; token = next_token(&lexer)) {
        tokens = tokens * 5 + token;
    }
    return tokens;
}

uint64_t with_lookahead(TEXT) {
    uint32_t kept = 0;
    while (*text) {
        if (text[0] == '/' && text[1] == '*') {
            text += 2;
            while (*text && !(text[0] == '*' && text[1] == '/')) {
                text++;
            }
            text += *text ? 2 : 0;
        } else if (strncmp(text, "==", 2) == 0) {
            kept += 100;
            text += 2;
        } else {
            kept++;
            text++;
        }
    }
    return kept;
}

uint64_t one_after_another(TEXT) {
    skip_spaces(&text);
    uint32_t first = read_number(&text);
    while (*text && !is_digit(*text)) {
        text++;
    }
    return first + 1000 * read_number(&text);
}

// Without optimisation, the result is a variable that may seem never to have been set.
static const char *after(const char *at, char c) {
    for (;; at++) {
        if (!*at) {
            return at;
        }
        if (*at == c) {
            return at + 1;
        }
    }
}

uint64_t by_several_returns(TEXT) {
    return (uint64_t)(after(after(after(text, '='), ' '), 'x') - text);
}

uint64_t with_output(TEXT) {
    char words[N + 1] = {0};
    int length = 0;
    while (*text) {
        skip_spaces(&text);
        while (*text && *text != ' ') {
            words[length++] = *text++;
        }
    }
    uint32_t hash = 0;
    for (int i = 0; i < N; i++) {
        hash = hash * 31 + (uint32_t)words[i];
    }
    return hash;
}

uint64_t to_private_end(TEXT) {
    const char *end = text + N - (*text & 7);
    uint32_t words = 0;
    while (text < end) {
        while (text < end && *text == ' ') {
            text++;
        }
        words += text < end;
        while (text < end && *text != ' ') {
            text++;
        }
    }
    return words;
}

uint64_t with_states(TEXT) {
    enum { BETWEEN, NUMBER, AFTER } state = BETWEEN;
    uint32_t sum = 0;
    while (*text) {
        if (state == BETWEEN && *text == ' ') {
            text++;
        } else if (state == BETWEEN) {
            state = NUMBER;
        } else if (state == NUMBER && is_digit(*text)) {
            sum += (uint32_t)*text++;
        } else if (state == NUMBER) {
            state = AFTER;
        } else {
            text += *text != ' ';
            state = BETWEEN;
        }
    }
    return sum;
}

typedef struct {
    const char *start;
    uint32_t length;
    uint32_t sum;
} Word;

static Word read_word(const char **at) {
    Word word = {*at, 0, 0};
    for (; **at && **at != ' '; ++*at) {
        word.length++;
        word.sum += (uint32_t)**at;
    }
    return word;
}

// Whole structs are copied over variables that each thread has for itself.
uint64_t with_heap(TEXT) {
    Word *longest = calloc(1, sizeof *longest);
    longest->start = text;
    const char *first = text;
    while (*text) {
        skip_spaces(&text);
        Word read = read_word(&text);
        Word *word = malloc(sizeof *word);
        *word = read;
        if (word->length > longest->length) {
            *longest = *word;
        }
        longest->sum++;
        free(word);
    }
    uint64_t result = (uint64_t)(longest->start - first) << 32 | longest->sum;
    free(longest);
    return result;
}

// Each round steps 31 or 32 bytes, so a sweep would hold far more of them than the plain form.
uint64_t long_steps(TEXT) {
    uint64_t hash = 1;
    for (int at = 0; at < N && text[at]; at += text[at] == ' ' ? 31 : 32) {
        for (int i = 0; i < 10; i++) {
            hash = hash * hash + (uint64_t)text[at];
        }
    }
    return hash;
}

// It never ends if the text has an 'x'.
uint64_t may_stand_still(TEXT) {
    uint32_t rounds = 0;
    for (; *text; rounds++) {
        skip_spaces(&text);
        text += *text && *text != 'x';
    }
    return rounds;
}

typedef struct {
    const uint32_t *count;
    uint32_t sum;
} Kept;

// After an 'x' it reads the count of the call before, which has returned.
static const uint32_t *count_spaces(const char **at, Kept *kept, int way) {
    uint32_t count = 0;
    for (; **at == ' '; ++*at) {
        count++;
    }
    Kept now = {&count, kept->sum + (**at == 'x' && kept->count ? *kept->count : count)};
    kept->sum = now.sum;
    if (way == 0) {
        kept->count = now.count;
    } else if (way == 1) {
        *kept = now;
    }
    return way == 2 ? now.count : NULL;
}

#ifndef WAY
#define WAY 0
#endif

uint64_t with_dangling_pointer(TEXT) {
    Kept kept = {NULL, 0};
    for (int round = 0; round < N && *text; round++) {
        const uint32_t *count = count_spaces(&text, &kept, WAY);
        kept.count = WAY == 2 ? count : kept.count;
        text += *text != 0;
    }
    return kept.sum;
}
