// Integers from text. <stdlib.h> stays out: from glibc 2.38 on, it renames these functions.
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "characters.h"
#include "scan.h"

enum { NO_DIGIT = 36 };

typedef enum { IN_SPACES, AFTER_SIGN, AFTER_FIRST_ZERO, IN_DIGITS } Stage;

typedef struct {
    Stage stage;
    uint8_t base; // 0 until the text shows it
    bool may_be_hex;
    bool may_be_binary;
    bool is_negative;
    bool overflows;
    uint64_t magnitude;
    size_t length; // up to the last digit
} Number;

static uint8_t digit_value(unsigned char c) {
    if (IS_DIGIT(c)) {
        return (uint8_t)(c - '0');
    }
    return IS_ALPHA(c) ? (uint8_t)(c % 32 + 9) : NO_DIGIT;
}

// Returns false at a character that is no part of the number.
static bool take(Number *number, unsigned char c, size_t offset) {
    if (number->stage == IN_SPACES && (IS_SPACE(c) || c == '+' || c == '-')) {
        number->is_negative = c == '-';
        number->stage = IS_SPACE(c) ? IN_SPACES : AFTER_SIGN;
        return true;
    }
    if (number->may_be_hex && number->stage == AFTER_FIRST_ZERO && (c == 'x' || c == 'X')) {
        number->base = 16;
        number->stage = IN_DIGITS;
        return true;
    }
    if (number->may_be_binary && number->stage == AFTER_FIRST_ZERO && (c == 'b' || c == 'B')) {
        number->base = 2;
        number->stage = IN_DIGITS;
        return true;
    }
    if (!number->base) {
        number->base = c == '0' ? 8 : 10;
    }
    uint8_t digit = digit_value(c);
    if (digit >= number->base) {
        return false;
    }
    __uint128_t grown = (__uint128_t)number->magnitude * number->base + digit;
    number->overflows |= grown > UINT64_MAX;
    number->magnitude = (uint64_t)grown;
    number->stage = number->stage <= AFTER_SIGN && !digit ? AFTER_FIRST_ZERO : IN_DIGITS;
    number->length = offset + 1;
    return true;
}

// One pass with a state, since a loop for each part would leave the next at a private address.
static Number parse(const char *text, char **end, int base, bool is_c23) {
    Number number = {.base = (uint8_t)base,
                     .may_be_hex = base == 0 || base == 16,
                     .may_be_binary = is_c23 && (base == 0 || base == 2)};
    if (base < 0 || base == 1 || base > NO_DIGIT) {
        errno = EINVAL;
        return number;
    }
    EACH_OFFSET(i, text) {
        if (!take(&number, (unsigned char)text[i], i)) {
            break;
        }
    }
    if (end) {
        *end = (char *)text + number.length;
    }
    return number;
}

static unsigned long as_unsigned(Number number) {
    if (number.overflows) {
        errno = ERANGE;
        return ULONG_MAX;
    }
    return number.is_negative ? -number.magnitude : number.magnitude;
}

static long as_signed(Number number) {
    uint64_t most = (uint64_t)LONG_MAX + number.is_negative;
    if (number.overflows || number.magnitude > most) {
        errno = ERANGE;
        return (long)most;
    }
    return (long)(number.is_negative ? -number.magnitude : number.magnitude);
}

// C23 added the prefix 0b, and glibc keeps the older meaning under the plain names.
#define DEFINE_PARSERS(convert, type, name)                                                        \
    type name(const char *text, char **end, int base) {                                            \
        return convert(parse(text, end, base, false));                                             \
    }                                                                                              \
    type __isoc23_##name(const char *text, char **end, int base) {                                 \
        return convert(parse(text, end, base, true));                                              \
    }

DEFINE_PARSERS(as_signed, long, strtol)
DEFINE_PARSERS(as_signed, long long, strtoll)
DEFINE_PARSERS(as_signed, intmax_t, strtoimax)
DEFINE_PARSERS(as_unsigned, unsigned long, strtoul)
DEFINE_PARSERS(as_unsigned, unsigned long long, strtoull)
DEFINE_PARSERS(as_unsigned, uintmax_t, strtoumax)

int atoi(const char *text) {
    return (int)strtol(text, NULL, 10);
}

long atol(const char *text) {
    return strtol(text, NULL, 10);
}

long long atoll(const char *text) {
    return strtol(text, NULL, 10);
}
