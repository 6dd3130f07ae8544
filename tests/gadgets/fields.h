// The fields that a test program shares, since compiling their kernels takes a while.
#ifndef ASSIGNER_TESTS_FIELDS_H
#define ASSIGNER_TESTS_FIELDS_H

#include "field/field.h"

// 17 is the least modulus with room for carries. Those just above a power of two leave the most
// room for the digits of x + p, and those just below leave the least headroom.
typedef enum { F_17, F_31, F_37, F_61, F_257, F_31_BIT, F_64_BIT, F_PALLAS, FIELD_COUNT } FieldName;

// The setup and teardown of a CMocka group.
int fields_setup(void **state);
int fields_teardown(void **state);

const Field *shared_field(void **state, FieldName name);

enum { MOST_NEAR_BITS = 20 };

// The first prime that is 3 modulo 4, going up or down from 2^bits.
const Field *field_near(void **state, uint32_t bits, bool is_above);

#endif
