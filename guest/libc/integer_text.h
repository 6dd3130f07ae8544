// An integer that is read one character at a time.
#ifndef ASSIGNER_LIBC_INTEGER_TEXT_H
#define ASSIGNER_LIBC_INTEGER_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "characters.h"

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

static inline uint8_t digit_value(unsigned char c) {
    if (IS_DIGIT(c)) {
        return (uint8_t)(c - '0');
    }
    return IS_ALPHA(c) ? (uint8_t)(c % 32 + 9) : NO_DIGIT;
}

// Returns false at a character that is no part of the number.
static inline bool take(Number *number, unsigned char c, size_t offset) {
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

#endif
