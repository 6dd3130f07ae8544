#include "backend/plonk/files/write_table.h"

#include "backend/plonk/cells.h"
#include "backend/plonk/files/files.h"
#include "backend/plonk/files/format.h"

_Static_assert(COUNT_OF((Image){0}.parts) == COLUMN_KINDS, "each kind of column is a part");

static void add_count(ImagePart *part, uint64_t count) {
    store_big_endian(part->heading + part->heading_size, count, STORED_COUNT_SIZE);
    part->heading_size += STORED_COUNT_SIZE;
}

// Most fields have elements of 32 bytes, and most cells hold a word.
static void encode_four_limbs(uint8_t *bytes, const Limb *elements, uint32_t count) {
    for (; count; count--, elements += 4, bytes += 4 * sizeof(Limb)) {
        store_big_endian(bytes, elements[3], sizeof(Limb));
        store_big_endian(bytes + sizeof(Limb), elements[2], sizeof(Limb));
        store_big_endian(bytes + 2 * sizeof(Limb), elements[1], sizeof(Limb));
        store_big_endian(bytes + 3 * sizeof(Limb), elements[0], sizeof(Limb));
    }
}

static void encode_cells(const void *source, size_t kind, uint64_t first, uint32_t count,
                         uint8_t *bytes) {
    const Table *table = source;
    const Field *field = table->field;
    Limb elements[IMAGE_CHUNK_LIMBS];
    for (uint32_t done = 0; done < count;) {
        uint32_t column = (uint32_t)((first + done) / table->padded_rows);
        uint32_t row = (uint32_t)((first + done) % table->padded_rows);
        uint32_t rows = plonk_block_rows(row, table->padded_rows, count - done);
        table->read(table->source, plonk_cell((uint32_t)kind, column, (int32_t)row), rows,
                    elements + done * field->limbs);
        done += rows;
    }
    if (field->bytes == 4 * sizeof(Limb)) {
        encode_four_limbs(bytes, elements, count);
    } else {
        plonk_encode_elements(field, bytes, elements, count);
    }
}

Image plonk_table_image(const Table *table) {
    Image image = {.field = table->field,
                   .element_size = table->field->bytes,
                   .source = table,
                   .encode = encode_cells};
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        add_count(&image.parts[0], table->columns[kind]);
    }
    add_count(&image.parts[0], table->rows);
    add_count(&image.parts[0], table->padded_rows);
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        image.parts[kind].count = (uint64_t)table->columns[kind] * table->padded_rows;
        add_count(&image.parts[kind], image.parts[kind].count);
    }
    return image;
}

bool plonk_write_table(Output *output, const Table *table, unsigned threads, Diag *diag) {
    Image image = plonk_table_image(table);
    return image_write(output, &image, threads, diag);
}
