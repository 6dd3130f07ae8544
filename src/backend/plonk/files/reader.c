#include "backend/plonk/files/reader.h"

#include <inttypes.h>
#include <stdio.h>

#include "backend/plonk/cells.h"

bool reader_open(FileReader *reader, const Field *field, const char *path, Diag *diag) {
    *reader = (FileReader){.field = field};
    mpz_export(reader->modulus, NULL, 1, 1, 1, 0, field->modulus);
    (void)snprintf(reader->note, sizeof reader->note,
                   "the file was read over %s; if it was written over another field, name that one",
                   field->name ? field->name : "the given modulus");
    bool is_open = file_view_open(&reader->file, path, diag);
    reader->file.note = reader->note;
    return is_open;
}

const uint8_t *reader_elements(FileReader *reader, uint64_t count) {
    const size_t size = reader->field->bytes;
    const size_t start = reader->file.at;
    const uint8_t *first = file_view_take(&reader->file, count, size);
    for (size_t at = start; first && at < reader->file.at; at += size) {
        const uint8_t *element = first + (at - start);
        if (element[0] >= reader->modulus[0] && memcmp(element, reader->modulus, size) >= 0) {
            file_view_report(&reader->file, at, "a field element is not below the modulus");
            return NULL;
        }
    }
    return first;
}

// The message leaves the number out: in a misread table it could be part of a private value.
bool reader_number(FileReader *reader, uint32_t *value, size_t size, uint32_t least, uint32_t most,
                   const char *what) {
    const uint8_t *bytes = file_view_take(&reader->file, 1, size);
    if (!bytes) {
        return false;
    }
    uint64_t number = load_big_endian(bytes, size);
    if (number < least || number > most) {
        return FILE_VIEW_FAIL(&reader->file, reader->file.at - size,
                              "%s must be from %" PRIu32 " to %" PRIu32, what, least, most);
    }
    *value = (uint32_t)number;
    return true;
}

bool reader_count(FileReader *reader, uint32_t *count, size_t least_item_size) {
    if (!reader_number(reader, count, STORED_COUNT_SIZE, 0, INT32_MAX, "the length of a list")) {
        return false;
    }
    return *count <= (reader->file.size - reader->file.at) / least_item_size ||
           FILE_VIEW_FAIL(&reader->file, reader->file.at - STORED_COUNT_SIZE,
                          "the file ends too early for this list, after %zu bytes",
                          reader->file.size);
}

bool reader_cell(FileReader *reader, Cell *cell, CellUse use) {
    const size_t start = reader->file.at;
    uint32_t column = 0;
    uint32_t row = 0;
    uint32_t relative = 0;
    uint32_t kind = 0;
    if (!reader_number(reader, &column, 8, 0, PLONK_MAX_COLUMN, "a column") ||
        !reader_number(reader, &row, 4, 0, UINT32_MAX, "a row") ||
        !reader_number(reader, &relative, 1, 0, 1, "a cell's relative flag") ||
        !reader_number(reader, &kind, 1, 0, COLUMN_KINDS - 1, "a column's kind")) {
        return false;
    }
    if (use == CELL_IN_GATE && !relative) {
        return FILE_VIEW_FAIL(&reader->file, start, "a cell in a gate or lookup must be relative");
    }
    if (use == CELL_IN_COPY && relative) {
        return FILE_VIEW_FAIL(&reader->file, start, "a cell in a copy constraint must be absolute");
    }
    *cell = plonk_cell(kind, column, (int32_t)row);
    return true;
}

bool reader_cells(FileReader *reader, Span *cells, Circuit *circuit, CellUse use) {
    cells->first = (uint32_t)circuit->cells.count;
    if (!reader_count(reader, &cells->count, STORED_CELL_SIZE)) {
        return false;
    }
    if (!VEC_RESIZE(&circuit->cells, circuit->cells.count + cells->count)) {
        return diag_out_of_memory(reader->file.diag);
    }
    for (uint32_t i = 0; i < cells->count; i++) {
        if (!reader_cell(reader, &circuit->cells.items[cells->first + i], use)) {
            return false;
        }
    }
    return true;
}
