// What the conversions of snprintf share.
#ifndef ASSIGNER_LIBC_OUTPUT_H
#define ASSIGNER_LIBC_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "characters.h"

typedef struct {
    char *text;
    size_t room;   // for characters, without the final zero
    size_t length; // as if there were room for all
} Output;

typedef struct {
    char letter;
    char sign; // for a number that is not negative: '+', ' ' or none
    bool is_left_aligned;
    bool pads_with_zeros;
    bool is_alternative;
    bool has_precision;
    uint8_t bits; // of an integer argument
    uint32_t width;
    uint32_t precision;
} Conversion;

// Text and runs of one character go out as blocks. The interpreter copies those at a private place
// more cheaply than a loop could, and under a budget eight bytes at a time.
static inline size_t fitting(const Output *output, size_t count) {
    size_t left = output->length < output->room ? output->room - output->length : 0;
    return count < left ? count : left;
}

static inline void put_text(Output *output, const char *text, size_t count) {
    size_t kept = fitting(output, count);
    if (kept) {
        __builtin_memcpy(output->text + output->length, text, kept);
    }
    output->length += count;
}

static inline void put_run(Output *output, char character, size_t count) {
    size_t kept = fitting(output, count);
    if (kept) {
        __builtin_memset(output->text + output->length, character, kept);
    }
    output->length += count;
}

static inline void put_if(Output *output, bool condition, char character) {
    if (condition && output->length < output->room) {
        output->text[output->length] = character;
    }
    output->length += condition;
}

static inline size_t shortfall(size_t count, size_t wanted) {
    return count < wanted ? wanted - count : 0;
}

// Puts what comes before a body of `size` characters: spaces, the sign, "0x" if there is a `radix`
// letter, and at least `zeros` zeros. Returns how many spaces must follow the body.
static inline size_t open_field(Output *output, const Conversion *conversion, char sign, char radix,
                                size_t zeros, size_t size) {
    size_t padding = shortfall((sign != 0) + 2U * (radix != 0) + zeros + size, conversion->width);
    size_t before = conversion->is_left_aligned ? 0 : padding;
    put_run(output, ' ', conversion->pads_with_zeros ? 0 : before);
    put_if(output, sign, sign);
    put_if(output, radix, '0');
    put_if(output, radix, radix);
    put_run(output, '0', zeros + (conversion->pads_with_zeros ? before : 0));
    return conversion->is_left_aligned ? padding : 0;
}

// The small letter, or its capital if the conversion's letter is one.
static inline char in_case(const Conversion *conversion, int letter) {
    return (char)(IS_UPPER(conversion->letter) ? letter - ('a' - 'A') : letter);
}

static inline char digit_character(const Conversion *conversion, unsigned digit) {
    return (char)(digit < 10 ? '0' + digit : (unsigned)in_case(conversion, 'a') + digit - 10);
}

// Returns the output's new length. The arguments are copies, so the caller's stay in registers.
size_t __assigner_format_float(Output output, Conversion conversion, uint64_t bits);

#endif
