// The numbers, elements and cells of an untrusted Placeholder file.
#ifndef ASSIGNER_BACKEND_PLONK_FILES_READER_H
#define ASSIGNER_BACKEND_PLONK_FILES_READER_H

#include "backend/plonk/files/format.h"
#include "support/file_view.h"

typedef struct {
    const Field *field;
    FileView file;
    char note[160];
    uint8_t modulus[FIELD_MAX_LIMBS * sizeof(Limb)];
} FileReader;

// The caller closes `file`, even on failure.
MUST_USE bool reader_open(FileReader *reader, const Field *field, const char *path, Diag *diag);

// As file_view_take, for field elements, which must be below the modulus.
const uint8_t *reader_elements(FileReader *reader, uint64_t count);

// A number of `size` bytes, from `least` to `most`. `what` names it in the message.
MUST_USE bool reader_number(FileReader *reader, uint32_t *value, size_t size, uint32_t least,
                            uint32_t most, const char *what);

// The length of a list, refused if the rest of the file cannot hold that many items.
MUST_USE bool reader_count(FileReader *reader, uint32_t *count, size_t least_item_size);

typedef enum { CELL_IN_GATE, CELL_IN_COPY, CELL_IN_TABLE } CellUse;

MUST_USE bool reader_cell(FileReader *reader, Cell *cell, CellUse use);

// A list of cells, appended to the circuit's.
MUST_USE bool reader_cells(FileReader *reader, Span *cells, Circuit *circuit, CellUse use);

// Appends one item to the circuit's `expressions`.
MUST_USE bool reader_expression(FileReader *reader, Circuit *circuit);

#endif
