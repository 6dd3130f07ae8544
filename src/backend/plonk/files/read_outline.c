// Recognising a table by its start, or a circuit by its end, without knowing the field.
#include "backend/plonk/cells.h"
#include "backend/plonk/files/files.h"
#include "backend/plonk/files/format.h"
#include "support/file_view.h"

enum { MOST_PUBLIC_COLUMNS = 3, TABLE_HEADER_NUMBERS = COLUMN_KINDS + 2 };

// 0 where the file has none.
static uint64_t number_at(FileView *file, size_t offset) {
    const uint8_t *bytes = offset < file->size && file->size - offset >= STORED_COUNT_SIZE
                               ? file_view_at(file, offset, STORED_COUNT_SIZE)
                               : NULL;
    return bytes ? load_big_endian(bytes, STORED_COUNT_SIZE) : 0;
}

static uint64_t columns_of_table(FileView *file) {
    uint64_t numbers[TABLE_HEADER_NUMBERS + 1];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = number_at(file, i * STORED_COUNT_SIZE);
    }
    uint64_t rows = numbers[COLUMN_KINDS];
    uint64_t padded_rows = numbers[COLUMN_KINDS + 1];
    bool is_table = rows < padded_rows && !(padded_rows & (padded_rows - 1)) &&
                    numbers[TABLE_HEADER_NUMBERS] == numbers[COLUMN_WITNESS] * padded_rows;
    return is_table ? numbers[COLUMN_PUBLIC] : 0;
}

// A circuit ends with a list of the lengths of its public columns.
static bool ends_with_lengths(FileView *file, size_t count) {
    size_t start = file->size - (count + 1) * STORED_COUNT_SIZE;
    bool fits = number_at(file, start) == count;
    for (size_t i = 1; fits && i <= count; i++) {
        uint64_t length = number_at(file, start + i * STORED_COUNT_SIZE);
        fits = length && length <= INT32_MAX;
    }
    return fits;
}

uint32_t plonk_guess_public_columns(const char *path) {
    struct stat status;
    FileView file = {0};
    Diag ignored = {0};
    uint64_t columns = 0;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        file_view_open(&file, path, &ignored)) {
        columns = columns_of_table(&file);
        for (size_t count = MOST_PUBLIC_COLUMNS; count && !columns; count--) {
            columns = ends_with_lengths(&file, count) ? count : 0;
        }
    }
    file_view_close(&file);
    return columns <= MOST_PUBLIC_COLUMNS ? (uint32_t)columns : 0;
}
