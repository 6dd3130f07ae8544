#include "backend/plonk/layout/layout.h"

#include "backend/plonk/layout/placer.h"
#include "circuit/form.h"

// Where a public column may not be empty, it has one cell, tied to the zero below it.
static void place_public(Placer *placer, const WireList *wires) {
    Circuit *circuit = &placer->layout->circuit;
    uint32_t column = placer_add_columns(placer, COLUMN_PUBLIC, 1);
    for (uint32_t row = 0; row < wires->count; row++) {
        placer_set_wire(placer, cell_at(COLUMN_PUBLIC, column, row), wires->items[row], 0);
    }
    bool is_padded = !wires->count && rules_of_all_provers().needs_public_cell;
    if (is_padded) {
        PLACER_PUSH(placer, &circuit->copies,
                    (Copy){cell_at(COLUMN_PUBLIC, column, 0), cell_at(COLUMN_PUBLIC, column, 1)});
    }
    PLACER_PUSH(placer, &circuit->public_sizes, wires->count + is_padded);
}

// A wire that must equal a constant is tied to that constant's cell.
static void place_constants(Placer *placer) {
    Builder *builder = placer->builder;
    uint32_t rows = placer->layout->rows;
    placer->first_constant_column = placer_add_columns(
        placer, COLUMN_CONSTANT, (uint32_t)divide_up(builder->constants.count, rows));
    for (uint32_t i = 0; i < builder->constants.count; i++) {
        Cell cell = constant_cell(placer, i);
        placer_set_fixed(placer, cell, builder->constants.items[i].value);
        placer_tie(placer, cell, builder->constants.items[i].wire);
    }
    for (size_t i = 0; i < builder->fixed.count; i++) {
        Cell cell =
            placer->last_cells.items[builder_constant(builder, builder->fixed.items[i].value)];
        cell.row--;
        placer_tie(placer, cell, builder->fixed.items[i].wire);
    }
}

static void place_all(Placer *placer, Templates *templates, const Geometry *geometry,
                      const LayoutOptions *options) {
    placer->layout->rows = geometry->rows;
    placer->layout->padded_rows = geometry->padded_rows;
    for (StripKind kind = STRIP_GATES; kind < STRIP_KINDS; kind++) {
        placer->layout->strip_columns[kind] = geometry->strips[kind].lanes * lane_columns(kind);
    }
    place_public(placer, &placer->builder->public_inputs);
    if (options->shared) {
        place_public(placer, options->shared);
    }
    if (options->public_results) {
        place_public(placer, &placer->builder->results);
    }
    place_gates(placer, templates, geometry->strips[STRIP_GATES]);
    templates_free(templates);
    for (StripKind kind = STRIP_RANGES; kind < STRIP_KINDS; kind++) {
        place_lanes(placer, kind, geometry->strips[kind]);
    }
    if (diag_ok(placer->builder->diag)) {
        place_constants(placer);
    }
    if (diag_ok(placer->builder->diag)) {
        tie_instances(placer, options->most_copies);
    }
    if (diag_ok(placer->builder->diag)) {
        placer_list_cells(placer);
    }
}

static uint64_t cost_at_degree(const StripChoices *choices, Builder *builder,
                               const LayoutOptions *options, uint32_t degree) {
    Templates templates = {0};
    uint64_t cost = templates_sketch(&templates, builder, options, degree)
                        ? geometry_cost(choices, builder, &templates, options)
                        : IMPOSSIBLE;
    templates_free(&templates);
    return cost;
}

// A gate of high degree saves its own cells, but makes every column of the table dearer.
static uint32_t choose_degree(const StripChoices *choices, Builder *builder,
                              const LayoutOptions *options) {
    uint32_t cheap = cheap_gate_degree();
    uint32_t asked = 0;
    for (size_t body = 0; body < body_count(builder); body++) {
        const RegionList *regions = &body_at(builder, body).builder->regions;
        for (size_t i = 0; i < regions->count; i++) {
            asked = (uint32_t)larger_count(asked, regions->items[i].degree);
        }
    }
    return asked > cheap && cost_at_degree(choices, builder, options, asked) <
                                cost_at_degree(choices, builder, options, cheap)
               ? asked
               : cheap;
}

// Each constant has one cell, which is the top's.
static bool gather_constants(Builder *top) {
    for (size_t i = 0; i < body_count(top); i++) {
        Body body = body_at(top, i);
        for (size_t k = 0; body.instances && k < body.builder->fixed.count; k++) {
            builder_constant(top, body.builder->fixed.items[k].value);
        }
        for (size_t k = 0; i && body.instances && k < body.builder->constants.count; k++) {
            builder_constant(top, body.builder->constants.items[k].value);
        }
    }
    return diag_ok(top->diag);
}

// There is one table, the top's, so a unit's entries would be looked up among the wrong ones.
static bool units_have_no_table(const Builder *top) {
    for (size_t i = 0; i < top->unit_count; i++) {
        if (top->units[i].builder.table_checks.count) {
            return DIAG_FAIL(top->diag, ASSIGNER_INTERNAL, NOWHERE,
                             "a unit has a table to look up");
        }
    }
    return true;
}

static bool choose_shape(Templates *templates, Geometry *geometry, Builder *builder,
                         const LayoutOptions *options) {
    StripChoices *choices = malloc(sizeof *choices);
    bool done =
        (choices || diag_out_of_memory(builder->diag)) && strips_list(choices, builder, options) &&
        templates_choose(templates, builder, options, choose_degree(choices, builder, options)) &&
        gather_constants(builder) &&
        geometry_choose(geometry, choices, builder, templates, options);
    free(choices);
    return done;
}

bool layout_build(Layout *layout, Builder *builder, const Field *field,
                  const LayoutOptions *options) {
    *layout = (Layout){.circuit.field = field};
    if (units_have_no_table(builder) && gather_constants(builder) &&
        !check_total(builder, STRIP_GATES) && !check_total(builder, STRIP_RANGES) &&
        rules_of_all_provers().needs_gate) {
        builder_equation(builder, form_wire(builder, builder_constant(builder, NUM_ZERO)));
        builder_end_gate(builder);
    }
    Templates templates = {0};
    Geometry geometry = {0};
    Placer placer = {.layout = layout, .builder = builder};
    if (diag_ok(builder->diag) && choose_shape(&templates, &geometry, builder, options)) {
        if (VEC_RESIZE(&placer.last_cells, (size_t)builder_wire_count(builder) + 1)) {
            place_all(&placer, &templates, &geometry, options);
        } else {
            diag_out_of_memory(builder->diag);
        }
    }
    VEC_FREE(&placer.last_cells);
    VEC_FREE(&placer.runs);
    VEC_FREE(&placer.stretches);
    templates_free(&templates);
    return diag_ok(builder->diag);
}

void layout_free(Layout *layout) {
    circuit_free(&layout->circuit);
    arena_free(&layout->walked);
    for (size_t i = 0; i < layout->payer_columns.count; i++) {
        VEC_FREE(&layout->payer_columns.items[i]);
    }
    VEC_FREE(&layout->payer_columns);
    VEC_FREE(&layout->charged.spans);
    VEC_FREE(&layout->cells.spans);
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
