// halo2 must accept exactly the tables that our own checker accepts, for circuits of any form.
#include "halo2/proving.h"

#define PUBLIC(column, row) plonk_cell(COLUMN_PUBLIC, column, row)

// Returns the verdict. A proof is tried too, unless the fixed columns already rule one out.
static bool expect_agreement(const Sample *sample, bool proves) {
    Diag ours = {0};
    Diag theirs = {0};
    const bool holds = plonk_check(1, &sample->circuit, &sample->table, NOWHERE, &ours);
    const bool mocked = halo2_mock(&sample->circuit, &sample->table, &theirs);
    if (mocked != holds || ours.status != theirs.status) {
        fail_msg("we say \"%s\", halo2 says \"%s\"", ours.message, theirs.message);
    }
    if (proves) {
        assert_int_equal(is_provable(&sample->circuit, &sample->table), holds);
    }
    return holds;
}

static Translation translated(const Sample *sample) {
    Translation translation = {0};
    REQUIRE(translate(&translation, &sample->circuit, &sample->table, &(Diag){0}));
    return translation;
}

static void expect_height(const Sample *sample, uint32_t bits) {
    Translation translation = translated(sample);
    assert_int_equal(translation.circuit.height_bits, bits);
    translation_free(&translation);
}

static uint32_t term(Sample *sample, long coefficient, Cell cell) {
    return sample_term(sample, coefficient, &cell, 1);
}

// Ends the expression, and makes it a gate.
static void end_gate(Sample *sample, uint32_t selector) {
    const Span constraints = {(uint32_t)sample->circuit.expressions.count, 1};
    sample_end_expression(sample);
    REQUIRE(VEC_PUSH(&sample->circuit.gates, (Gate){selector, constraints}));
}

// Ends the expression, and looks it up in the first table.
static void end_lookup(Sample *sample, uint32_t selector) {
    Circuit *circuit = &sample->circuit;
    REQUIRE(VEC_PUSH(&circuit->lookup_gates,
                     (LookupGate){selector, {(uint32_t)circuit->lookups.count, 1}}));
    REQUIRE(VEC_PUSH(&circuit->lookups, (Lookup){0, {(uint32_t)circuit->expressions.count, 1}}));
    sample_end_expression(sample);
}

// A table of the numbers from `least`, on all rows but the first of the first constant columns.
static void add_counting_table(Sample *sample, uint32_t folds, long least) {
    Circuit *circuit = &sample->circuit;
    REQUIRE(VEC_PUSH(&circuit->tables,
                     (LookupTable){TABLE_SELECTOR, 1, {(uint32_t)circuit->cells.count, folds}}));
    for (uint32_t fold = 0; fold < folds; fold++) {
        REQUIRE(VEC_PUSH(&circuit->cells, CONSTANT(fold, 0)));
        for (uint32_t row = 1; row < sample->table.rows; row++) {
            sample_set(sample, COLUMN_SELECTOR, TABLE_SELECTOR, row, 1);
            sample_set(sample, COLUMN_CONSTANT, fold, row, least++);
        }
    }
}

TEST(every_cell_of_the_sample_gets_the_same_verdict) {
    Sample sample;
    sample_open(&sample, "pallas");
    assert_true(expect_agreement(&sample, true));
    size_t refused = 0;
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        for (uint32_t at = 0; at < sample.table.columns[kind] * SAMPLE_PADDED_ROWS; at++) {
            const uint32_t row = at % SAMPLE_PADDED_ROWS;
            Limb *cell = sample_cell(&sample, kind, at / SAMPLE_PADDED_ROWS, row);
            for (Limb flip = 1; flip <= 2; flip++) {
                *cell ^= flip;
                refused += !expect_agreement(&sample, false);
                *cell ^= flip;
            }
        }
    }
    assert_in_range(refused, 100, 170);
    sample_close(&sample);
}

// Random nodes over cells of every kind, at rotations from -1 to 1.
static void add_random_nodes(Sample *sample, uint64_t *seed) {
    const uint32_t count = 1 + random_below(seed, 7);
    term(sample, 1, WITNESS(0, 0));
    for (uint32_t at = 1; at < count; at++) {
        const ExprKind kind = random_below(seed, 2) ? EXPR_TERM : random_below(seed, EXPR_MUL + 1);
        Cell factors[2];
        for (size_t i = 0; i < COUNT_OF(factors); i++) {
            const uint32_t column_kind = random_below(seed, COLUMN_KINDS);
            const uint32_t column = column_kind == COLUMN_CONSTANT ? 4 : 0;
            const int32_t rotation = (int32_t)random_below(seed, 3) - 1;
            factors[i] = plonk_cell(column_kind, column,
                                    column_kind == COLUMN_PUBLIC ? abs(rotation) : rotation);
        }
        if (kind == EXPR_TERM) {
            const long coefficient = (long)random_below(seed, 4) - 1;
            sample_term(sample, coefficient, factors, random_below(seed, 3));
        } else {
            const uint32_t right =
                kind == EXPR_POWER ? 1 + random_below(seed, 4) : random_below(seed, at);
            sample_node(sample, kind, at - 1, right);
        }
    }
}

TEST(random_expressions_get_the_same_verdict) {
    uint64_t seed = 1;
    size_t accepted = 0;
    enum { ROUNDS = 600 };
    for (size_t round = 0; round < ROUNDS; round++) {
        Sample sample;
        sample_open_blank(&sample, round % 5 ? "pallas" : "vesta", SAMPLE_ROWS, SAMPLE_PADDED_ROWS);
        add_counting_table(&sample, 1, (long)random_below(&seed, 4) - 1);
        term(&sample, 1, WITNESS(1, 0));
        end_gate(&sample, 1);
        add_random_nodes(&sample, &seed);
        (round % 3 ? end_lookup : end_gate)(&sample, 0);
        for (uint32_t row = 0; row < SAMPLE_ROWS; row++) {
            sample_set(&sample, COLUMN_WITNESS, 0, row, random_below(&seed, 4));
            sample_set(&sample, COLUMN_PUBLIC, 0, row, random_below(&seed, 3));
            sample_set(&sample, COLUMN_CONSTANT, 4, row, random_below(&seed, 3));
        }
        sample_set(&sample, COLUMN_SELECTOR, 0, 1 + random_below(&seed, SAMPLE_ROWS - 2), 1);
        accepted += expect_agreement(&sample, round % 32 == 0);
        sample_close(&sample);
    }
    assert_in_range(accepted, ROUNDS / 4, ROUNDS * 3 / 4);
}

TEST(a_folded_table_may_outgrow_the_rows_and_lack_zero) {
    Sample sample;
    sample_open_blank(&sample, "pallas", SAMPLE_ROWS, SAMPLE_PADDED_ROWS);
    add_counting_table(&sample, 5, 1);
    term(&sample, 1, WITNESS(0, 0));
    end_lookup(&sample, LOOKUP_SELECTOR);
    sample_set(&sample, COLUMN_SELECTOR, LOOKUP_SELECTOR, 6, 1);
    expect_height(&sample, 6);
    for (long value = -1; value <= 32; value++) {
        sample_set(&sample, COLUMN_WITNESS, 0, 6, value);
        assert_int_equal(expect_agreement(&sample, value % 30 == 0), value >= 1 && value <= 30);
    }
    for (uint32_t row = 0; row < SAMPLE_ROWS; row++) {
        sample_set(&sample, COLUMN_SELECTOR, TABLE_SELECTOR, row, 0);
    }
    sample_set(&sample, COLUMN_WITNESS, 0, 6, 0);
    assert_false(expect_agreement(&sample, false));
    sample_set(&sample, COLUMN_SELECTOR, LOOKUP_SELECTOR, 6, 0);
    assert_true(expect_agreement(&sample, true));
    sample_close(&sample);
}

TEST(lookups_share_an_argument_unless_they_meet) {
    for (uint32_t second_row = 2; second_row <= 3; second_row++) {
        Sample sample;
        sample_open_blank(&sample, "pallas", SAMPLE_ROWS, SAMPLE_PADDED_ROWS);
        add_counting_table(&sample, 1, 10);
        for (uint32_t i = 0; i < 2; i++) {
            term(&sample, 1, WITNESS(i, 0));
            end_lookup(&sample, i);
            sample_set(&sample, COLUMN_SELECTOR, i, i ? second_row : 2, 1);
        }
        Translation translation = translated(&sample);
        assert_int_equal(translation.lookups.count, second_row == 2 ? 2 : 1);
        translation_free(&translation);
        // In a shared argument, the last pair would cancel out on one row.
        const long pairs[][2] = {{11, 15}, {9, 10}, {10, 16}, {4, 16}};
        for (size_t i = 0; i < COUNT_OF(pairs); i++) {
            sample_set(&sample, COLUMN_WITNESS, 0, 2, pairs[i][0]);
            sample_set(&sample, COLUMN_WITNESS, 1, second_row, pairs[i][1]);
            assert_int_equal(expect_agreement(&sample, true), i == 0);
        }
        sample_close(&sample);
    }
}

// The gate ends on the last usable row, and a copy adds rotation 0 to its own.
TEST(the_height_leaves_a_random_row_for_each_rotation) {
    for (uint32_t rotations = 2; rotations <= 9; rotations += rotations < 4 ? 1 : 5) {
        for (uint32_t extra = 0; extra <= 1; extra++) {
            const uint32_t rows = 32 - (rotations > 3 ? rotations : 3) - 3 + extra;
            Sample sample;
            sample_open_blank(&sample, "pallas", rows, 32);
            uint32_t sum = sample_term(&sample, -7, NULL, 0);
            for (int32_t rotation = 1; rotation < (int32_t)rotations; rotation++) {
                sum = sample_node(&sample, EXPR_ADD, sum, term(&sample, 1, WITNESS(0, rotation)));
            }
            end_gate(&sample, 0);
            REQUIRE(VEC_PUSH(&sample.circuit.copies,
                             (Copy){WITNESS(0, (int32_t)rows - 1), PUBLIC(0, 0)}));
            sample_set(&sample, COLUMN_SELECTOR, 0, rows - rotations, 1);
            sample_set(&sample, COLUMN_WITNESS, 0, rows - 1, 7);
            sample_set(&sample, COLUMN_PUBLIC, 0, 0, 7);
            expect_height(&sample, 5 + extra);
            assert_true(expect_agreement(&sample, true));
            sample_close(&sample);
        }
    }
}

TEST(rotations_never_meet_around_the_height) {
    Sample sample;
    sample_open_blank(&sample, "pallas", 10, 16);
    for (uint32_t i = 0; i < 2; i++) {
        term(&sample, 1, WITNESS(0, i ? -8 : 8));
        sample_node(&sample, EXPR_SUB, 0, term(&sample, 1, CONSTANT(0, i ? -9 : 9)));
        end_gate(&sample, i);
        sample_set(&sample, COLUMN_SELECTOR, i, i * 9, 3);
        sample_set(&sample, COLUMN_WITNESS, 0, i ? 1 : 8, 5 + i);
        sample_set(&sample, COLUMN_CONSTANT, 0, i ? 0 : 9, 5 + i);
    }
    expect_height(&sample, 5);
    assert_true(expect_agreement(&sample, true));
    sample_set(&sample, COLUMN_WITNESS, 0, 1, 5);
    assert_false(expect_agreement(&sample, true));
    sample_close(&sample);
}

TEST(a_table_may_have_one_row_and_no_public_column) {
    Sample sample;
    sample_open_blank(&sample, "vesta", 1, 8);
    sample.table.columns[COLUMN_PUBLIC] = 0;
    term(&sample, 1, WITNESS(2, 0));
    end_gate(&sample, 0);
    sample_set(&sample, COLUMN_SELECTOR, 0, 0, 1);
    assert_true(expect_agreement(&sample, true));
    sample_set(&sample, COLUMN_WITNESS, 2, 0, 1);
    assert_false(expect_agreement(&sample, true));
    sample_close(&sample);
}

// Starts from w0, and joins to it again and again either itself or the constant 0 or 1.
static void open_chain(Sample *sample, ExprKind kind, uint32_t length, bool doubles) {
    sample_open_blank(sample, "pallas", 2, 8);
    sample_term(sample, kind == EXPR_MUL, NULL, 0);
    uint32_t node = term(sample, 1, WITNESS(0, 0));
    for (uint32_t i = 0; i < length; i++) {
        node = sample_node(sample, kind, node, doubles ? node : 0);
    }
    end_gate(sample, 0);
    sample_set(sample, COLUMN_SELECTOR, 0, 0, 1);
}

TEST(long_and_deep_expressions_prove) {
    for (ExprKind kind = EXPR_ADD; kind <= EXPR_MUL; kind++) {
        Sample sample;
        open_chain(&sample, kind, kind == EXPR_MUL ? 4090 : 10000, false);
        assert_true(expect_agreement(&sample, true));
        sample_set(&sample, COLUMN_WITNESS, 0, 0, 1);
        assert_false(expect_agreement(&sample, false));
        sample_close(&sample);
    }
}

TEST(an_expression_beyond_reason_is_refused) {
    static const struct {
        ExprKind kind;
        uint32_t length;
        bool doubles;
        const char *fragment;
    } cases[] = {{EXPR_MUL, 5000, false, "depth"},
                 {EXPR_ADD, 100, true, "operations"},
                 {EXPR_MUL, 100, true, "degree"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sample sample;
        open_chain(&sample, cases[i].kind, cases[i].length, cases[i].doubles);
        Diag diag = {0};
        assert_null(halo2_key_make(&sample.circuit, &sample.table, false, NULL, &diag));
        expect_diag(&diag, ASSIGNER_UNSUPPORTED, cases[i].fragment);
        sample_close(&sample);
    }
}

// As when a circuit is written and read back.
TEST(the_order_of_nodes_does_not_change_the_key) {
    Sample samples[2];
    Halo2Key *keys[2];
    for (uint32_t i = 0; i < 2; i++) {
        sample_open_blank(&samples[i], "pallas", 2, 8);
        term(&samples[i], 1, WITNESS(i, 0));
        term(&samples[i], 1, WITNESS(1 - i, 0));
        sample_node(&samples[i], EXPR_SUB, i, 1 - i);
        end_gate(&samples[i], 0);
        sample_set(&samples[i], COLUMN_SELECTOR, 0, 0, 1);
        keys[i] = make_key(&samples[i].circuit, &samples[i].table, true);
    }
    assert_true(convinces(keys[0], keys[1], &samples[0].circuit, &samples[0].table));
    for (size_t i = 0; i < 2; i++) {
        halo2_key_free(keys[i]);
        sample_close(&samples[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_of_the_sample_gets_the_same_verdict),
        cmocka_unit_test(random_expressions_get_the_same_verdict),
        cmocka_unit_test(a_folded_table_may_outgrow_the_rows_and_lack_zero),
        cmocka_unit_test(lookups_share_an_argument_unless_they_meet),
        cmocka_unit_test(the_height_leaves_a_random_row_for_each_rotation),
        cmocka_unit_test(rotations_never_meet_around_the_height),
        cmocka_unit_test(a_table_may_have_one_row_and_no_public_column),
        cmocka_unit_test(long_and_deep_expressions_prove),
        cmocka_unit_test(an_expression_beyond_reason_is_refused),
        cmocka_unit_test(the_order_of_nodes_does_not_change_the_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
