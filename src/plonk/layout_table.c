// The cells of a layout, computed from the wires as they are read.
#include <string.h>

#include "plonk/layout.h"

static void read_wire(const Values *values, WireCell cell, Limb *element) {
    Wire wire = cell.wire_plus_one - 1;
    if (values->kinds[wire] == VALUE_WORD) {
        element[0] = cell.shift < 64 ? values->words[wire] >> cell.shift : 0;
        return;
    }
    Limb whole[FIELD_MAX_LIMBS];
    values_get(values, wire, cell.shift ? whole : element);
    if (cell.shift) {
        element_bits(values->field, element, whole, cell.shift, values->field->bits);
    }
}

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const Layout *layout = source;
    const Field *field = layout->circuit.field;
    memset(elements, 0, count * field->limbs * sizeof *elements);
    for (uint32_t row = (uint32_t)first.row; count--; row++, elements += field->limbs) {
        if (first.kind < COLUMN_CONSTANT) {
            const WireColumn *column = &layout->wire_columns[first.kind].items[first.column];
            if (row < column->count && column->items[row].wire_plus_one) {
                read_wire(layout->values, column->items[row], elements);
            } else if (first.kind == COLUMN_WITNESS && layout_blinding(layout, first.column, row)) {
                memcpy(elements, layout_blinding(layout, first.column, row),
                       field->limbs * sizeof *elements);
            }
            continue;
        }
        const FixedColumn *column =
            &layout->fixed_columns[first.kind - COLUMN_CONSTANT].items[first.column];
        if (row - column->first_row < column->cells.count) {
            element_from_num(field, elements, column->cells.items[row - column->first_row]);
        }
    }
}

Table layout_table(Layout *layout, const Values *values) {
    layout->values = values;
    return (Table){.field = layout->circuit.field,
                   .columns = {(uint32_t)layout->wire_columns[0].count,
                               (uint32_t)layout->wire_columns[1].count,
                               (uint32_t)layout->fixed_columns[0].count,
                               (uint32_t)layout->fixed_columns[1].count},
                   .rows = layout->rows,
                   .padded_rows = layout->padded_rows,
                   .source = layout,
                   .read = read_cells};
}
