// IEEE 754 operations on known values, in any small binary format. A float is its bits. Results are
// those of x86-64's SSE instructions, rounding to nearest, NaNs included.
#ifndef ASSIGNER_TRACE_FLOAT_VALUE_H
#define ASSIGNER_TRACE_FLOAT_VALUE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t exponent_bits;
    uint8_t precision; // counts the hidden bit
} FloatFormat;

#define FLOAT_BINARY32 ((FloatFormat){8, 24})
#define FLOAT_BINARY64 ((FloatFormat){11, 53})

// What becomes of the operands a and b. Saved plans hold these numbers: only append.
typedef enum {
    FLOAT_ADD,
    FLOAT_SUBTRACT,
    FLOAT_MULTIPLY,
    FLOAT_DIVIDE,
    FLOAT_PAIR,         // a, with b in the bits above it
    FLOAT_MULTIPLY_ADD, // the product of the pair a, plus b, rounded once
    FLOAT_SQUARE_ROOT,
    FLOAT_SCALE,        // a * 2^b, for any integer b
    FLOAT_FROM_INTEGER, // likewise, where a is a natural number below 2^128
    FLOAT_CONVERT,      // to the format `target`
    FLOAT_WHOLE,        // to a whole float; `parameter` is a FloatRounding
    FLOAT_TO_INTEGER,   // the low 64 of `parameter` signed bits; the least if it does not fit
    FLOAT_COMPARE,      // whether the FloatOutcome is in the set `parameter`
    FLOAT_KIND_COUNT
} FloatKind;

typedef enum {
    FLOAT_DOWNWARD,
    FLOAT_UPWARD,
    FLOAT_TOWARD_ZERO,
    FLOAT_NEAREST_AWAY,
    FLOAT_NEAREST_EVEN
} FloatRounding;

typedef enum {
    FLOAT_EQUAL = 1,
    FLOAT_GREATER = 2,
    FLOAT_LESS = 4,
    FLOAT_UNORDERED = 8
} FloatOutcome;

enum { FLOAT_MOST_INTEGER_BITS = 65 };

typedef struct {
    uint8_t kind;
    uint8_t parameter;
    FloatFormat format;
    FloatFormat target; // the same, except in a conversion
} FloatOperation;

__extension__ typedef unsigned __int128 FloatWide;

static inline uint32_t float_width(FloatFormat format) {
    return (uint32_t)format.exponent_bits + format.precision;
}

static inline uint32_t float_fraction_bits(FloatFormat format) {
    return format.precision - 1U;
}

static inline int float_bias(FloatFormat format) {
    return (1 << (format.exponent_bits - 1)) - 1;
}

static inline uint64_t float_hidden_bit(FloatFormat format) {
    return UINT64_C(1) << float_fraction_bits(format);
}

static inline uint64_t float_sign_bit(FloatFormat format) {
    return float_hidden_bit(format) << format.exponent_bits;
}

static inline uint64_t float_infinity(FloatFormat format) {
    return float_sign_bit(format) - float_hidden_bit(format);
}

// The operation must be valid, and floats must fit its format. An integer b is in two's complement.
FloatWide float_value(FloatOperation operation, FloatWide a, uint64_t b);

bool float_is_valid(FloatOperation operation);

#endif
