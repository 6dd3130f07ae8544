#include "table_copy.h"

#include <string.h>

#include "backend/plonk/cells.h"

static Limb *element_at(const TableCopy *copy, Cell cell) {
    size_t place = (size_t)cell.column * copy->table.padded_rows + (size_t)cell.row;
    return copy->cells[cell.kind].items + place * copy->table.field->limbs;
}

static void read_copy(const void *source, Cell first, uint32_t count, Limb *elements) {
    const TableCopy *copy = source;
    memcpy(elements, element_at(copy, first), count * copy->table.field->limbs * sizeof *elements);
}

TableCopy *table_copy_new(Rig *rig) {
    TableCopy *copy = test_calloc(1, sizeof *copy);
    Table original = rig_table(rig, true);
    copy->rig = rig;
    copy->table = original;
    copy->table.source = copy;
    copy->table.read = read_copy;
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        size_t count = (size_t)original.columns[kind] * original.padded_rows;
        assert_true(VEC_RESIZE(&copy->cells[kind], count * rig->field->limbs));
        for (uint32_t column = 0; column < original.columns[kind]; column++) {
            Cell top = plonk_cell(kind, column, 0);
            original.read(original.source, top, original.padded_rows, element_at(copy, top));
        }
    }
    return copy;
}

void table_copy_free(TableCopy *copy) {
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        VEC_FREE(&copy->cells[kind]);
    }
    test_free(copy);
}

Num table_copy_get(const TableCopy *copy, Cell cell) {
    return element_to_num(copy->table.field, &copy->rig->numbers, element_at(copy, cell));
}

void table_copy_set(TableCopy *copy, Cell cell, Num value) {
    NumView view;
    field_from_integer(copy->table.field, element_at(copy, cell), num_view(&view, value));
}
