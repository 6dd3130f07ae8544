#include "plonk/cells.h"
#include "plonk/file_reader.h"
#include "plonk/files.h"

typedef struct {
    FileReader reader;
    const uint8_t *groups[COLUMN_KINDS];
    size_t padded_rows;
} TableFile;

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const TableFile *file = source;
    const Field *field = file->reader.field;
    size_t index = first.column * file->padded_rows + (size_t)first.row;
    plonk_decode_elements(field, elements, file->groups[first.kind] + index * field->bytes, count);
}

static bool read_header(FileReader *reader, Table *table) {
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        if (!reader_number(reader, &table->columns[kind], STORED_COUNT_SIZE, 0, PLONK_MAX_COLUMN,
                           "a number of columns")) {
            return false;
        }
    }
    return reader_number(reader, &table->rows, STORED_COUNT_SIZE, 0, INT32_MAX,
                         "the number of usable rows") &&
           reader_number(reader, &table->padded_rows, STORED_COUNT_SIZE, 1, 1U << 31,
                         "the number of padded rows");
}

static bool read_groups(TableFile *file, const Table *table) {
    FileReader *reader = &file->reader;
    file->padded_rows = table->padded_rows;
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        const uint64_t cells = (uint64_t)table->columns[kind] * table->padded_rows;
        const uint8_t *count = reader_take(reader, 1, STORED_COUNT_SIZE);
        if (!count) {
            return false;
        }
        if (load_big_endian(count, STORED_COUNT_SIZE) != cells) {
            return READER_FAIL(reader, reader->at - STORED_COUNT_SIZE,
                               "the number of %s cells is not columns times padded rows",
                               plonk_kind_name(kind));
        }
        if (!(file->groups[kind] = reader_elements(reader, cells))) {
            return false;
        }
    }
    return reader_at_end(reader);
}

bool plonk_open_table(Table *table, const Field *field, const char *path, Diag *diag) {
    TableFile *file = calloc(1, sizeof *file);
    *table = (Table){.field = field, .source = file, .read = read_cells};
    if (!file) {
        return diag_out_of_memory(diag);
    }
    if (!reader_open(&file->reader, field, path, diag) || !read_header(&file->reader, table) ||
        !read_groups(file, table)) {
        plonk_close_table(table);
        return false;
    }
    return true;
}

void plonk_close_table(Table *table) {
    TableFile *file = (TableFile *)table->source;
    if (file) {
        reader_close(&file->reader);
    }
    free(file);
    *table = (Table){0};
}
