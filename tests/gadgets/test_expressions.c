// Random graphs: simplification and lowering keep every value, and every claimed bound is true.
#include "expression.h"
#include "fields.h"
#include "trace/evaluate.h"

static void assert_claims(const Expression *expression, size_t sample) {
    Rig *rig = expression->rig;
    Advisor advisor = {.numbers = &rig->numbers};
    NumList values = {0};
    expression_set(expression, sample);
    assert_true(trace_evaluate(&rig->trace, rig->inputs.items, &advisor, &values));
    for (size_t i = 0; i < expression->terms.count; i++) {
        const Sampled *sampled = &expression->terms.items[i];
        rig_assert(rig, num_equal(term_value(&values, sampled->term), sampled->values[sample]),
                   "a simplified term keeps its value");
    }
    for (size_t i = 0; i < values.count; i++) {
        Node node = rig->trace.nodes.items[i];
        Num value = values.items[i];
        rig_assert(rig,
                   num_compare(node.range.low, value) <= 0 &&
                       num_compare(value, node.range.high) <= 0,
                   "a node lies within its range");
        rig_assert(rig, num_trailing_zeros(value) >= node.zeros, "a node has its low zeros");
    }
    VEC_FREE(&values);
    advisor_free(&advisor);
}

static void try_expressions(const Field *field, uint32_t bits, uint32_t count) {
    for (uint32_t seed = 0; seed < count; seed++) {
        Expression expression = expression_new(field, seed << 16 | bits, bits, 2 + seed % 25);
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            assert_claims(&expression, sample);
        }
        expression.rig->trace.has_lookups = seed % 3 != 0;
        rig_build(expression.rig);
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            expression_set(&expression, sample);
            rig_assert_honest(expression.rig);
        }
        expression_free(&expression);
    }
}

TEST(values_that_fit_the_field) {
    try_expressions(shared_field(state, F_PALLAS), 2, 600);
    try_expressions(shared_field(state, F_PALLAS), 5, 600);
    try_expressions(shared_field(state, F_PALLAS), 32, 300);
    try_expressions(shared_field(state, F_64_BIT), 8, 600);
}

TEST(values_that_need_limbs) {
    try_expressions(shared_field(state, F_17), 3, 300);
    try_expressions(shared_field(state, F_31), 5, 200);
    try_expressions(shared_field(state, F_257), 8, 300);
    try_expressions(shared_field(state, F_31_BIT), 30, 300);
    try_expressions(shared_field(state, F_64_BIT), 64, 300);
    try_expressions(shared_field(state, F_PALLAS), 254, 200);
}

// Most terms are then bits, whose logic and requirements have the most rewritings.
TEST(logic_on_single_bits) {
    try_expressions(shared_field(state, F_PALLAS), 1, 6000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_that_fit_the_field),
        cmocka_unit_test(values_that_need_limbs),
        cmocka_unit_test(logic_on_single_bits),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
