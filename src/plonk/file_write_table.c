#include "plonk/cells.h"
#include "plonk/file_format.h"
#include "plonk/files.h"

// Small enough that a block and its encoding stay in the processor's cache.
enum { BLOCK_SIZE = 1 << 18 };

typedef struct {
    uint32_t rows;
    Limb *elements;
    uint8_t *bytes;
} Block;

static void write_count(Output *output, uint64_t count) {
    uint8_t bytes[STORED_COUNT_SIZE];
    store_big_endian(bytes, count, sizeof bytes);
    output_write(output, bytes, sizeof bytes);
}

static void write_column(Output *output, const Table *table, Cell cell, Block block) {
    for (uint32_t row = 0; row < table->padded_rows && !output->error; row += block.rows) {
        uint32_t count = plonk_block_rows(row, table->padded_rows, block.rows);
        cell.row = (int32_t)row;
        table->read(table->source, cell, count, block.elements);
        plonk_encode_elements(table->field, block.bytes, block.elements, count);
        output_write(output, block.bytes, count * table->field->bytes);
    }
}

bool plonk_write_table(Output *output, const Table *table, Diag *diag) {
    Limb *buffer = malloc(2 * (size_t)BLOCK_SIZE);
    if (!buffer) {
        return diag_out_of_memory(diag);
    }
    Block block = {.rows = (uint32_t)(BLOCK_SIZE / sizeof(Limb) / table->field->limbs),
                   .elements = buffer,
                   .bytes = (uint8_t *)buffer + BLOCK_SIZE};
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        write_count(output, table->columns[kind]);
    }
    write_count(output, table->rows);
    write_count(output, table->padded_rows);
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        write_count(output, (uint64_t)table->columns[kind] * table->padded_rows);
        for (uint32_t column = 0; column < table->columns[kind]; column++) {
            write_column(output, table, plonk_cell(kind, column, 0), block);
        }
    }
    free(buffer);
    return true;
}
