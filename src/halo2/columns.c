#include "halo2/columns.h"

#include <string.h>

#include "backend/plonk/cells.h"

static bool read_column(BridgeList *column, const Table *table, Cell top, uint32_t count,
                        Diag *diag) {
    Scalar *elements = malloc(count * sizeof *elements);
    if (!elements) {
        return diag_out_of_memory(diag);
    }
    table->read(table->source, top, count, (Limb *)elements);
    *column = (BridgeList){elements, count};
    return true;
}

// halo2 takes the rest for zeros, so it would prove another table than this.
static bool cut_public(BridgeList *column, uint32_t number, uint32_t size, Diag *diag) {
    const Scalar *elements = column->items;
    for (uint32_t row = size; row < column->count; row++) {
        if (!plonk_element_is(elements[row].limbs, BRIDGE_LIMBS, 0)) {
            return DIAG_FAIL(diag, ASSIGNER_FAILED, NOWHERE,
                             "public column %u, row %u: not zero beyond the column's length of %u",
                             number, row, size);
        }
    }
    column->count = size;
    return true;
}

bool columns_read(Columns *columns, const Outline *outline, const Table *table, Diag *diag) {
    if (table->rows != outline->rows || table->padded_rows < table->rows ||
        memcmp(table->columns, outline->columns, sizeof table->columns) != 0) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "the table has other rows or columns than the circuit's");
    }
    bool ok = (VEC_RESIZE(&columns->advice, outline->witnesses.count) &&
               VEC_RESIZE(&columns->instance, outline->public_sizes.count)) ||
              diag_out_of_memory(diag);
    for (size_t i = 0; ok && i < columns->advice.count; i++) {
        ok = read_column(&columns->advice.items[i], table,
                         plonk_cell(COLUMN_WITNESS, outline->witnesses.items[i], 0), table->rows,
                         diag);
    }
    const uint32_t public_rows = outline->has_public_sizes ? table->padded_rows : table->rows;
    for (uint32_t i = 0; ok && i < columns->instance.count; i++) {
        BridgeList *column = &columns->instance.items[i];
        ok = read_column(column, table, plonk_cell(COLUMN_PUBLIC, i, 0), public_rows, diag) &&
             cut_public(column, i, outline->public_sizes.items[i], diag);
    }
    return ok;
}

void columns_free(Columns *columns) {
    for (size_t i = 0; i < columns->advice.count; i++) {
        free((void *)columns->advice.items[i].items);
    }
    for (size_t i = 0; i < columns->instance.count; i++) {
        free((void *)columns->instance.items[i].items);
    }
    VEC_FREE(&columns->advice);
    VEC_FREE(&columns->instance);
}
