// Regions as fused gates: which wires lose their cells, and that no table gains by it.
#include "fields.h"
#include "fused.h"
#include "halo2_shape.h"
#include "solver.h"

// The seed decides the equations. Some constants and coefficients also depend on `variant`.
static void add_random_region(Rig *rig, uint64_t seed, uint32_t degree, int64_t variant) {
    enum { INPUTS = 2, VALUES = 8 };
    static const int64_t FACTORS[] = {1, 1, -1, -1, 1, 3};
    uint64_t input_seed = seed + rig->inputs.count;
    open_region(rig, degree);
    Known values[VALUES] = {known_input(rig, random_next(&input_seed)),
                            known_input(rig, random_next(&input_seed))};
    for (uint32_t i = INPUTS; i < VALUES; i++) {
        Known operands[3];
        for (uint32_t k = 0; k < COUNT_OF(operands); k++) {
            uint32_t kind = random_below(&seed, 12);
            int64_t factor = kind == 0 ? 2 + variant : FACTORS[kind % COUNT_OF(FACTORS)];
            Known term = values[k ? random_below(&seed, i) : i - 1];
            operands[k] =
                known_plus(rig, known_constant(rig, kind == 1 ? 1 + variant : 0), term, factor);
        }
        Known value = random_below(&seed, 4) ? known_times(rig, operands[0], operands[1])
                                             : known_plus(rig, operands[0], values[0], 7);
        value = random_below(&seed, 2) ? known_plus(rig, value, operands[2], 1) : value;
        values[i] = known_named(rig, value, FACTORS[random_below(&seed, COUNT_OF(FACTORS))]);
    }
    known_output(rig, values[VALUES - 1]);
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
        Known square = known_named(rig, known_times(rig, lanes[i], lanes[i]), -1);
        Known cube = known_named(rig, known_times(rig, square, lanes[i]), -1);
        Known fourth = known_named(rig, known_times(rig, square, square), -1);
        powers[i] = known_named(rig, known_times(rig, cube, fourth), -1);
    }
    for (int64_t i = 0; i < 3; i++) {
        Known sum = known_constant(rig, 100 + 3 * round + i);
        for (int64_t k = 0; k < 3; k++) {
            sum = known_plus(rig, sum, powers[k], 2 + i * k + k);
        }
        lanes[i] = known_named(rig, sum, -1);
    }
}

TEST(a_permutation_has_cells_for_its_states_alone) {
    enum { ROUNDS = 8 };
    for (uint32_t per_region = 1; per_region <= ROUNDS; per_region *= ROUNDS) {
        Rig *rig = rig_new(shared_field(state, F_PALLAS), "%u rounds a region", per_region);
        Known lanes[] = {known_input(rig, 5), known_input(rig, 6), known_input(rig, 7)};
        for (uint32_t round = 0; round < ROUNDS; round++) {
            if (round % per_region == 0) {
                open_region(rig, 7);
            }
            add_round(rig, lanes, round);
        }
        for (size_t i = 0; i < 3; i++) {
            known_output(rig, lanes[i]);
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

static Rig *permutations_rig(const Field *field, uint32_t count, uint32_t rounds) {
    Rig *rig = rig_new(field, "%u permutations of %u rounds", count, rounds);
    Known lanes[] = {known_input(rig, 5), known_input(rig, 6), known_input(rig, 7)};
    for (uint32_t i = 0; i < count * rounds; i++) {
        if (i % rounds == 0) {
            open_region(rig, 7);
        }
        add_round(rig, lanes, i % rounds);
    }
    for (size_t i = 0; i < 3; i++) {
        known_output(rig, lanes[i]);
    }
    return rig;
}

TEST(a_small_part_of_a_table_does_not_raise_its_degree) {
    for (uint32_t checks = 0; checks <= 5000; checks += 5000) {
        Rig *rig = permutations_rig(shared_field(state, F_PALLAS), 16, 8);
        open_region(rig, 0);
        for (uint32_t i = 0; i < checks; i++) {
            builder_range(&rig->builder, known_wire(known_input(rig, i)), 64);
        }
        rig_lay_out(rig);
        assert_int_equal(halo2_shape(rig).degree, checks ? 5 : 8);
        assert_true(wires_without_cells(rig) > 0);
        rig_assert_honest(rig);
        rig_free(rig);
    }
}

// Public inputs set the height, a row at a time, while the gates grow taller with their rounds.
TEST(a_table_doubles_just_when_halo2_needs_it_to) {
    for (uint32_t rounds = 1; rounds <= 7; rounds += 3) {
        uint32_t usable_rows = 0;
        for (uint32_t inputs = 105; inputs < 130; inputs++) {
            Rig *rig = permutations_rig(shared_field(state, F_PALLAS), 4, rounds);
            while (rig->inputs.count < inputs) {
                known_input(rig, 1);
            }
            LayoutOptions options = {.limits_columns = true, .most_columns = {4, 1, 1, 0, 9, 0}};
            assert_true(layout_build(&rig->layout, &rig->builder, rig->field, &options));
            Halo2Shape shape = halo2_shape(rig);
            usable_rows = usable_rows ? usable_rows : shape.usable_rows;
            assert_int_equal(shape.height, rig->layout.padded_rows);
            assert_true(shape.height == 128 || inputs > usable_rows);
            rig_free(rig);
        }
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
    Wire wire = known_wire(known);
    open_region(rig, use == USE_REGION ? 9 : 0);
    if (use == USE_RANGE) {
        builder_range(builder, wire, 4);
    } else if (use >= USE_AND_LEFT && use <= USE_AND_RESULT) {
        BUILDER_PUSH(builder, &builder->ands,
                     (AndCheck){use == USE_AND_LEFT ? wire : one, use == USE_AND_RIGHT ? wire : one,
                                use == USE_AND_RESULT ? wire : one, 2});
    } else if (use == USE_ENTRY || use == USE_VALUE) {
        assert_true(VEC_RESIZE(&rig->steps.table, 2));
        rig->steps.table.items[1] = NUM_ONE;
        BUILDER_PUSH(builder, &builder->table_checks,
                     use == USE_ENTRY ? (TableCheck){wire, one} : (TableCheck){one, wire});
    } else if (use == USE_FIXED) {
        BUILDER_PUSH(builder, &builder->fixed, (Fixed){wire, NUM_ONE});
    } else if (use == USE_PUBLIC || use == USE_SHARED) {
        BUILDER_PUSH(builder, use == USE_PUBLIC ? &builder->public_inputs : shared, wire);
    } else if (use != USE_NONE) {
        known_output(rig, use == USE_RESULT ? known
                                            : known_named(rig, known_times(rig, known, known), -1));
    }
}

TEST(any_use_outside_its_region_keeps_a_wire_in_the_gate) {
    for (Use use = 0; use < USE_COUNT; use++) {
        Rig *rig = rig_new(shared_field(state, F_PALLAS), "use %d", use);
        WireList shared = {0};
        Known one = known_input(rig, 1);
        Known products[8][2];
        for (size_t i = 0; i < COUNT_OF(products); i++) {
            open_region(rig, 4);
            products[i][0] = known_named(rig, known_times(rig, one, known_input(rig, 1)), -1);
            products[i][1] = known_named(rig, known_times(rig, products[i][0], one), -1);
            known_output(rig, known_named(rig, known_times(rig, products[i][1], one), -1));
            use_outside(rig, use, products[i][0], known_wire(one), &shared);
        }
        LayoutOptions options = {.public_results = true, .shared = &shared};
        assert_true(layout_build(&rig->layout, &rig->builder, rig->field, &options));
        assert_int_equal(cells_of(rig, known_wire(products[0][1])), 0);
        assert_int_equal(cells_of(rig, known_wire(products[0][0])) == 0, use == USE_NONE);
        assert_wires_bound(rig);
        VEC_FREE(&shared);
        rig_free(rig);
    }
}

// Each value reads the two before it, so unfolding them all would make a tree of 2^40 terms.
TEST(expressions_stay_small_as_trees) {
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "a recurrence");
    open_region(rig, 2);
    Known pair[] = {known_input(rig, 3), known_input(rig, 4)};
    for (uint32_t i = 0; i < 60; i++) {
        pair[i % 2] = known_named(rig, known_plus(rig, pair[i % 2], pair[1 - i % 2], 5), -1);
    }
    known_output(rig, pair[1]);
    rig_lay_out(rig);
    assert_in_range(worst_constraint(rig).size, 100, 2000);
    assert_in_range(cells_of(rig, NO_WIRE), 4, 24);
    assert_wires_bound(rig);
    rig_free(rig);
}

TEST(a_rare_region_is_not_worth_a_selector) {
    for (uint32_t others = 0; others <= 400; others += 400) {
        Rig *rig = rig_new(shared_field(state, F_PALLAS), "one region and %u gates", others);
        open_region(rig, 4);
        Known first = known_input(rig, 3);
        Known value = first;
        for (uint32_t i = 0; i < 6 + others; i++) {
            rig->builder.region = i < 6;
            value = known_named(rig, known_times(rig, value, first), -1);
        }
        known_output(rig, value);
        rig_lay_out(rig);
        assert_int_equal(wires_without_cells(rig), others ? 0 : 4);
        rig_assert_honest(rig);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_regions_keep_their_results),
        cmocka_unit_test(over_a_tiny_prime_no_table_has_another_result),
        cmocka_unit_test(a_permutation_has_cells_for_its_states_alone),
        cmocka_unit_test(a_small_part_of_a_table_does_not_raise_its_degree),
        cmocka_unit_test(a_table_doubles_just_when_halo2_needs_it_to),
        cmocka_unit_test(any_use_outside_its_region_keeps_a_wire_in_the_gate),
        cmocka_unit_test(expressions_stay_small_as_trees),
        cmocka_unit_test(a_rare_region_is_not_worth_a_selector),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
