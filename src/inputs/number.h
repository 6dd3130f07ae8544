// Numbers as exact text, in any locale.
#ifndef ASSIGNER_INPUTS_NUMBER_H
#define ASSIGNER_INPUTS_NUMBER_H

#include "inputs/json.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

typedef enum {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_FRACTIONAL,
    NUMBER_OUT_OF_RANGE,
    NUMBER_OUT_OF_MEMORY
} NumberStatus;

// Sets `value` to what a leaf of this type holds: an integer's unsigned value, a field element, or
// a float's bits. `buffer` is scratch space.
NumberStatus number_read(mpz_t value, Span text, const IrType *type, Text *buffer);

// Makes a magnitude the value of an integer or a field element. False if it lies outside the type.
bool number_fit(mpz_t value, bool has_minus, const IrType *type);

// Appends the value of an integer of at most 64 bits, with its sign.
void number_write_small(Text *text, const IrType *type, uint64_t pattern);

// Appends a float or a double, with enough digits to read the same value back.
void number_write_float(Text *text, const IrType *type, uint64_t pattern);

#endif
