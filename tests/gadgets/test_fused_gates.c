// Regions as fused gates: which wires lose their cells, and that no table gains by it.
#include "fields.h"
#include "gadgets/form.h"
#include "plonk/cells.h"
#include "solver.h"
#include "table_copy.h"

// A value of a program: its form, and what GMP makes of it.
typedef struct {
    Form form;
    Num value;
} Known;

static Num residue(Rig *rig, Num number) {
    return num_mod(&rig->numbers, number, rig->trace.modulus);
}

static void open_region(Rig *rig, uint32_t degree) {
    Builder *builder = &rig->builder;
    assert_true((builder->regions.count || VEC_RESIZE(&builder->regions, 1)) &&
                VEC_PUSH(&builder->regions, (TraceRegion){.degree = degree}));
    builder->region = (uint32_t)builder->regions.count - 1;
}

static Known input(Rig *rig, uint64_t value) {
    Builder *builder = &rig->builder;
    Wire wire =
        builder_step(builder, (Step){.kind = STEP_INPUT, .index = (uint32_t)rig->inputs.count});
    Num reduced = residue(rig, num_from_u64(&rig->numbers, value));
    assert_true(VEC_PUSH(&builder->public_inputs, wire) && VEC_PUSH(&rig->inputs, reduced));
    return (Known){form_wire(builder, wire), reduced};
}

static Wire wire_of(Known known) {
    return known.form.rest->terms[0].wire;
}

static void output(Rig *rig, Known known) {
    assert_true(VEC_PUSH(&rig->builder.results, wire_of(known)) &&
                VEC_PUSH(&rig->expected, known.value));
}

static Known constant(Rig *rig, int64_t value) {
    return (Known){form_constant(&rig->builder, num_small(value)), num_small(value)};
}

static Known plus(Rig *rig, Known a, Known b, int64_t factor) {
    Num scaled = num_mul(&rig->numbers, b.value, num_small(factor));
    return (Known){form_add(&rig->builder, a.form, b.form, num_small(factor)),
                   residue(rig, num_add(&rig->numbers, a.value, scaled))};
}

static Known times(Rig *rig, Known a, Known b) {
    return (Known){form_mul(&rig->builder, a.form, b.form),
                   residue(rig, num_mul(&rig->numbers, a.value, b.value))};
}

// A new wire, which its equation has with this coefficient.
static Known named(Rig *rig, Known a, int64_t coefficient) {
    Builder *builder = &rig->builder;
    Wire wire = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = a.form});
    Form difference = form_minus_wire(builder, a.form, wire);
    builder_constrain(builder, form_add(builder, (Form){0}, difference, num_small(-coefficient)));
    return (Known){form_wire(builder, wire), a.value};
}

static size_t cells_of(const Rig *rig, Wire wire) {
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

static size_t wires_without_cells(const Rig *rig) {
    size_t count = 0;
    for (Wire wire = 0; wire < rig->plan.wire_count; wire++) {
        count += cells_of(rig, wire) == 0;
    }
    return count;
}

static bool has_power(const Rig *rig) {
    bool found = false;
    for (size_t i = 0; i < rig->layout.circuit.nodes.count; i++) {
        found = found || rig->layout.circuit.nodes.items[i].kind == EXPR_POWER;
    }
    return found;
}

typedef struct {
    uint64_t degree;
    uint64_t size; // as a tree
} Measure;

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

static Measure worst_constraint(const Rig *rig) {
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

// Changes all the cells of a wire together, so that only a gate can object.
static bool accepts_other_value(Rig *rig, Wire wire) {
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

static void assert_wires_bound(Rig *rig) {
    rig_assert_honest(rig);
    for (Wire wire = 0; wire < rig->plan.wire_count; wire++) {
        rig_assert(rig, !cells_of(rig, wire) || !accepts_other_value(rig, wire),
                   "a wire with cells has one value");
    }
}

// The seed decides the equations. Some constants and coefficients also depend on `variant`.
static void add_random_region(Rig *rig, uint64_t seed, uint32_t degree, int64_t variant) {
    enum { INPUTS = 2, VALUES = 8 };
    static const int64_t FACTORS[] = {1, 1, -1, -1, 1, 3};
    uint64_t input_seed = seed + rig->inputs.count;
    open_region(rig, degree);
    Known values[VALUES] = {input(rig, random_next(&input_seed)),
                            input(rig, random_next(&input_seed))};
    for (uint32_t i = INPUTS; i < VALUES; i++) {
        Known operands[3];
        for (uint32_t k = 0; k < COUNT_OF(operands); k++) {
            uint32_t kind = random_below(&seed, 12);
            int64_t factor = kind == 0 ? 2 + variant : FACTORS[kind % COUNT_OF(FACTORS)];
            Known term = values[k ? random_below(&seed, i) : i - 1];
            operands[k] = plus(rig, constant(rig, kind == 1 ? 1 + variant : 0), term, factor);
        }
        Known value = random_below(&seed, 4) ? times(rig, operands[0], operands[1])
                                             : plus(rig, operands[0], values[0], 7);
        value = random_below(&seed, 2) ? plus(rig, value, operands[2], 1) : value;
        values[i] = named(rig, value, FACTORS[random_below(&seed, COUNT_OF(FACTORS))]);
    }
    output(rig, values[VALUES - 1]);
}

static Rig *random_rig(const Field *field, uint32_t seed, uint32_t instances) {
    uint32_t degree = 2 + seed % 4;
    Rig *rig = rig_new(field, "regions of seed %u", seed);
    for (uint32_t i = 0; i < instances; i++) {
        add_random_region(rig, seed, degree, seed % 3 ? i : 0);
    }
    rig_lay_out(rig);
    rig_assert(rig, worst_constraint(rig).degree <= degree, "the degree is the region's at most");
    return rig;
}

TEST(random_regions_keep_their_results) {
    size_t fused = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        Rig *rig = random_rig(shared_field(state, F_PALLAS), seed, 1 + seed % 5);
        rig_assert_honest(rig);
        for (size_t i = 0; i < rig->builder.results.count; i++) {
            assert_false(accepts_other_value(rig, rig->builder.results.items[i]));
        }
        fused += wires_without_cells(rig) > 0;
        rig_free(rig);
    }
    assert_true(fused > 40);
}

TEST(over_a_tiny_prime_no_table_has_another_result) {
    size_t fused = 0;
    for (uint32_t seed = 0; seed < 120; seed++) {
        Rig *rig = random_rig(shared_field(state, seed % 2 ? F_17 : F_31), seed, 1 + seed % 7 / 3);
        if (worst_constraint(rig).size < 128) { // the most that the solver takes
            Solver solver = solver_new(rig);
            rig_assert(rig, solver_finds_proof(&solver, rig), "the right results have a table");
            rig_assert(rig, !solver_finds_forgery(&solver, rig), "no others have one");
            fused += wires_without_cells(rig) > 0;
            solver_free(&solver);
        }
        rig_free(rig);
    }
    assert_true(fused > 60);
}

static void add_round(Rig *rig, Known lanes[3], int64_t round) {
    Known powers[3];
    for (size_t i = 0; i < 3; i++) {
        Known square = named(rig, times(rig, lanes[i], lanes[i]), -1);
        Known cube = named(rig, times(rig, square, lanes[i]), -1);
        Known fourth = named(rig, times(rig, square, square), -1);
        powers[i] = named(rig, times(rig, cube, fourth), -1);
    }
    for (int64_t i = 0; i < 3; i++) {
        Known sum = constant(rig, 100 + 3 * round + i);
        for (int64_t k = 0; k < 3; k++) {
            sum = plus(rig, sum, powers[k], 2 + i * k + k);
        }
        lanes[i] = named(rig, sum, -1);
    }
}

TEST(a_permutation_has_cells_for_its_states_alone) {
    enum { ROUNDS = 8 };
    for (uint32_t per_region = 1; per_region <= ROUNDS; per_region *= ROUNDS) {
        Rig *rig = rig_new(shared_field(state, F_PALLAS), "%u rounds a region", per_region);
        Known lanes[] = {input(rig, 5), input(rig, 6), input(rig, 7)};
        for (uint32_t round = 0; round < ROUNDS; round++) {
            if (round % per_region == 0) {
                open_region(rig, 7);
            }
            add_round(rig, lanes, round);
        }
        for (size_t i = 0; i < 3; i++) {
            output(rig, lanes[i]);
        }
        rig_lay_out(rig);
        // Apart, the rounds share a gate, with a state in, a state out and three constants.
        assert_int_equal(cells_of(rig, NO_WIRE), per_region == 1 ? 9 * ROUNDS : 3 * (ROUNDS + 1));
        assert_int_equal(rig->layout.circuit.gates.count, 1);
        assert_int_equal(worst_constraint(rig).degree, 7);
        assert_true(has_power(rig));
        assert_wires_bound(rig);
        rig_free(rig);
    }
}

typedef enum {
    USE_NONE,
    USE_RANGE,
    USE_AND_LEFT,
    USE_AND_RIGHT,
    USE_AND_RESULT,
    USE_ENTRY,
    USE_VALUE,
    USE_FIXED,
    USE_PUBLIC,
    USE_RESULT,
    USE_SHARED,
    USE_GATE,
    USE_REGION,
    USE_COUNT
} Use;

// The wire is 1, and so is `one`.
static void use_outside(Rig *rig, Use use, Known known, Wire one, WireList *shared) {
    Builder *builder = &rig->builder;
    Wire wire = wire_of(known);
    open_region(rig, use == USE_REGION ? 9 : 0);
    if (use == USE_RANGE) {
        builder_range(builder, wire, 4);
    } else if (use >= USE_AND_LEFT && use <= USE_AND_RESULT) {
        BUILDER_PUSH(builder, &builder->ands,
                     (AndCheck){use == USE_AND_LEFT ? wire : one, use == USE_AND_RIGHT ? wire : one,
                                use == USE_AND_RESULT ? wire : one, 2});
    } else if (use == USE_ENTRY || use == USE_VALUE) {
        assert_true(VEC_RESIZE(&rig->plan.table, 2));
        rig->plan.table.items[1] = NUM_ONE;
        BUILDER_PUSH(builder, &builder->table_checks,
                     use == USE_ENTRY ? (TableCheck){wire, one} : (TableCheck){one, wire});
    } else if (use == USE_FIXED) {
        BUILDER_PUSH(builder, &builder->fixed, (Fixed){wire, NUM_ONE});
    } else if (use == USE_PUBLIC || use == USE_SHARED) {
        BUILDER_PUSH(builder, use == USE_PUBLIC ? &builder->public_inputs : shared, wire);
    } else if (use != USE_NONE) {
        output(rig, use == USE_RESULT ? known : named(rig, times(rig, known, known), -1));
    }
}

TEST(any_use_outside_its_region_keeps_a_wire_in_the_gate) {
    for (Use use = 0; use < USE_COUNT; use++) {
        Rig *rig = rig_new(shared_field(state, F_PALLAS), "use %d", use);
        WireList shared = {0};
        Known one = input(rig, 1);
        Known products[8][2];
        for (size_t i = 0; i < COUNT_OF(products); i++) {
            open_region(rig, 4);
            products[i][0] = named(rig, times(rig, one, input(rig, 1)), -1);
            products[i][1] = named(rig, times(rig, products[i][0], one), -1);
            output(rig, named(rig, times(rig, products[i][1], one), -1));
            use_outside(rig, use, products[i][0], wire_of(one), &shared);
        }
        LayoutOptions options = {.public_results = true, .shared = &shared};
        assert_true(layout_build(&rig->layout, &rig->builder, rig->field, &options));
        assert_int_equal(cells_of(rig, wire_of(products[0][1])), 0);
        assert_int_equal(cells_of(rig, wire_of(products[0][0])) == 0, use == USE_NONE);
        assert_wires_bound(rig);
        VEC_FREE(&shared);
        rig_free(rig);
    }
}

// Each value reads the two before it, so unfolding them all would make a tree of 2^40 terms.
TEST(expressions_stay_small_as_trees) {
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "a recurrence");
    open_region(rig, 2);
    Known pair[] = {input(rig, 3), input(rig, 4)};
    for (uint32_t i = 0; i < 60; i++) {
        pair[i % 2] = named(rig, plus(rig, pair[i % 2], pair[1 - i % 2], 5), -1);
    }
    output(rig, pair[1]);
    rig_lay_out(rig);
    assert_in_range(worst_constraint(rig).size, 100, 2000);
    assert_in_range(cells_of(rig, NO_WIRE), 4, 24);
    assert_wires_bound(rig);
    rig_free(rig);
}

TEST(a_rare_region_is_not_worth_a_selector) {
    for (uint32_t others = 0; others <= 400; others += 400) {
        Rig *rig = rig_new(shared_field(state, F_PALLAS), "one region and %u gates", others);
        open_region(rig, 7);
        Known first = input(rig, 3);
        Known value = first;
        for (uint32_t i = 0; i < 6 + others; i++) {
            rig->builder.region = i < 6;
            value = named(rig, times(rig, value, first), -1);
        }
        output(rig, value);
        rig_lay_out(rig);
        assert_int_equal(wires_without_cells(rig), others ? 0 : 5);
        rig_assert_honest(rig);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_regions_keep_their_results),
        cmocka_unit_test(over_a_tiny_prime_no_table_has_another_result),
        cmocka_unit_test(a_permutation_has_cells_for_its_states_alone),
        cmocka_unit_test(any_use_outside_its_region_keeps_a_wire_in_the_gate),
        cmocka_unit_test(expressions_stay_small_as_trees),
        cmocka_unit_test(a_rare_region_is_not_worth_a_selector),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
