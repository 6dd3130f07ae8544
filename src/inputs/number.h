// Numbers, read exactly from their text.
#ifndef ASSIGNER_INPUTS_NUMBER_H
#define ASSIGNER_INPUTS_NUMBER_H

#include "inputs/json.h"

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

#endif
