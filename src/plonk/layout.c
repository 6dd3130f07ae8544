#include "plonk/layout.h"

#include <string.h>

#include "gadgets/form.h"
#include "plonk/layout_placer.h"

static void place_public(Placer *placer, const WireList *wires) {
    uint32_t column = placer_add_columns(placer, COLUMN_PUBLIC, 1);
    for (uint32_t row = 0; row < wires->count; row++) {
        placer_set_wire(placer, cell_at(COLUMN_PUBLIC, column, row), wires->items[row], 0);
    }
    PLACER_PUSH(placer, &placer->layout->circuit.public_sizes, wires->count);
}

// A wire that must equal a constant is tied to that constant's cell.
static void place_constants(Placer *placer) {
    Builder *builder = placer->builder;
    uint32_t rows = placer->layout->rows;
    uint32_t first = placer_add_columns(placer, COLUMN_CONSTANT,
                                        (uint32_t)divide_up(builder->constants.count, rows));
    for (uint32_t i = 0; i < builder->constants.count; i++) {
        Cell cell = cell_at(COLUMN_CONSTANT, first + i / rows, i % rows);
        placer_set_fixed(placer, cell, builder->constants.items[i].value);
        placer_tie(placer, cell, builder->constants.items[i].wire);
    }
    for (size_t i = 0; i < builder->fixed.count; i++) {
        Cell cell = placer->last_cells[builder_constant(builder, builder->fixed.items[i].value)];
        cell.row--;
        placer_tie(placer, cell, builder->fixed.items[i].wire);
    }
}

static void place_all(Placer *placer, const Templates *templates, const Geometry *geometry,
                      const LayoutOptions *options) {
    placer->layout->rows = geometry->rows;
    placer->layout->padded_rows = geometry->padded_rows;
    place_public(placer, &placer->builder->public_inputs);
    if (options->shared) {
        place_public(placer, options->shared);
    }
    if (options->public_results) {
        place_public(placer, &placer->builder->results);
    }
    place_gates(placer, templates, geometry->regions[REGION_GATES]);
    for (RegionKind kind = REGION_RANGES; kind < REGION_KINDS; kind++) {
        place_lanes(placer, kind, geometry->regions[kind]);
    }
    if (diag_ok(placer->builder->diag)) {
        place_constants(placer);
    }
}

static size_t public_rows(const Builder *builder, const LayoutOptions *options) {
    size_t rows = builder->public_inputs.count;
    if (options->shared && options->shared->count > rows) {
        rows = options->shared->count;
    }
    return options->public_results && builder->results.count > rows ? builder->results.count : rows;
}

bool layout_build(Layout *layout, Builder *builder, const Field *field,
                  const LayoutOptions *options) {
    *layout = (Layout){.circuit.field = field};
    for (size_t i = 0; i < builder->fixed.count; i++) {
        builder_constant(builder, builder->fixed.items[i].value);
    }
    if (!builder->gate_ends.count && !builder->ranges.count) {
        // The prover needs at least one gate.
        builder_equation(builder, form_wire(builder, builder_constant(builder, NUM_ZERO)));
        builder_end_gate(builder);
    }
    Templates templates = {0};
    Geometry geometry = {0};
    Placer placer = {.layout = layout, .builder = builder};
    if (diag_ok(builder->diag) && templates_choose(&templates, builder) &&
        geometry_choose(&geometry, builder, &templates, public_rows(builder, options))) {
        placer.last_cells = calloc((size_t)builder->plan->wire_count + 1, sizeof(Cell));
        if (placer.last_cells) {
            place_all(&placer, &templates, &geometry, options);
        } else {
            diag_out_of_memory(builder->diag);
        }
    }
    free(placer.last_cells);
    templates_free(&templates);
    return diag_ok(builder->diag);
}

void layout_free(Layout *layout) {
    circuit_free(&layout->circuit);
    VEC_FREE(&layout->blinding);
    for (size_t kind = 0; kind < 2; kind++) {
        for (size_t i = 0; i < layout->wire_columns[kind].count; i++) {
            VEC_FREE(&layout->wire_columns[kind].items[i]);
        }
        for (size_t i = 0; i < layout->fixed_columns[kind].count; i++) {
            VEC_FREE(&layout->fixed_columns[kind].items[i].cells);
        }
        VEC_FREE(&layout->wire_columns[kind]);
        VEC_FREE(&layout->fixed_columns[kind]);
    }
}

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
