// Dishonest witnesses, over fields of every size.
//
// The searches of test_all_tables.c and test_all_witnesses.c are exhaustive, but need a tiny prime.
// The forger works in any field, but tries only the forgeries that it knows. So the carries between
// a residue's limbs meet only the forger. Of the sorting network only the requirements are dropped,
// not each equation.
#include "catalogue.h"
#include "expression.h"
#include "fields.h"
#include "forger.h"
#include "operations.h"
#include "sabotage.h"

// Some lie beyond the inputs' widths.
static const int64_t INPUTS[][2] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}, {3, 2}, {2, 3},
                                    {3, 1}, {2, 1}, {7, 2}, {5, 5}, {6, 1}, {8, 1},
                                    {3, 8}, {4, 2}, {1, 4}, {1, 6}, {6, 0}, {0, 2}};

static bool forge_gadget(Rig *rig, const Gadget *gadget) {
    enum { MOST_WIRES_FOR_PAIRS = 24 };
    size_t successes = 0;
    for (size_t i = 0; !successes && i < COUNT_OF(INPUTS); i++) {
        gadget_set(rig, gadget, INPUTS[i][0], INPUTS[i][1]);
        successes = forge_wires(rig) + forge_advice(rig) +
                    (rig->steps.wire_count <= MOST_WIRES_FOR_PAIRS ? forge_pairs(rig) : 0);
    }
    return successes > 0;
}

TEST(no_gadget_can_be_forged) {
    const FieldName fields[] = {F_257, F_PALLAS};
    for (size_t f = 0; f < COUNT_OF(fields); f++) {
        for (size_t i = 0; gadget_at(i); i++) {
            Rig *rig = gadget_rig(shared_field(state, fields[f]), gadget_at(i));
            rig_build(rig);
            rig_assert(rig, !forge_gadget(rig, gadget_at(i)), "no forgery passes");
            rig_free(rig);
        }
    }
}

TEST(the_forger_notices_a_missing_constraint) {
    const struct {
        const char *gadget;
        Drop drop;
    } cases[] = {{"input ranges", DROP_RANGE},
                 {"input ranges", DROP_EQUATION},
                 {"split", DROP_RANGE},
                 {"split", DROP_EQUATION},
                 {"zero test", DROP_EQUATION},
                 {"inverse", DROP_REQUIREMENT},
                 {"AND", DROP_AND},
                 {"select", DROP_EQUATION},
                 {"twin selects", DROP_EQUATION},
                 {"quotient", DROP_REQUIREMENT},
                 {"remainder", DROP_EQUATION},
                 {"bits of an element", DROP_REQUIREMENT},
                 {"requirement", DROP_EQUATION},
                 {"required slice", DROP_EQUATION},
                 {"guarded requirement", DROP_EQUATION},
                 {"certain failure", DROP_REQUIREMENT},
                 {"memory", DROP_REQUIREMENT},
                 {"ratio", DROP_REQUIREMENT},
                 {"bound", DROP_REQUIREMENT},
                 {"table", DROP_TABLE_CHECK}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_each_is_missed(shared_field(state, F_PALLAS), cases[i].gadget, cases[i].drop,
                              forge_gadget);
    }
}

static void assert_unforgeable(Rig *rig) {
    rig_assert_honest(rig);
    rig_assert(rig, forge_wires(rig) == 0, "no forged wire passes");
    rig_assert(rig, forge_advice(rig) == 0, "no forged advice passes");
}

// The wider of these need limbs, with a carry for each.
TEST(no_operation_can_be_forged) {
    const struct {
        FieldName field;
        uint32_t bits;
    } plans[] = {{F_PALLAS, 8}, {F_PALLAS, 64}, {F_PALLAS, 256}, {F_31_BIT, 32}, {F_257, 8}};
    uint64_t seed = 0;
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
            uint32_t bits = plans[i].bits;
            Rig *rig = operation_rig(shared_field(state, plans[i].field), operation, bits);
            rig_build(rig);
            Num a = random_word(&rig->numbers, &seed, bits);
            const Num others[] = {NUM_ZERO, num_small(3), random_word(&rig->numbers, &seed, bits)};
            for (size_t k = 0; k < COUNT_OF(others); k++) {
                operation_set(rig, operation, a, others[k], bits);
                assert_unforgeable(rig);
            }
            rig_free(rig);
        }
    }
}

TEST(no_random_graph_can_be_forged) {
    enum { GRAPHS = 200 };
    const FieldName fields[] = {F_PALLAS, F_64_BIT, F_31_BIT, F_257};
    const uint32_t widths[] = {32, 32, 20, 6};
    for (uint32_t seed = 0; seed < GRAPHS; seed++) {
        size_t which = seed % COUNT_OF(fields);
        Expression expression =
            expression_new(shared_field(state, fields[which]), seed, widths[which], 2 + seed % 11);
        expression.rig->trace.has_lookups = seed % 3 != 0;
        rig_build(expression.rig);
        for (size_t sample = 0; sample < 2; sample++) {
            expression_set(&expression, sample);
            assert_unforgeable(expression.rig);
        }
        expression_free(&expression);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_gadget_can_be_forged),
        cmocka_unit_test(the_forger_notices_a_missing_constraint),
        cmocka_unit_test(no_operation_can_be_forged),
        cmocka_unit_test(no_random_graph_can_be_forged),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
