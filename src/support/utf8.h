// Unicode's scalar values, and UTF-8.
#ifndef ASSIGNER_SUPPORT_UTF8_H
#define ASSIGNER_SUPPORT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CODE_POINTS = 0x110000, FIRST_SURROGATE = 0xd800, SURROGATES = 0x800 };
enum { UTF8_MOST_BYTES = 4 };

static inline bool unicode_is_scalar(uint64_t value) {
    return value < CODE_POINTS && value - FIRST_SURROGATE >= SURROGATES;
}

// Writes a scalar value, and returns how many bytes that took.
size_t utf8_encode(char bytes[UTF8_MOST_BYTES], uint32_t value);

// The length of the well-formed sequence that starts here, or 0. `size` must not be 0.
size_t utf8_decode(const char *bytes, size_t size, uint32_t *value);

#endif
