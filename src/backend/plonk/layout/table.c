// The cells of a layout, computed from the wires as they are read.
#include "backend/plonk/layout/layout.h"

#include <string.h>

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

// A column's wires lie all over memory, so each is fetched a little ahead.
static void read_wires(const Layout *layout, Cell first, uint32_t count, Limb *elements) {
    enum { AHEAD = 16 };
    const WireColumn *column = &layout->wire_columns[first.kind].items[first.column];
    const Values *values = layout->values;
    const size_t limbs = layout->circuit.field->limbs;
    size_t end =
        (size_t)first.row + count < column->count ? (size_t)first.row + count : column->count;
    for (size_t row = (size_t)first.row; row < end; row++, elements += limbs) {
        if (row + AHEAD < column->count) {
            __builtin_prefetch(values->words + column->items[row + AHEAD].wire_plus_one);
        }
        if (column->items[row].wire_plus_one) {
            read_wire(values, column->items[row], elements);
        }
    }
}

static void read_fixed(const Layout *layout, Cell first, uint32_t count, Limb *elements) {
    const Field *field = layout->circuit.field;
    const FixedColumn *column =
        &layout->fixed_columns[first.kind - COLUMN_CONSTANT].items[first.column];
    size_t start = (size_t)first.row;
    size_t listed = column->first_row + column->cells.count;
    size_t end = start + count < listed ? start + count : listed;
    for (size_t row = start > column->first_row ? start : column->first_row; row < end; row++) {
        Num value = column->cells.items[row - column->first_row];
        Limb *element = elements + (row - start) * field->limbs;
        if (num_is_small(value) && num_small_value(value) >= 0) {
            *element = (Limb)num_small_value(value);
        } else {
            element_from_num(field, element, value);
        }
    }
}

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const Layout *layout = source;
    memset(elements, 0, count * layout->circuit.field->limbs * sizeof *elements);
    if (first.kind < COLUMN_CONSTANT) {
        read_wires(layout, first, count, elements);
    } else {
        read_fixed(layout, first, count, elements);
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
