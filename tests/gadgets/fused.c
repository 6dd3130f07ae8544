#include "fused.h"

#include "backend/plonk/cells.h"
#include "circuit/form.h"
#include "table_copy.h"

static Num residue(Rig *rig, Num number) {
    return num_mod(&rig->numbers, number, rig->trace.modulus);
}

void open_region(Rig *rig, uint32_t degree) {
    Builder *builder = &rig->builder;
    assert_true((builder->regions.count || VEC_RESIZE(&builder->regions, 1)) &&
                VEC_PUSH(&builder->regions, (TraceRegion){.degree = degree}));
    builder->region = (uint32_t)builder->regions.count - 1;
}

Known known_input(Rig *rig, uint64_t value) {
    Builder *builder = &rig->builder;
    Wire wire =
        builder_step(builder, (Step){.kind = STEP_INPUT, .input = (uint32_t)rig->inputs.count});
    Num reduced = residue(rig, num_from_u64(&rig->numbers, value));
    assert_true(VEC_PUSH(&builder->public_inputs, wire) && VEC_PUSH(&rig->inputs, reduced));
    return (Known){form_wire(builder, wire), reduced};
}

Wire known_wire(Known known) {
    return known.form.rest->terms[0].wire;
}

void known_output(Rig *rig, Known known) {
    assert_true(VEC_PUSH(&rig->builder.results, known_wire(known)) &&
                VEC_PUSH(&rig->expected, known.value));
}

Known known_constant(Rig *rig, int64_t value) {
    return (Known){form_constant(&rig->builder, num_small(value)), num_small(value)};
}

Known known_plus(Rig *rig, Known a, Known b, int64_t factor) {
    Num scaled = num_mul(&rig->numbers, b.value, num_small(factor));
    return (Known){form_add(&rig->builder, a.form, b.form, num_small(factor)),
                   residue(rig, num_add(&rig->numbers, a.value, scaled))};
}

Known known_times(Rig *rig, Known a, Known b) {
    return (Known){form_mul(&rig->builder, a.form, b.form),
                   residue(rig, num_mul(&rig->numbers, a.value, b.value))};
}

Known known_named(Rig *rig, Known a, int64_t coefficient) {
    Builder *builder = &rig->builder;
    Wire wire = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = a.form});
    Form difference = form_minus_wire(builder, a.form, wire);
    builder_constrain(builder, form_add(builder, (Form){0}, difference, num_small(-coefficient)));
    return (Known){form_wire(builder, wire), a.value};
}

size_t cells_of(const Rig *rig, Wire wire) {
    size_t count = 0;
    for (size_t i = 0; i < rig->layout.wire_columns[COLUMN_WITNESS].count; i++) {
        const WireColumn *column = &rig->layout.wire_columns[COLUMN_WITNESS].items[i];
        for (size_t row = 0; row < column->count; row++) {
            count += column->items[row].wire_plus_one &&
                     (wire == NO_WIRE || column->items[row].wire_plus_one == wire + 1);
        }
    }
    return count;
}

size_t wires_without_cells(const Rig *rig) {
    size_t count = 0;
    for (Wire wire = 0; wire < rig->steps.wire_count; wire++) {
        count += cells_of(rig, wire) == 0;
    }
    return count;
}

bool has_power(const Rig *rig) {
    bool found = false;
    for (size_t i = 0; i < rig->layout.circuit.nodes.count; i++) {
        found = found || rig->layout.circuit.nodes.items[i].kind == EXPR_POWER;
    }
    return found;
}

static Measure measure(const ExprNode *nodes, uint32_t index) {
    ExprNode node = nodes[index];
    if (node.kind == EXPR_TERM) {
        return (Measure){node.factors.count, 1};
    }
    Measure left = measure(nodes, node.left);
    if (node.kind == EXPR_POWER) {
        return (Measure){left.degree * node.right, left.size + 1};
    }
    Measure right = measure(nodes, node.right);
    uint64_t larger = left.degree > right.degree ? left.degree : right.degree;
    return (Measure){node.kind == EXPR_MUL ? left.degree + right.degree : larger,
                     left.size + right.size + 1};
}

Measure worst_constraint(const Rig *rig) {
    const Circuit *circuit = &rig->layout.circuit;
    Measure worst = {0};
    for (size_t i = 0; i < circuit->expressions.count; i++) {
        Span span = circuit->expressions.items[i];
        Measure one = measure(circuit->nodes.items + span.first, span.count - 1);
        worst.degree = one.degree > worst.degree ? one.degree : worst.degree;
        worst.size = one.size > worst.size ? one.size : worst.size;
    }
    return worst;
}

bool accepts_other_value(Rig *rig, Wire wire) {
    TableCopy *copy = table_copy_new(rig);
    Num other = num_add(&rig->numbers, rig_wire(rig, wire), NUM_ONE);
    for (uint32_t kind = COLUMN_WITNESS; kind <= COLUMN_PUBLIC; kind++) {
        for (uint32_t i = 0; i < copy->table.columns[kind]; i++) {
            const WireColumn *column = &rig->layout.wire_columns[kind].items[i];
            for (uint32_t row = 0; row < column->count; row++) {
                if (column->items[row].wire_plus_one == wire + 1) {
                    table_copy_set(copy, plonk_cell(kind, i, (int32_t)row), other);
                }
            }
        }
    }
    bool accepted = rig_accepts_table(rig, &copy->table);
    table_copy_free(copy);
    return accepted;
}

void assert_wires_bound(Rig *rig) {
    rig_assert_honest(rig);
    for (Wire wire = 0; wire < rig->steps.wire_count; wire++) {
        rig_assert(rig, !cells_of(rig, wire) || !accepts_other_value(rig, wire),
                   "a wire with cells has one value");
    }
}
