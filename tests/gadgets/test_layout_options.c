// Limits on columns, folded lookup tables, and halo2's rules.
#include <string.h>

#include "circuit/form.h"
#include "fields.h"
#include "halo2_shape.h"

enum { WORDS = 60, BITS = 20, ENTRIES = 23 };

// Has gates of several shapes, constants, and all three kinds of lookup.
static Rig *sized_rig(const Field *field, int64_t words) {
    Rig *rig = rig_new(field, "a mixed circuit");
    Trace *trace = &rig->trace;
    uint64_t seed = 1;
    int64_t expected = 0;
    Term value = NUM_ZERO;
    for (int64_t i = 0; i < words; i++) {
        int64_t word = random_below(&seed, 1 << BITS);
        Term input = rig_input(rig, BITS);
        rig_set(rig, (size_t)i, num_small(word));
        Term sum = trace_add(trace, trace_mul(trace, value, input), num_small(1000 + i));
        value = trace_xor(trace, trace_bits(trace, sum, (uint32_t)i % 3, BITS), input);
        expected = ((expected * word + 1000 + i) >> i % 3) % (1 << BITS) ^ word;
    }
    rig_output(rig, value);
    rig_expect(rig, 0, num_small(expected));
    rig_lower(rig);
    rig_emit(rig);
    Builder *builder = &rig->builder;
    for (int64_t i = 0; i < ENTRIES; i++) {
        BUILDER_PUSH(builder, &rig->steps.table, num_small(i * i));
        BUILDER_PUSH(builder, &builder->table_checks,
                     (TableCheck){builder_constant(builder, num_small(i)),
                                  builder_constant(builder, num_small(i * i))});
    }
    return rig;
}

static Rig *mixed_rig(const Field *field) {
    return sized_rig(field, WORDS);
}

static bool lay_out(Rig *rig, LayoutOptions options) {
    options.public_results = true;
    return layout_build(&rig->layout, &rig->builder, rig->field, &options);
}

static LayoutOptions limited(ColumnLimit limit, uint32_t most) {
    LayoutOptions options = {.limits_columns = true, .most_columns = {15, 1, 5, 30, 50, 6}};
    options.most_columns[limit] = most;
    return options;
}

static uint32_t columns_used(Rig *rig, ColumnLimit limit) {
    const Circuit *circuit = &rig->layout.circuit;
    Table table = rig_table(rig, false);
    uint32_t lookup_constants = 2; // the steps of range checks and of ANDs
    for (size_t i = 0; i < circuit->tables.count; i++) {
        lookup_constants += circuit->tables.items[i].columns.count;
    }
    uint32_t used[COLUMN_LIMITS] = {table.columns[COLUMN_WITNESS],
                                    table.columns[COLUMN_PUBLIC] - 1,
                                    table.columns[COLUMN_CONSTANT] - lookup_constants,
                                    lookup_constants,
                                    (uint32_t)circuit->gates.count,
                                    table.columns[COLUMN_SELECTOR] -
                                        (uint32_t)circuit->gates.count};
    return used[limit];
}

TEST(each_limit_holds_down_to_what_the_circuit_needs) {
    const uint32_t needed[COLUMN_LIMITS] = {7, 1, 1, 8, 1, 6};
    const char *const names[COLUMN_LIMITS] = {"7 witness",       "1 public input",
                                              "1 gate constant", "8 lookup constant",
                                              "1 gate selector", "6 lookup selector"};
    for (uint32_t i = 0; i < 3 * COLUMN_LIMITS; i++) {
        ColumnLimit limit = i / 3;
        uint32_t most = needed[limit] - 1 + i % 3;
        Rig *rig = mixed_rig(shared_field(state, F_PALLAS));
        assert_int_equal(lay_out(rig, limited(limit, most)), most >= needed[limit]);
        if (most < needed[limit]) {
            assert_int_equal(rig->diag.status, ASSIGNER_UNSUPPORTED);
            assert_non_null(strstr(rig->diag.message, names[limit]));
        } else {
            assert_in_range(columns_used(rig, limit), 1, most);
            rig_assert_honest(rig);
        }
        rig_free(rig);
    }
}

TEST(more_witness_columns_make_fewer_rows) {
    const uint32_t widths[] = {7, 15};
    uint32_t rows = UINT32_MAX;
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        Rig *rig = mixed_rig(shared_field(state, F_PALLAS));
        assert_true(lay_out(rig, limited(LIMIT_WITNESS, widths[i])));
        assert_true(rig->layout.padded_rows < rows);
        assert_in_range(columns_used(rig, LIMIT_WITNESS), 1, widths[i]);
        rows = rig->layout.padded_rows;
        rig_assert_honest(rig);
        rig_free(rig);
    }
}

TEST(a_column_less_would_double_the_padded_rows) {
    for (uint32_t most = 9; most < 30; most += 4) {
        Rig *rigs[2];
        uint32_t columns = most + 1;
        for (size_t i = 0; i < 2; i++) {
            rigs[i] = mixed_rig(shared_field(state, F_PALLAS));
            LayoutOptions options = limited(LIMIT_WITNESS, columns - 1);
            options.most_columns[LIMIT_GATE_SELECTORS] = 1; // the same gates at any width
            assert_true(lay_out(rigs[i], options));
            columns = columns_used(rigs[i], LIMIT_WITNESS);
        }
        assert_true(rigs[1]->layout.padded_rows > rigs[0]->layout.padded_rows);
        rig_free(rigs[0]);
        rig_free(rigs[1]);
    }
}

TEST(lookup_tables_spill_into_further_columns) {
    const uint32_t heights[] = {1, 3, 10, 16, 22};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        Rig *rig = mixed_rig(shared_field(state, F_PALLAS));
        assert_true(lay_out(rig, (LayoutOptions){.max_lookup_rows = heights[i]}));
        const Circuit *circuit = &rig->layout.circuit;
        for (size_t k = 0; k < circuit->tables.count; k++) {
            LookupTable table = circuit->tables.items[k];
            assert_in_range(rig->layout.fixed_columns[1].items[table.selector].cells.count, 1,
                            heights[i]);
            assert_true(table.columns.count > table.width);
        }
        rig_assert_honest(rig);
        // What fills a table's last column is no new entry.
        rig_set(rig, 0, num_small(1 << BITS));
        rig_assign(rig, (WitnessJob){0});
        assert_false(rig_accepts(rig));
        rig_free(rig);
    }
}

TEST(a_table_that_spills_too_far_is_refused) {
    Rig *rig = mixed_rig(shared_field(state, F_PALLAS));
    LayoutOptions options = limited(LIMIT_LOOKUP_CONSTANTS, 30);
    options.max_lookup_rows = 1;
    assert_false(lay_out(rig, options));
    assert_non_null(strstr(rig->diag.message, "--max-lookup-rows"));
    rig_free(rig);
}

TEST(without_limits_a_small_table_is_neither_the_tallest_nor_the_widest) {
    Rig *narrow = mixed_rig(shared_field(state, F_PALLAS));
    Rig *unlimited = mixed_rig(shared_field(state, F_PALLAS));
    assert_true(lay_out(narrow, limited(LIMIT_WITNESS, 7)));
    assert_true(lay_out(unlimited, limited(LIMIT_WITNESS, UINT32_MAX)));
    assert_true(unlimited->layout.padded_rows < narrow->layout.padded_rows);
    assert_in_range(columns_used(unlimited, LIMIT_WITNESS), 8, 32);
    rig_assert_honest(unlimited);
    rig_free(narrow);
    rig_free(unlimited);
}

TEST(halo2_needs_no_more_rows_and_no_higher_degree_than_a_lookup) {
    for (int64_t words = 1; words < 200; words++) {
        Rig *rig = sized_rig(shared_field(state, F_PALLAS), words / 2 + 1);
        assert_true(lay_out(rig, words % 2 ? limited(LIMIT_WITNESS, 9) : (LayoutOptions){0}));
        Halo2Shape shape = halo2_shape(rig);
        assert_int_equal(shape.height, rig->layout.padded_rows);
        assert_int_equal(shape.degree, 5);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_holds_down_to_what_the_circuit_needs),
        cmocka_unit_test(more_witness_columns_make_fewer_rows),
        cmocka_unit_test(a_column_less_would_double_the_padded_rows),
        cmocka_unit_test(lookup_tables_spill_into_further_columns),
        cmocka_unit_test(a_table_that_spills_too_far_is_refused),
        cmocka_unit_test(without_limits_a_small_table_is_neither_the_tallest_nor_the_widest),
        cmocka_unit_test(halo2_needs_no_more_rows_and_no_higher_degree_than_a_lookup),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
