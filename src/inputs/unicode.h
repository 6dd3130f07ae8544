// Rust's char: a Unicode scalar value.
#ifndef ASSIGNER_INPUTS_UNICODE_H
#define ASSIGNER_INPUTS_UNICODE_H

#include "inputs/json.h"

enum { UNICODE_MOST_BYTES = 4 };

static inline bool unicode_is_scalar(uint64_t value) {
    return value < IR_CODE_POINTS && value - IR_FIRST_SURROGATE >= IR_SURROGATES;
}

// Writes a scalar value in UTF-8, and returns how many bytes that took.
size_t unicode_encode(char bytes[UNICODE_MOST_BYTES], uint32_t value);

// Takes the next character of a JSON string's contents, which must have one.
uint32_t unicode_take(Span *string);

#endif
