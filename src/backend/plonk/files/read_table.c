// A table is read once and kept, so that what is checked is one version of the file. Most cells are
// zeros, bits or words, so each block is kept only as wide as its widest cell.
#include <string.h>

#include "backend/plonk/cells.h"
#include "backend/plonk/files/files.h"
#include "backend/plonk/files/reader.h"
#include "support/arena.h"

enum { BLOCK_CELLS = 256 };

typedef enum { ZEROS, BYTES, WORDS, ELEMENTS } Width;

typedef struct {
    Width width;
    const void *cells;
} Block;

typedef struct {
    size_t limbs;
    size_t padded_rows;
    Arena arena;
    Block *groups[COLUMN_KINDS];
} KeptTable;

static void unpack(Block block, size_t first, size_t count, size_t limbs, Limb *elements) {
    const uint8_t *bytes = block.cells;
    const Limb *words = block.cells;
    if (block.width == ELEMENTS) {
        memcpy(elements, words + first * limbs, count * limbs * sizeof(Limb));
        return;
    }
    memset(elements, 0, count * limbs * sizeof(Limb));
    for (size_t i = 0; block.width != ZEROS && i < count; i++) {
        elements[i * limbs] = block.width == BYTES ? bytes[first + i] : words[first + i];
    }
}

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const KeptTable *kept = source;
    size_t index = first.column * kept->padded_rows + (size_t)first.row;
    for (size_t end = index + count; index < end;) {
        size_t within = index % BLOCK_CELLS;
        size_t run = end - index < BLOCK_CELLS - within ? end - index : BLOCK_CELLS - within;
        unpack(kept->groups[first.kind][index / BLOCK_CELLS], within, run, kept->limbs, elements);
        index += run;
        elements += run * kept->limbs;
    }
}

static Width width_of(const Limb *elements, size_t count, size_t limbs) {
    Limb low = 0;
    Limb high = 0;
    for (const Limb *element = elements; element < elements + count * limbs; element += limbs) {
        low |= element[0];
        for (size_t limb = 1; limb < limbs; limb++) {
            high |= element[limb];
        }
    }
    if (high) {
        return ELEMENTS;
    }
    return low > UINT8_MAX ? WORDS : BYTES;
}

static bool pack(Block *block, KeptTable *kept, const Limb *elements, size_t count) {
    const size_t limbs = kept->limbs;
    block->width = width_of(elements, count, limbs);
    if (block->width == ELEMENTS) {
        block->cells = arena_copy(&kept->arena, elements, count, limbs * sizeof(Limb));
    } else if (block->width == WORDS) {
        Limb *words = ARENA_NEW(&kept->arena, Limb, count);
        for (size_t i = 0; words && i < count; i++) {
            words[i] = elements[i * limbs];
        }
        block->cells = words;
    } else {
        uint8_t *bytes = ARENA_NEW(&kept->arena, uint8_t, count);
        for (size_t i = 0; bytes && i < count; i++) {
            bytes[i] = (uint8_t)elements[i * limbs];
        }
        block->cells = bytes;
    }
    return block->cells != NULL;
}

static bool is_blank(const uint8_t *bytes, size_t size) {
    return !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static bool read_blocks(FileReader *reader, KeptTable *kept, uint32_t kind, uint64_t cells) {
    if (!file_view_has(&reader->file, cells, reader->field->bytes)) {
        return false;
    }
    Limb *elements = ARENA_NEW(&kept->arena, Limb, BLOCK_CELLS * kept->limbs);
    Block *block = kept->groups[kind] = ARENA_NEW(&kept->arena, Block, cells / BLOCK_CELLS + 1);
    if (!elements || !block) {
        return diag_out_of_memory(reader->file.diag);
    }
    for (uint64_t done = 0; done < cells; done += BLOCK_CELLS, block++) {
        size_t count = cells - done < BLOCK_CELLS ? cells - done : BLOCK_CELLS;
        const uint8_t *bytes = reader_elements(reader, count);
        if (!bytes) {
            return false;
        }
        if (!is_blank(bytes, count * reader->field->bytes)) {
            plonk_decode_elements(reader->field, elements, bytes, count);
            if (!pack(block, kept, elements, count)) {
                return diag_out_of_memory(reader->file.diag);
            }
        }
    }
    return true;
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

static bool read_groups(FileReader *reader, KeptTable *kept, const Table *table) {
    kept->limbs = table->field->limbs;
    kept->padded_rows = table->padded_rows;
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        const uint64_t cells = (uint64_t)table->columns[kind] * table->padded_rows;
        const uint8_t *count = file_view_take(&reader->file, 1, STORED_COUNT_SIZE);
        if (!count) {
            return false;
        }
        if (load_big_endian(count, STORED_COUNT_SIZE) != cells) {
            return FILE_VIEW_FAIL(&reader->file, reader->file.at - STORED_COUNT_SIZE,
                                  "the number of %s cells is not columns times padded rows",
                                  plonk_kind_name(kind));
        }
        if (!read_blocks(reader, kept, kind, cells)) {
            return false;
        }
    }
    return file_view_at_end(&reader->file);
}

bool plonk_open_table(Table *table, const Field *field, const char *path, Diag *diag) {
    KeptTable *kept = calloc(1, sizeof *kept);
    *table = (Table){.field = field, .source = kept, .read = read_cells};
    if (!kept) {
        return diag_out_of_memory(diag);
    }
    FileReader reader;
    bool done = reader_open(&reader, field, path, diag) && read_header(&reader, table) &&
                read_groups(&reader, kept, table);
    file_view_close(&reader.file);
    if (!done) {
        plonk_close_table(table);
    }
    return done;
}

void plonk_close_table(Table *table) {
    KeptTable *kept = (KeptTable *)table->source;
    if (kept) {
        arena_free(&kept->arena);
    }
    free(kept);
    *table = (Table){0};
}
