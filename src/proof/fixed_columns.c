#include "proof/fixed_columns.h"

#include <string.h>

#include "backend/plonk/cells.h"

enum { BLOCK_ROWS = 256 };

static uint32_t read_block(const Table *table, Cell column, uint32_t row, Element *block) {
    uint32_t count = plonk_block_rows(row, table->padded_rows, BLOCK_ROWS);
    column.row = (int32_t)row;
    table->read(table->source, column, count, (Limb *)block);
    return count;
}

static uint32_t width_of(const Element *element) {
    for (uint32_t limb = ELEMENT_LIMBS; limb--;) {
        if (element->limbs[limb]) {
            return 8 * limb + 8 - (uint32_t)__builtin_clzl(element->limbs[limb]) / 8;
        }
    }
    return 0;
}

static PackedColumn measure(const Table *table, Cell cell) {
    PackedColumn column = {0};
    Element block[BLOCK_ROWS];
    for (uint32_t row = 0; row < table->padded_rows;) {
        for (uint32_t i = 0, count = read_block(table, cell, row, block); i < count; i++, row++) {
            uint32_t width = width_of(&block[i]);
            if (width) {
                column.first_row = column.rows ? column.first_row : row;
                column.rows = row + 1 - column.first_row;
                column.width = width > column.width ? width : column.width;
            }
        }
    }
    return column;
}

static void codec_extent(Codec *codec, PackedColumn *column, const Table *table) {
    CODEC_AS(codec, uint32_t, column->first_row, table->padded_rows);
    CODEC_AS(codec, uint32_t, column->rows, table->padded_rows - column->first_row);
    CODEC_AS(codec, uint32_t, column->width, sizeof(Element));
}

static void write_column(Codec *codec, const Table *table, Cell cell) {
    PackedColumn column = measure(table, cell);
    Element block[BLOCK_ROWS];
    codec_extent(codec, &column, table);
    for (uint32_t done = 0; done < column.rows;) {
        uint32_t count = read_block(table, cell, column.first_row + done, block);
        for (uint32_t i = 0; i < count && done < column.rows; i++, done++) {
            const uint8_t *bytes = (const uint8_t *)&block[i];
            codec_bytes(codec, &bytes, column.width);
        }
    }
}

void fixed_columns_write(Codec *codec, const Table *table) {
    for (uint32_t kind = COLUMN_CONSTANT; kind < COLUMN_KINDS; kind++) {
        for (uint32_t i = 0; i < table->columns[kind]; i++) {
            write_column(codec, table, plonk_cell(kind, i, 0));
        }
    }
}

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const FixedColumns *columns = source;
    memset(elements, 0, count * sizeof(Element));
    if (first.kind < COLUMN_CONSTANT) {
        return;
    }
    const PackedColumn *column = &columns->of_kind[first.kind][first.column];
    for (size_t i = 0; i < count; i++) {
        size_t index = (size_t)first.row + i - column->first_row; // wraps above the first row
        if (index < column->rows) {
            memcpy(elements + i * ELEMENT_LIMBS, column->cells + index * column->width,
                   column->width);
        }
    }
}

static void read_column(Codec *codec, PackedColumn *column, const Table *table) {
    codec_extent(codec, column, table);
    codec_bytes(codec, &column->cells, (uint64_t)column->rows * column->width);
    for (size_t i = 0; column->width == sizeof(Element) && i < column->rows && !codec->has_failed;
         i++) {
        Element element;
        memcpy(&element, column->cells + i * sizeof element, sizeof element);
        codec_require(codec, element_is_canonical(table->field, &element));
    }
}

void fixed_columns_read(Codec *codec, FixedColumns *columns, Table *table) {
    columns->bytes = codec->at;
    for (uint32_t kind = COLUMN_CONSTANT; kind < COLUMN_KINDS; kind++) {
        PackedColumn *list = CODEC_ARRAY(codec, columns->of_kind[kind], table->columns[kind]);
        for (uint32_t i = 0; list && i < table->columns[kind]; i++) {
            read_column(codec, &list[i], table);
        }
    }
    columns->size = (size_t)(codec->at - columns->bytes);
    table->source = columns;
    table->read = read_cells;
}

static bool column_agrees(const Table *first, const Table *second, Cell cell) {
    Element blocks[2][BLOCK_ROWS];
    bool agrees = true;
    for (uint32_t row = 0; agrees && row < first->padded_rows; row += BLOCK_ROWS) {
        read_block(first, cell, row, blocks[0]);
        uint32_t count = read_block(second, cell, row, blocks[1]);
        agrees = memcmp(blocks[0], blocks[1], count * sizeof(Element)) == 0;
    }
    return agrees;
}

bool fixed_columns_agree(const Table *first, const Table *second) {
    bool agree = first->rows == second->rows && first->padded_rows == second->padded_rows &&
                 memcmp(first->columns, second->columns, sizeof first->columns) == 0;
    for (uint32_t kind = COLUMN_CONSTANT; kind < COLUMN_KINDS; kind++) {
        for (uint32_t i = 0; agree && i < first->columns[kind]; i++) {
            agree = column_agrees(first, second, plonk_cell(kind, i, 0));
        }
    }
    return agree;
}
