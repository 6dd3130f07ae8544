// Integers from text. <stdlib.h> stays out: from glibc 2.38 on, it renames these functions.
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "integer_text.h"
#include "scan.h"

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
