// In tiny formats: every input, with every guess that a prover could make.
#include "cases.h"
#include "gadgets/fields.h"
#include "gadgets/witness_search.h"
#include "trace/evaluate.h"
#include "trace/passes/pass.h"

#define FIVE_BITS ((FloatFormat){3, 2})
#define SIX_BITS ((FloatFormat){3, 3})
#define WIDE_RANGE ((FloatFormat){5, 2})
#define EIGHT_BITS ((FloatFormat){4, 4})

enum { NARROW_CAPACITY = 11 };

typedef struct {
    bool is_made;
    Num value;
} Demand;

// Tries each value of each guess, in the trace's order, until a requirement fails.
typedef struct {
    Rig *rig;
    uint32_t *uses;
    Demand *required; // by node
    NumList values;
    Evaluator evaluator;
    uint32_t right;
    uint32_t wrong;
} Search;

static void explore(Search *search, size_t from) {
    const Trace *trace = &search->rig->trace;
    for (size_t i = from; i < trace->nodes.count; i++) {
        const Node *node = &trace->nodes.items[i];
        Num *value = &search->values.items[i];
        Demand required = search->required[i];
        if (!search->uses[i] || node->op == OP_ADVICE || node->op == OP_LIST) {
            continue;
        }
        if (node->op == OP_PICK) {
            for (int64_t guess = 0; guess <= num_small_value(node->range.high); guess++) {
                *value = num_small(guess);
                if (!required.is_made || num_equal(*value, required.value)) {
                    explore(search, i + 1);
                }
            }
            return;
        }
        *value = evaluate_node(&search->evaluator, *node);
        if (required.is_made && !num_equal(*value, required.value)) {
            return;
        }
    }
    bool is_right = values_are_expected(search->rig, &search->values) &&
                    values_are_bounded(trace, search->uses, &search->values);
    search->right += is_right;
    search->wrong += !is_right;
}

static void search_begin(Search *search, Rig *rig, size_t ignored) {
    const Trace *trace = &rig->trace;
    *search = (Search){.rig = rig, .uses = trace_count_uses(trace)};
    search->required = test_calloc(trace->nodes.count + 1, sizeof *search->required);
    assert_true(search->uses && VEC_RESIZE(&search->values, trace->nodes.count));
    for (size_t i = 0; i < trace->requirements.count; i++) {
        const Requirement *requirement = &trace->requirements.items[i];
        assert_true(term_is_node(requirement->term));
        search->required[term_index(requirement->term)] =
            (Demand){i != ignored, requirement->value};
    }
    search->evaluator =
        (Evaluator){.trace = trace, .inputs = rig->inputs.items, .values = &search->values};
}

static void search_end(Search *search) {
    free(search->uses);
    test_free(search->required);
    VEC_FREE(&search->values);
}

static bool has_one_answer(Search *search) {
    search->right = search->wrong = 0;
    explore(search, 0);
    return search->right == 1 && !search->wrong;
}

static uint64_t input_count(const Case *test, uint32_t fixed) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < test->count; i++) {
        bits += i == fixed ? 0 : test->bits[i];
    }
    return (uint64_t)1 << bits;
}

static void set_input(Rig *rig, const Case *test, uint32_t fixed, uint64_t value, uint64_t input) {
    uint64_t operands[MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < test->count; i++) {
        operands[i] = i == fixed ? value : input % ((uint64_t)1 << test->bits[i]);
        input >>= i == fixed ? 0 : test->bits[i];
    }
    case_set(rig, test, operands);
}

// The step through the inputs that visits at most so many. FLOAT_ROUNDS multiplies that.
static uint64_t stride(uint64_t inputs, uint64_t most) {
    const char *rounds = getenv("FLOAT_ROUNDS");
    uint64_t factor = rounds ? strtoull(rounds, NULL, 10) : 1;
    return (inputs - 1) / most / (factor > 1 ? factor : 1) | 1;
}

static Rig *expanded_rig(const Field *field, const Case *test, uint32_t fixed, uint64_t value) {
    Rig *rig = case_rig(field, test, fixed, value);
    rig->trace.has_lookups = false;
    assert_true(expand_floats(&rig->trace));
    return rig;
}

typedef enum { HONESTLY, WITH_ALL_GUESSES } Manner;

static void try_inputs(const Field *field, const Case *test, uint32_t fixed, uint64_t value,
                       Manner manner, uint64_t most) {
    Rig *rig = expanded_rig(field, test, fixed, value);
    Search search;
    search_begin(&search, rig, NO_CONSTRAINT);
    uint64_t inputs = input_count(test, fixed);
    for (uint64_t step = stride(inputs, most), i = value % step; i < inputs; i += step) {
        set_input(rig, test, fixed, value, i);
        assert_honest_trace(rig, search.uses);
        rig_assert(rig, manner == HONESTLY || has_one_answer(&search), "just one guess passes");
    }
    search_end(&search);
    rig_free(rig);
}

// Only the fused sum, with its 32,768 inputs and 2^18 guesses, takes a sample.
TEST(each_input_of_five_bits_admits_one_guess) {
    Case test;
    for (size_t i = 0; case_at(i, FIVE_BITS, EIGHT_BITS, &test); i++) {
        try_inputs(shared_field(state, F_PALLAS), &test, NONE_FIXED, 0, WITH_ALL_GUESSES,
                   test.count == 3 ? 32 : 1024);
    }
}

TEST(each_input_of_eight_bits_admits_one_guess_in_a_unary_operation) {
    Case test;
    for (size_t i = 0; case_at(i, EIGHT_BITS, FIVE_BITS, &test); i++) {
        if (test.count == 1) {
            try_inputs(shared_field(state, F_PALLAS), &test, NONE_FIXED, 0, WITH_ALL_GUESSES, 256);
        }
    }
}

// The field is too small for these products, so the shifts go by blocks.
TEST(each_input_admits_one_guess_in_a_narrow_field) {
    Case test;
    for (size_t i = 0; case_at(i, FIVE_BITS, EIGHT_BITS, &test); i++) {
        uint32_t capacity = test.count == 3 ? 18 : NARROW_CAPACITY;
        try_inputs(field_near(state, capacity, true), &test, NONE_FIXED, 0, WITH_ALL_GUESSES,
                   test.count == 3 ? 16 : 1024);
    }
}

TEST(other_formats_give_the_right_results) {
    const FloatFormat formats[] = {FIVE_BITS, SIX_BITS, WIDE_RANGE, EIGHT_BITS};
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        Case test;
        FloatFormat other = formats[(f + 1) % COUNT_OF(formats)];
        for (size_t i = 0; case_at(i, formats[f], other, &test); i++) {
            try_inputs(shared_field(state, F_PALLAS), &test, NONE_FIXED, 0, HONESTLY,
                       f ? 1 << 12 : 1 << 15);
        }
    }
}

// A constant changes the sizes of the guesses, and which checks there are.
static void try_constants(void **state, FloatFormat format, Manner manner, uint64_t most) {
    Case test;
    for (size_t i = 0; case_at(i, format, WIDE_RANGE, &test); i++) {
        for (uint32_t fixed = 0; fixed < test.count; fixed++) {
            for (uint64_t value = 0; !(value >> test.bits[fixed]); value++) {
                try_inputs(shared_field(state, F_PALLAS), &test, fixed, value,
                           test.count == 3 ? HONESTLY : manner, most);
            }
        }
    }
}

TEST(every_constant_operand_is_handled) {
    try_constants(state, FIVE_BITS, WITH_ALL_GUESSES, 32);
    try_constants(state, EIGHT_BITS, HONESTLY, 16);
}

static bool is_missed(Rig *rig, const Case *test, size_t ignored) {
    enum { SCATTER = 389 };
    Search search;
    search_begin(&search, rig, ignored);
    bool is_noticed = false;
    uint64_t inputs = input_count(test, NONE_FIXED);
    for (uint64_t i = 0; !is_noticed && i < inputs; i++) {
        set_input(rig, test, NONE_FIXED, 0, i * SCATTER % inputs);
        is_noticed = !has_one_answer(&search);
    }
    search_end(&search);
    return is_noticed;
}

static size_t drop_each_requirement(const Field *field, const Case *test) {
    Rig *rig = expanded_rig(field, test, NONE_FIXED, 0);
    size_t count = rig->trace.requirements.count;
    for (size_t i = 0; i < count; i++) {
        rig_assert(rig, is_missed(rig, test, i), "another guess passes");
    }
    rig_free(rig);
    return count;
}

TEST(the_search_notices_each_missing_requirement) {
    const Field *narrow = field_near(state, NARROW_CAPACITY, true);
    size_t dropped = 0;
    Case test;
    for (size_t i = 0; case_at(i, FIVE_BITS, EIGHT_BITS, &test); i++) {
        size_t count =
            test.count < 3 ? drop_each_requirement(shared_field(state, F_PALLAS), &test) : 0;
        if (test.operation.kind == FLOAT_ADD) {
            assert_true(drop_each_requirement(narrow, &test) > count);
        }
        dropped += count;
    }
    assert_in_range(dropped, 25, 50);
}

// This search knows only the finished constraints, and tries every value of every wire. Two
// operations would take it too many guesses.
TEST(an_r1cs_has_one_outcome) {
    Case test;
    for (size_t i = 0; case_at(i, FIVE_BITS, SIX_BITS, &test); i++) {
        if (test.count == 3 || test.operation.kind == FLOAT_FROM_INTEGER) {
            continue;
        }
        Rig *rig = case_rig(field_near(state, MOST_NEAR_BITS, true), &test, NONE_FIXED, 0);
        R1csBuild build;
        rig_emit_without_lookups(rig);
        rig_build_system(rig, &build);
        uint64_t inputs = input_count(&test, NONE_FIXED);
        for (uint64_t input = 0; input < inputs; input += stride(inputs, 8)) {
            set_input(rig, &test, NONE_FIXED, 0, input);
            assert_one_outcome(rig, &build.system);
        }
        r1cs_build_free(&build);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_input_of_five_bits_admits_one_guess),
        cmocka_unit_test(each_input_of_eight_bits_admits_one_guess_in_a_unary_operation),
        cmocka_unit_test(each_input_admits_one_guess_in_a_narrow_field),
        cmocka_unit_test(other_formats_give_the_right_results),
        cmocka_unit_test(every_constant_operand_is_handled),
        cmocka_unit_test(the_search_notices_each_missing_requirement),
        cmocka_unit_test(an_r1cs_has_one_outcome),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
