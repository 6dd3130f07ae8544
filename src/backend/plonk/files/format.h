// Placeholder's files. Everything is big-endian and unpadded, and nothing names the format or the
// field. A number is a u64 unless it says otherwise, and [x] is a count and so many x. An element
// is below the modulus, in the fewest bytes that hold that.
//
//   .tbl          the numbers of witness, public, constant and selector columns; usable rows;
//                 padded rows; for each kind [element], column by column, padded with zeros
//   .crct         [gate] [copy] [lookup gate] [lookup table] [length of a public column]
//
//   gate          selector column, [expression]
//   copy          cell, cell
//   lookup gate   selector column, [lookup]
//   lookup        table counted from 1, [expression]
//   lookup table  selector column, width, [cell that names a column]
//   cell          column, i32 row or offset, u8 1 for an offset, u8 kind in the table's order
//   expression    [term] [power] [binary], reference to the root
//   term          element, [cell to multiply it by]
//   power         i64 exponent, reference
//   binary        u8 0 to add, 1 to subtract or 2 to multiply, reference, reference
//   reference     u8 which of the expression's three lists, u32 index
#ifndef ASSIGNER_BACKEND_PLONK_FILES_FORMAT_H
#define ASSIGNER_BACKEND_PLONK_FILES_FORMAT_H

#include <string.h>

#include "backend/plonk/circuit.h"

// A file stores an expression as three arrays, and a node as an array and an index into it.
typedef enum { ARRAY_TERMS, ARRAY_POWERS, ARRAY_BINARIES, NODE_ARRAYS } NodeArray;

enum { STORED_COUNT_SIZE = 8, STORED_CELL_SIZE = 14, STORED_OPERATORS = 3 };

_Static_assert(EXPR_SUB == EXPR_ADD + 1 && EXPR_MUL == EXPR_ADD + 2,
               "files number the operators in this order");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the byte swaps assume this");

// `size` is 1 to 8.
static inline void store_big_endian(uint8_t *bytes, uint64_t value, size_t size) {
    value = __builtin_bswap64(value << (64 - 8 * size));
    memcpy(bytes, &value, size);
}

static inline uint64_t load_big_endian(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return __builtin_bswap64(value) >> (64 - 8 * size);
}

// An element takes field->bytes bytes in a file.
void plonk_encode_elements(const Field *field, uint8_t *bytes, const Limb *elements, size_t count);
void plonk_decode_elements(const Field *field, Limb *elements, const uint8_t *bytes, size_t count);

#endif
