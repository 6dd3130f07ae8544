// Which cells of a table the prover may choose, and which belong to the circuit.
#include "backend/plonk/cells.h"
#include "expression.h"
#include "fields.h"
#include "operations.h"
#include "table_copy.h"

static bool is_inverse_of_zero(Rig *rig, Wire wire) {
    bool is_inverse = false;
    for (size_t i = 0; i < rig->steps.count; i++) {
        const Step *step = &rig->steps.items[i];
        is_inverse = is_inverse || (step->kind == STEP_INVERT && step->wire == wire);
    }
    return is_inverse && num_is(rig_wire(rig, wire), 0);
}

static void assert_bound(TableCopy *copy, Cell cell) {
    Num honest = table_copy_get(copy, cell);
    table_copy_set(copy, cell, num_add(&copy->rig->numbers, honest, NUM_ONE));
    rig_assert(copy->rig, !rig_accepts_table(copy->rig, &copy->table), "a changed cell fails");
    table_copy_set(copy, cell, honest);
}

// A public column is bound over its whole height, by its values and then by its length.
static void assert_cells_bound(Rig *rig) {
    rig_assert_honest(rig);
    TableCopy *copy = table_copy_new(rig);
    assert_true(rig_accepts_table(rig, &copy->table));
    for (uint32_t kind = COLUMN_WITNESS; kind <= COLUMN_PUBLIC; kind++) {
        for (uint32_t i = 0; i < copy->table.columns[kind]; i++) {
            const WireColumn *column = &rig->layout.wire_columns[kind].items[i];
            for (uint32_t row = 0; row < copy->table.padded_rows; row++) {
                uint32_t wire_plus_one = row < column->count ? column->items[row].wire_plus_one : 0;
                if (kind == COLUMN_PUBLIC ||
                    (wire_plus_one && !is_inverse_of_zero(rig, wire_plus_one - 1))) {
                    assert_bound(copy, plonk_cell(kind, i, (int32_t)row));
                }
            }
        }
    }
    table_copy_free(copy);
}

TEST(changing_any_used_cell_fails_the_check) {
    for (uint64_t i = 0; i < 2 * (uint64_t)OPERATION_COUNT; i++) {
        Operation operation = (Operation)(i / 2);
        uint32_t bits = i % 2 ? 33 : 13;
        Rig *rig = operation_rig(shared_field(state, i % 2 ? F_31_BIT : F_PALLAS), operation, bits);
        uint64_t seed = i;
        rig_build(rig);
        operation_set(rig, operation, random_word(&rig->numbers, &seed, bits), num_small(5), bits);
        assert_cells_bound(rig);
        rig_free(rig);
    }
}

#define ASSERT_SAME_ITEMS(first, second)                                                           \
    do {                                                                                           \
        assert_int_equal((first).count, (second).count);                                           \
        assert_memory_equal((first).items, (second).items, (first).count * sizeof *(first).items); \
    } while (0)

static void assert_same_circuit(const Circuit *first, const Circuit *second) {
    ASSERT_SAME_ITEMS(first->coefficients, second->coefficients);
    ASSERT_SAME_ITEMS(first->cells, second->cells);
    ASSERT_SAME_ITEMS(first->nodes, second->nodes);
    ASSERT_SAME_ITEMS(first->expressions, second->expressions);
    ASSERT_SAME_ITEMS(first->gates, second->gates);
    ASSERT_SAME_ITEMS(first->lookups, second->lookups);
    ASSERT_SAME_ITEMS(first->lookup_gates, second->lookup_gates);
    ASSERT_SAME_ITEMS(first->tables, second->tables);
    ASSERT_SAME_ITEMS(first->copies, second->copies);
    ASSERT_SAME_ITEMS(first->public_sizes, second->public_sizes);
}

// Both are alive at once, so large numbers have other addresses in each.
TEST(other_inputs_give_the_same_circuit_and_fixed_columns) {
    enum { GRAPHS = 40, STEPS = 30 };
    for (uint32_t seed = 0; seed < GRAPHS; seed++) {
        Expression runs[2];
        TableCopy *tables[2];
        for (size_t i = 0; i < 2; i++) {
            runs[i] = expression_new(shared_field(state, F_PALLAS), seed, 8 + 7 * seed, STEPS);
            expression_set(&runs[i], i);
            rig_build(runs[i].rig);
            rig_assert_honest(runs[i].rig);
            tables[i] = table_copy_new(runs[i].rig);
        }
        assert_same_circuit(&runs[0].rig->layout.circuit, &runs[1].rig->layout.circuit);
        ASSERT_SAME_ITEMS(tables[0]->cells[COLUMN_CONSTANT], tables[1]->cells[COLUMN_CONSTANT]);
        ASSERT_SAME_ITEMS(tables[0]->cells[COLUMN_SELECTOR], tables[1]->cells[COLUMN_SELECTOR]);
        for (size_t i = 0; i < 2; i++) {
            table_copy_free(tables[i]);
            expression_free(&runs[i]);
        }
    }
}

TEST(private_inputs_stay_out_of_the_public_columns) {
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "a private factor");
    Term known = rig_input(rig, 32);
    rig->has_private_inputs = true;
    rig_output(rig, word_wrap(&rig->trace, trace_mul(&rig->trace, known, rig_input(rig, 32)), 8));
    rig_build(rig);
    TableCopy *tables[2];
    for (int64_t i = 0; i < 2; i++) {
        rig_set(rig, 0, num_small(3));
        rig_set(rig, 1, num_small(7 + 256 * i));
        rig_expect(rig, 0, num_small(21));
        rig_assert_honest(rig);
        tables[i] = table_copy_new(rig);
    }
    ASSERT_SAME_ITEMS(tables[0]->cells[COLUMN_PUBLIC], tables[1]->cells[COLUMN_PUBLIC]);
    table_copy_free(tables[0]);
    table_copy_free(tables[1]);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changing_any_used_cell_fails_the_check),
        cmocka_unit_test(other_inputs_give_the_same_circuit_and_fixed_columns),
        cmocka_unit_test(private_inputs_stay_out_of_the_public_columns),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
