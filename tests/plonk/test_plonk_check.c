#include "plonk/sample.h"

// Applies the statements to a fresh sample, and expects this verdict.
#define AFTER(status, fragment, ...)                                                               \
    do {                                                                                           \
        Sample sample;                                                                             \
        sample_open(&sample, "pallas");                                                            \
        __VA_ARGS__;                                                                               \
        sample_expect(&sample, status, fragment);                                                  \
        sample_close(&sample);                                                                     \
    } while (0)
#define SATISFIED(...) AFTER(ASSIGNER_OK, "", __VA_ARGS__)
#define VIOLATED(...) AFTER(ASSIGNER_FAILED, __VA_ARGS__)
#define MALFORMED(...) AFTER(ASSIGNER_BAD_INPUT, __VA_ARGS__)
#define SET(kind, ...) sample_set(&sample, COLUMN_##kind, __VA_ARGS__)
#define FIRST(array) sample.circuit.array.items[0]
#define LAST(array) VEC_LAST(&sample.circuit.array)

TEST(the_sample_is_satisfied_over_any_field) {
    const char *fields[] = {"pallas", "bls12381", "1009", "0x1fffffffffffffff",
                            "0x1ffffffffffffffffffffff"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Sample sample;
        sample_open(&sample, fields[i]);
        sample_expect(&sample, ASSIGNER_OK, "");
        SET(WITNESS, 2, 4, 344);
        sample_expect(&sample, ASSIGNER_FAILED, "gate 1, row 4");
        sample_close(&sample);
    }
}

TEST(gates_hold_where_they_are_on) {
    VIOLATED("gate 0, row 2: constraint 0 does not hold", SET(WITNESS, 2, 2, 3));
    VIOLATED("gate 0, row 3: constraint 0", SET(WITNESS, 1, 3, 1));
    VIOLATED("gate 0, row 3: constraint 1", SET(WITNESS, 0, 4, 6));
    VIOLATED("gate 1, row 4: constraint 0", SET(CONSTANT, 2, 4, 3));
    VIOLATED("gate 0, row 3", sample_cell(&sample, COLUMN_WITNESS, 2, 3)[3] = 1);
    SATISFIED(SET(WITNESS, 2, 5, 77); SET(WITNESS, 0, 7, 77));
}

TEST(a_gate_selector_may_have_any_value) {
    SATISFIED(SET(SELECTOR, PRODUCT_SELECTOR, 2, 5));
    VIOLATED("gate 0, row 2", SET(SELECTOR, PRODUCT_SELECTOR, 2, 5); SET(WITNESS, 2, 2, 3));
}

TEST(selectors_keep_to_the_usable_rows) {
    VIOLATED("gate 1, row 7: selector 1 is on beyond", SET(SELECTOR, CUBE_SELECTOR, 7, 1));
    VIOLATED("lookup gate 0, row 7: selector 2 is on beyond", SET(SELECTOR, LOOKUP_SELECTOR, 7, 1));
    VIOLATED("table 1, row 7: selector 3 is on beyond", SET(SELECTOR, TABLE_SELECTOR, 7, 1));
    VIOLATED("row 0: selector 0 is on where a rotation", SET(SELECTOR, PRODUCT_SELECTOR, 0, 1));
    VIOLATED("row 6: selector 0 is on where a rotation", SET(SELECTOR, PRODUCT_SELECTOR, 6, 1));
    SATISFIED(SET(SELECTOR, CUBE_SELECTOR, 6, 1));
}

TEST(copies_are_equal) {
    VIOLATED("copy 0: public column 0, row 0 differs from witness column 0, row 0",
             SET(PUBLIC, 0, 0, 2));
    VIOLATED("copy 1", sample_cell(&sample, COLUMN_CONSTANT, 2, 0)[3] = 1);
}

TEST(lookups_find_whole_entries) {
    VIOLATED("lookup gate 0, row 5: lookup 0 is not in table 1",
             SET(SELECTOR, LOOKUP_SELECTOR, 5, 1));
    VIOLATED("lookup gate 0, row 3", SET(CONSTANT, 4, 1, 9));
    VIOLATED("lookup gate 0, row 2", SET(SELECTOR, TABLE_SELECTOR, 3, 0));
    VIOLATED("lookup gate 0, row 1: selector 2 is neither", SET(SELECTOR, LOOKUP_SELECTOR, 1, 2));
    SATISFIED(SET(SELECTOR, LOOKUP_SELECTOR, 4, 1));
}

static void set_table_row(Sample *sample, uint32_t row, long first, long second) {
    sample_set(sample, COLUMN_SELECTOR, TABLE_SELECTOR, row, 1);
    sample_set(sample, COLUMN_CONSTANT, 0, row, first);
    sample_set(sample, COLUMN_CONSTANT, 1, row, 2 * first);
    sample_set(sample, COLUMN_CONSTANT, 3, row, second);
    sample_set(sample, COLUMN_CONSTANT, 4, row, 2 * second);
}

TEST(tables_follow_the_provers_rules) {
    VIOLATED("lookup table 1, row 0: a table must not use", set_table_row(&sample, 0, 7, 8));
    VIOLATED("lookup table 1, row 2: selector 3 is neither", SET(SELECTOR, TABLE_SELECTOR, 2, 2));
    SATISFIED(set_table_row(&sample, 4, 3, 6); set_table_row(&sample, 5, 3, 6));
    VIOLATED("row 4: it repeats an entry", set_table_row(&sample, 4, 2, 7));
    VIOLATED("row 5: it repeats an entry", set_table_row(&sample, 5, 3, 7));
    VIOLATED("row 1: it repeats an entry", set_table_row(&sample, 4, 4, 7));
}

TEST(public_columns_end_at_their_length) {
    VIOLATED("public column 0, row 1: not zero beyond", SET(PUBLIC, 0, 1, 1));
    VIOLATED("public column 0, row 7", SET(PUBLIC, 0, 7, 1));
    SATISFIED(SET(PUBLIC, 0, 6, 1); FIRST(public_sizes) = 7);
    SATISFIED(SET(PUBLIC, 0, 6, 1); sample.circuit.public_sizes.count = 0);
    MALFORMED("length exceeds the usable rows", FIRST(public_sizes) = 8);
    MALFORMED("has 1 public columns but the table has 2", sample.table.columns[COLUMN_PUBLIC] = 2);
}

TEST(the_row_counts_suit_the_prover) {
    MALFORMED("power of two", sample.table.padded_rows = 12);
    MALFORMED("at least 8", sample.table.padded_rows = 4; sample.table.rows = 3);
    MALFORMED("usable rows (8)", sample.table.rows = 8);
    MALFORMED("usable rows (0)", sample.table.rows = 0);
}

TEST(the_fields_agree) {
    Sample other;
    sample_open(&other, "vesta");
    MALFORMED("different fields", sample.table.field = other.field);
    sample_close(&other);
}

TEST(gates_are_well_formed) {
    MALFORMED("gate 0: the table has no selector column 4", FIRST(gates).selector = 4);
    MALFORMED("gate 0: the table has no witness column 3", FIRST(cells).column = 3);
    MALFORMED("rotation is larger", FIRST(cells).row = 7);
    MALFORMED("rotation is larger", FIRST(cells).row = INT32_MIN);
    MALFORMED("negative rotation", FIRST(cells) = plonk_cell(COLUMN_PUBLIC, 0, -1));
    MALFORMED("before its operand", sample.circuit.nodes.items[2].right = 2);
    MALFORMED("exponent", sample.circuit.nodes.items[2] = (ExprNode){.kind = EXPR_POWER});
    MALFORMED("empty", FIRST(expressions).count = 0);
}

TEST(something_has_a_degree) {
    SATISFIED(sample.circuit.gates.count = 0);
    SATISFIED(sample.circuit.lookup_gates.count = 0);
    Sample sample;
    sample_open_blank(&sample, "pallas", SAMPLE_ROWS, SAMPLE_PADDED_ROWS);
    sample_expect(&sample, ASSIGNER_BAD_INPUT, "degree 1 or more");
    // The root does not use the term that has a cell.
    sample_term(&sample, 1, (Cell[]){WITNESS(0, 0)}, 1);
    sample_node(&sample, EXPR_POWER, sample_term(&sample, 0, NULL, 0), 2);
    sample_end_expression(&sample);
    REQUIRE(VEC_PUSH(&sample.circuit.gates, (Gate){0, {0, 1}}));
    sample_expect(&sample, ASSIGNER_BAD_INPUT, "degree 1 or more");
    sample_close(&sample);
}

TEST(copies_are_well_formed) {
    MALFORMED("copy 0: the table has no public column 1", FIRST(copies).first.column = 1);
    MALFORMED("selector cell", FIRST(copies).second.kind = COLUMN_SELECTOR);
    MALFORMED("copy 1: a cell is outside", LAST(copies).second.row = 7);
    MALFORMED("copy 1: a cell is outside", LAST(copies).first.row = -1);
}

TEST(lookups_are_well_formed) {
    MALFORMED("lookup gate 0: the table has no selector", FIRST(lookup_gates).selector = 4);
    MALFORMED("no lookups", FIRST(lookup_gates).lookups.count = 0);
    MALFORMED("its table does not exist", FIRST(lookups).table = 1);
    MALFORMED("as many inputs", FIRST(lookups).inputs.count = 1);
    MALFORMED("lookup table 1: the table has no selector", FIRST(tables).selector = 4);
    MALFORMED("multiple of its width", FIRST(tables).width = 0);
    MALFORMED("multiple of its width", FIRST(tables).width = 3);
    MALFORMED("multiple of its width", FIRST(tables).columns.count = 0);
    MALFORMED("no constant column 5", LAST(cells).column = 5);
    MALFORMED("must lie in constant columns", LAST(cells) = WITNESS(0, 0));
    MALFORMED("rotated", LAST(cells).row = 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_is_satisfied_over_any_field),
        cmocka_unit_test(gates_hold_where_they_are_on),
        cmocka_unit_test(a_gate_selector_may_have_any_value),
        cmocka_unit_test(selectors_keep_to_the_usable_rows),
        cmocka_unit_test(copies_are_equal),
        cmocka_unit_test(lookups_find_whole_entries),
        cmocka_unit_test(tables_follow_the_provers_rules),
        cmocka_unit_test(public_columns_end_at_their_length),
        cmocka_unit_test(the_row_counts_suit_the_prover),
        cmocka_unit_test(the_fields_agree),
        cmocka_unit_test(gates_are_well_formed),
        cmocka_unit_test(something_has_a_degree),
        cmocka_unit_test(copies_are_well_formed),
        cmocka_unit_test(lookups_are_well_formed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
