// The constant and selector columns in a key. Most cells are zeros or small, so a column keeps its
// rows from the first to the last that is not zero, each as wide as the widest.
#ifndef ASSIGNER_PROOF_FIXED_COLUMNS_H
#define ASSIGNER_PROOF_FIXED_COLUMNS_H

#include "backend/plonk/circuit.h"
#include "plan/format/codec.h"
#include "proof/elements.h"

typedef struct {
    uint32_t first_row;
    uint32_t rows;
    uint32_t width; // in bytes
    const uint8_t *cells;
} PackedColumn;

typedef struct {
    PackedColumn *of_kind[COLUMN_KINDS];
    const uint8_t *bytes; // all of them, as they were read
    size_t size;
} FixedColumns;

void fixed_columns_write(Codec *codec, const Table *table);

// Takes the table's field and shape, and makes it read from the columns. Its other cells are zero.
void fixed_columns_read(Codec *codec, FixedColumns *columns, Table *table);

// Whether two tables over one field have one shape and the same fixed columns.
bool fixed_columns_agree(const Table *first, const Table *second);

#endif
