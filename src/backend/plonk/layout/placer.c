#include "backend/plonk/layout/placer.h"

uint32_t placer_add_columns(Placer *placer, ColumnKind kind, uint32_t count) {
    Layout *layout = placer->layout;
    bool holds_wires = kind < COLUMN_CONSTANT;
    size_t first = holds_wires ? layout->wire_columns[kind].count
                               : layout->fixed_columns[kind - COLUMN_CONSTANT].count;
    if (holds_wires ? !VEC_RESIZE(&layout->wire_columns[kind], first + count)
                    : !VEC_RESIZE(&layout->fixed_columns[kind - COLUMN_CONSTANT], first + count)) {
        diag_out_of_memory(placer->builder->diag);
    }
    return (uint32_t)first;
}

void placer_set_fixed(Placer *placer, Cell cell, Num value) {
    if (!diag_ok(placer->builder->diag)) {
        return;
    }
    FixedColumn *column =
        &placer->layout->fixed_columns[cell.kind - COLUMN_CONSTANT].items[cell.column];
    column->first_row = column->cells.count ? column->first_row : (uint32_t)cell.row;
    size_t index = (uint32_t)cell.row - column->first_row;
    bool is_reduced = num_is_small(value) && placer->layout->circuit.field->limbs > 1;
    if ((index != column->cells.count && !VEC_RESIZE(&column->cells, index)) ||
        !VEC_PUSH(&column->cells, is_reduced ? value : builder_reduce(placer->builder, value))) {
        diag_out_of_memory(placer->builder->diag);
    }
}

void placer_tie(Placer *placer, Cell cell, Wire wire) {
    Cell last = placer->last_cells[wire];
    if (last.row) {
        last.row--;
        PLACER_PUSH(placer, &placer->layout->circuit.copies, (Copy){last, cell});
    }
    cell.row++;
    placer->last_cells[wire] = cell;
}

void placer_set_wire(Placer *placer, Cell cell, Wire wire, uint32_t shift) {
    if (!diag_ok(placer->builder->diag)) {
        return;
    }
    WireColumn *column = &placer->layout->wire_columns[cell.kind].items[cell.column];
    // A witness column is nearly full, so it grows only once.
    if ((size_t)cell.row >= column->count &&
        !VEC_RESIZE(column,
                    cell.kind == COLUMN_WITNESS ? placer->layout->rows : (size_t)cell.row + 1)) {
        diag_out_of_memory(placer->builder->diag);
        return;
    }
    column->items[cell.row] = (WireCell){wire + 1, shift};
    if (shift == 0) {
        placer_tie(placer, cell, wire);
    }
}

static uint32_t add_node(Placer *placer, ExprNode node) {
    Circuit *circuit = &placer->layout->circuit;
    uint32_t index = (uint32_t)circuit->nodes.count - placer->expression_start;
    PLACER_PUSH(placer, &circuit->nodes, node);
    return index;
}

uint32_t placer_term(Placer *placer, Num coefficient, const Cell *factors, uint32_t count) {
    Circuit *circuit = &placer->layout->circuit;
    size_t limbs = circuit->field->limbs;
    ExprNode node = {.kind = EXPR_TERM,
                     .coefficient = (uint32_t)(circuit->coefficients.count / limbs),
                     .factors = {(uint32_t)circuit->cells.count, count}};
    Limb element[FIELD_MAX_LIMBS];
    element_from_num(circuit->field, element, builder_reduce(placer->builder, coefficient));
    for (size_t i = 0; i < limbs; i++) {
        PLACER_PUSH(placer, &circuit->coefficients, element[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        PLACER_PUSH(placer, &circuit->cells, factors[i]);
    }
    return add_node(placer, node);
}

uint32_t placer_binary(Placer *placer, ExprKind kind, uint32_t left, uint32_t right) {
    return add_node(placer, (ExprNode){.kind = kind, .left = left, .right = right});
}

void placer_end_expression(Placer *placer) {
    Circuit *circuit = &placer->layout->circuit;
    uint32_t end = (uint32_t)circuit->nodes.count;
    PLACER_PUSH(placer, &circuit->expressions,
                (Span){placer->expression_start, end - placer->expression_start});
    placer->expression_start = end;
}
