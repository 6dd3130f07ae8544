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

void *placer_allocate(Placer *placer, size_t count, size_t size) {
    void *items = arena_alloc(&placer->layout->walked, count, size);
    if (!items) {
        diag_out_of_memory(placer->builder->diag);
    }
    return items;
}

void placer_repeat(Placer *placer, Cell first, const Num *values, uint32_t count, uint32_t gap,
                   uint32_t times) {
    Num *period = placer_allocate(placer, count, sizeof *period);
    for (uint32_t i = 0; period && i < count; i++) {
        period[i] = builder_reduce(placer->builder, values[i]);
    }
    CellSpan span = {
        (uint64_t)times * (count + gap), .constants = period,
        .walk = {.length = count, .stride = count, .step = 1, .take = count, .gap = gap}};
    PLACER_PUSH(placer, &placer->stretches, (Stretch){.first = first, .span = span});
}

static void set_cell(Placer *placer, WireColumn *column, Cell cell, WireCell value) {
    bool is_witness = cell.kind == COLUMN_WITNESS;
    size_t index = (uint32_t)cell.row - (is_witness ? placer->skipped[cell.column] : 0);
    // Without instances a witness column is nearly full, so it grows only once.
    bool is_full = is_witness && !placer->builder->instances.count;
    if (index >= column->count && !VEC_RESIZE(column, is_full ? placer->layout->rows : index + 1)) {
        diag_out_of_memory(placer->builder->diag);
        return;
    }
    column->items[index] = value;
}

void placer_set_wire(Placer *placer, Cell cell, Wire wire, uint32_t shift) {
    if (!diag_ok(placer->builder->diag)) {
        return;
    }
    set_cell(placer, &placer->layout->wire_columns[cell.kind].items[cell.column], cell,
             (WireCell){wire + 1, shift});
    if (shift == 0) {
        placer_tie(placer, cell, wire);
    }
}

void placer_set_payer(Placer *placer, Cell cell, Wire wire) {
    if (diag_ok(placer->builder->diag)) {
        set_cell(placer, &placer->layout->payer_columns.items[cell.column], cell,
                 (WireCell){wire + 1, 0});
    }
}

static int compare_stretches(const void *first, const void *second) {
    const Cell *cells[] = {&((const Stretch *)first)->first, &((const Stretch *)second)->first};
    uint64_t keys[2];
    for (size_t i = 0; i < 2; i++) {
        keys[i] = (uint64_t)cells[i]->kind << 62 | (uint64_t)cells[i]->column << 32 |
                  (uint32_t)cells[i]->row;
    }
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

typedef struct {
    const Placer *placer;
    FileCells *file;
    size_t stretch; // the next
} Lister;

// Takes so many rows from the listed cells, and zeros when those run out.
static void list_rows(const Lister *lister, CellSpan *listed, uint64_t rows) {
    Diag *diag = lister->placer->builder->diag;
    CellSpan span = *listed;
    span.count = rows < listed->count ? rows : listed->count;
    file_cells_add(lister->file, span, diag);
    file_cells_add(lister->file, (CellSpan){.count = rows - span.count}, diag);
    listed->count -= span.count;
    listed->cells = listed->cells ? listed->cells + span.count : NULL;
}

// From the `first` cell down, the listed cells fill what the stretches leave. A fixed column has
// only one or the other.
static void list_column(Lister *lister, Cell first, CellSpan listed) {
    const Placer *placer = lister->placer;
    uint64_t row = (uint32_t)first.row;
    file_cells_add(lister->file, (CellSpan){.count = row}, placer->builder->diag);
    for (; lister->stretch < placer->stretches.count; lister->stretch++) {
        Stretch stretch = placer->stretches.items[lister->stretch];
        if (stretch.first.kind != first.kind || stretch.first.column != first.column) {
            break;
        }
        if (lister->file == &placer->layout->charged) {
            stretch.span.cells = stretch.payers;
        }
        list_rows(lister, &listed, (uint32_t)stretch.first.row - row);
        file_cells_add(lister->file, stretch.span, placer->builder->diag);
        row = (uint32_t)stretch.first.row + stretch.span.count;
    }
    list_rows(lister, &listed, placer->layout->padded_rows - row);
}

static void list_wire_columns(Lister *lister, ColumnKind kind, const WireColumn *columns,
                              size_t count) {
    lister->file->shape.columns[kind] = (uint32_t)count;
    for (uint32_t i = 0; i < count; i++) {
        list_column(lister, cell_at(kind, i, 0),
                    (CellSpan){columns[i].count, .cells = columns[i].items});
    }
}

void placer_list_cells(Placer *placer) {
    Layout *layout = placer->layout;
    if (placer->stretches.count) {
        qsort(placer->stretches.items, placer->stretches.count, sizeof(Stretch), compare_stretches);
    }
    layout->cells.shape = (FileShape){.rows = layout->rows, .padded_rows = layout->padded_rows};
    layout->charged.shape = layout->cells.shape;
    list_wire_columns(&(Lister){placer, &layout->charged, 0}, COLUMN_WITNESS,
                      layout->payer_columns.items, layout->payer_columns.count);
    Lister lister = {placer, &layout->cells, 0};
    for (ColumnKind kind = COLUMN_WITNESS; kind < COLUMN_CONSTANT; kind++) {
        list_wire_columns(&lister, kind, layout->wire_columns[kind].items,
                          layout->wire_columns[kind].count);
    }
    for (ColumnKind kind = COLUMN_CONSTANT; kind < COLUMN_KINDS; kind++) {
        const FixedColumn *columns = layout->fixed_columns[kind - COLUMN_CONSTANT].items;
        uint32_t count = (uint32_t)layout->fixed_columns[kind - COLUMN_CONSTANT].count;
        layout->cells.shape.columns[kind] = count;
        for (uint32_t i = 0; i < count; i++) {
            list_column(&lister, cell_at(kind, i, columns[i].first_row),
                        (CellSpan){columns[i].cells.count, .constants = columns[i].cells.items});
        }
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
