// A cursor over an untrusted file. Every error names the file and a byte offset.
#ifndef ASSIGNER_BACKEND_PLONK_FILES_READER_H
#define ASSIGNER_BACKEND_PLONK_FILES_READER_H

#include "backend/plonk/files/format.h"
#include "support/file_view.h"

typedef struct {
    const Field *field;
    const char *path;
    Diag *diag;
    FileView file;
    size_t at;
    uint8_t modulus[FIELD_MAX_LIMBS * sizeof(Limb)];
} FileReader;

// The reader is the caller's to close, even on failure.
MUST_USE bool reader_open(FileReader *reader, const Field *field, const char *path, Diag *diag);
void reader_close(FileReader *reader);

void reader_report(const FileReader *reader, size_t offset, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define READER_FAIL(...) (reader_report(__VA_ARGS__), diag_false())

// Fails if the file ends before `count` more items do.
MUST_USE bool reader_has(const FileReader *reader, uint64_t count, size_t item_size);

// Steps over `count` items and returns the first, or NULL. They last until the next call.
const uint8_t *reader_take(FileReader *reader, uint64_t count, size_t item_size);

// Likewise for field elements, which must be below the modulus.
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

MUST_USE bool reader_at_end(const FileReader *reader);

#endif
