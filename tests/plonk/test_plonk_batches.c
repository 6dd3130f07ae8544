// The checker works on many rows at once, and must still name the first failure.
#include <stdio.h>

#include "plonk/sample.h"

enum { PADDED_ROWS = 512, ROWS = PADDED_ROWS - 1 };

static void expect_at(const Sample *sample, uint32_t row, const char *problem) {
    char fragment[64];
    (void)snprintf(fragment, sizeof fragment, "row %u: %s", row, problem);
    sample_expect(sample, ASSIGNER_FAILED, fragment);
}

static uint32_t add_cell(Sample *sample, long coefficient, uint32_t column) {
    return sample_term(sample, coefficient, (Cell[]){WITNESS(column, 0)}, 1);
}

// w0^3 - w1 = 0 and 2 * w0 * w0 + 5 - w2 = 0, on every step-th row. The other rows satisfy neither.
static void open_gate(Sample *sample, const char *field, uint32_t step, uint32_t extra_nodes) {
    sample_open_blank(sample, field, ROWS, PADDED_ROWS);
    uint32_t cube = sample_node(sample, EXPR_POWER, add_cell(sample, 1, 0), 3);
    for (uint32_t i = 0; i < extra_nodes; i++) {
        cube = sample_node(sample, EXPR_POWER, cube, 1);
    }
    sample_node(sample, EXPR_ADD, cube, add_cell(sample, -1, 1));
    sample_end_expression(sample);
    uint32_t sum = sample_term(sample, 2, (Cell[]){WITNESS(0, 0), WITNESS(0, 0)}, 2);
    sum = sample_node(sample, EXPR_ADD, sum, sample_term(sample, 5, NULL, 0));
    sample_node(sample, EXPR_SUB, sum, add_cell(sample, 1, 2));
    sample_end_expression(sample);
    REQUIRE(VEC_PUSH(&sample->circuit.gates, (Gate){0, {0, 2}}));
    for (uint32_t row = 0; row < ROWS; row++) {
        const long value = 7 - (long)row;
        const long error = row % step != 0;
        sample_set(sample, COLUMN_SELECTOR, 0, row, !error);
        sample_set(sample, COLUMN_WITNESS, 0, row, value);
        sample_set(sample, COLUMN_WITNESS, 1, row, value * value * value + error);
        sample_set(sample, COLUMN_WITNESS, 2, row, 2 * value * value + 5 + error);
    }
}

// Damage climbs the table, so each time the newest is the first.
static void try_gate(const char *field, uint32_t step, uint32_t extra_nodes, uint32_t last_row) {
    Sample sample;
    open_gate(&sample, field, step, extra_nodes);
    sample_expect(&sample, ASSIGNER_OK, "");
    sample_set(&sample, COLUMN_SELECTOR, 0, ROWS, 1);
    expect_at(&sample, ROWS, "selector 0 is on beyond");
    for (uint32_t row = last_row + 1; row--;) {
        if (row % step == 0) {
            sample_cell(&sample, COLUMN_WITNESS, 2, row)[0] ^= 2;
            expect_at(&sample, row, "constraint 1");
            sample_cell(&sample, COLUMN_WITNESS, 1, row)[0] ^= 2;
            expect_at(&sample, row, "constraint 0");
        }
    }
    sample_close(&sample);
}

TEST(a_gate_names_its_first_failure) {
    try_gate("pallas", 1, 0, ROWS - 1);
    try_gate("pallas", 3, 0, ROWS - 1);
    try_gate("bls12381", 2, 0, ROWS - 1);
}

TEST(long_expressions_take_smaller_batches) {
    try_gate("pallas", 3, 1000, 30);
    try_gate("pallas", 50, 10000, 100);
}

// Looks w0 up in c0, which holds `entries` from row 1.
static void open_lookup(Sample *sample, const long *entries, uint32_t count) {
    Circuit *circuit = &sample->circuit;
    sample_open_blank(sample, "pallas", ROWS, PADDED_ROWS);
    add_cell(sample, 1, 0);
    sample_end_expression(sample);
    REQUIRE(VEC_PUSH(&circuit->lookups, (Lookup){0, {0, 1}}));
    REQUIRE(VEC_PUSH(&circuit->lookup_gates, (LookupGate){0, {0, 1}}));
    REQUIRE(VEC_PUSH(&circuit->tables, (LookupTable){1, 1, {(uint32_t)circuit->cells.count, 1}}));
    REQUIRE(VEC_PUSH(&circuit->cells, CONSTANT(0, 0)));
    for (uint32_t i = 0; i < count; i++) {
        sample_set(sample, COLUMN_SELECTOR, 1, i + 1, 1);
        sample_set(sample, COLUMN_CONSTANT, 0, i + 1, entries[i]);
    }
    for (uint32_t row = 0; row < ROWS; row++) {
        sample_set(sample, COLUMN_SELECTOR, 0, row, 1);
        sample_set(sample, COLUMN_WITNESS, 0, row, entries[row % count]);
    }
}

TEST(a_table_that_counts_up_holds_only_its_entries) {
    const long entries[] = {0, 1, 1, 2, 3, 9, 4, -1};
    for (uint32_t count = 1; count <= COUNT_OF(entries); count++) {
        Sample sample;
        open_lookup(&sample, entries, count);
        sample_expect(&sample, ASSIGNER_OK, "");
        sample_set(&sample, COLUMN_WITNESS, 0, 200, count < 7 ? 4 : 5);
        expect_at(&sample, 200, "lookup 0 is not in table 1");
        sample_set(&sample, COLUMN_WITNESS, 0, 64, 0);
        sample_cell(&sample, COLUMN_WITNESS, 0, 64)[2] = 1;
        expect_at(&sample, 64, "lookup 0 is not in table 1");
        sample_set(&sample, COLUMN_SELECTOR, 0, 63, 2);
        expect_at(&sample, 63, "selector 0 is neither");
        sample_close(&sample);
    }
}

TEST(a_table_that_counts_up_may_not_repeat) {
    const long tables[][4] = {{0, 1, 2, 1}, {0, 1, 7, 0}, {0, 2, 1, 2}};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        Sample sample;
        open_lookup(&sample, tables[i], 4);
        expect_at(&sample, 4, "it repeats an entry");
        sample_close(&sample);
    }
}

TEST(the_first_unequal_copy_is_named) {
    enum { COPIES = 150 };
    Sample sample;
    open_lookup(&sample, (const long[]){0}, 1);
    for (int32_t row = 0; row < COPIES; row++) {
        REQUIRE(VEC_PUSH(&sample.circuit.copies, (Copy){WITNESS(1, row), WITNESS(2, row)}));
    }
    sample_expect(&sample, ASSIGNER_OK, "");
    for (uint32_t row = COPIES; row--;) {
        char fragment[64];
        (void)snprintf(fragment, sizeof fragment, "copy %u: witness column 1, row %u ", row, row);
        sample_cell(&sample, COLUMN_WITNESS, 2, row)[row % 4] = 1;
        sample_expect(&sample, ASSIGNER_FAILED, fragment);
    }
    sample_close(&sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_names_its_first_failure),
        cmocka_unit_test(long_expressions_take_smaller_batches),
        cmocka_unit_test(a_table_that_counts_up_holds_only_its_entries),
        cmocka_unit_test(a_table_that_counts_up_may_not_repeat),
        cmocka_unit_test(the_first_unequal_copy_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
