// Small rounds of adders, over primes on both sides of every limit that packing has. A search
// through all witnesses of the finished R1CS must find the right result and nothing else.
#include "fields.h"
#include "witness_search.h"

enum { WORDS = 4, OUTPUTS = 2, FEWEST_FIELD_BITS = 9, MOST_FIELD_BITS = 20 };

typedef enum { CHOICE, MAJORITY, XOR, AND } Logic;

// Two rounds of x = logic(x, y, z) + k. XOR and AND read x and y alone.
typedef struct {
    Logic logic;
    uint32_t bits;
    bool is_shared;   // each round's logic also goes into a second sum
    bool is_fed_back; // and into a third, which becomes y
    bool is_exposed;  // the first round's logic is a result
} Rounds;

static Term apply(Trace *trace, Logic logic, Term x, Term y, Term z) {
    switch (logic) {
    case CHOICE:
        return trace_xor(trace, z, trace_and(trace, x, trace_xor(trace, y, z)));
    case MAJORITY:
        return trace_xor(trace, trace_and(trace, x, y),
                         trace_and(trace, z, trace_xor(trace, x, y)));
    case XOR:
        return trace_xor(trace, x, y);
    default:
        return trace_and(trace, x, y);
    }
}

// On constants, this folds to the expected results.
static void run_rounds(Trace *trace, Rounds rounds, const Term *words, Term *outputs) {
    Term x = words[0];
    Term y = words[1];
    Term z = words[2];
    Term k = words[3];
    outputs[1] = NUM_ZERO;
    for (int round = 0; round < 2; round++) {
        Term logic = apply(trace, rounds.logic, x, y, z);
        Term sum = trace_add(trace, logic, k);
        if (rounds.is_shared) {
            k = outputs[1] = trace_bits(trace, trace_add(trace, logic, z), 0, rounds.bits);
        } else if (rounds.is_exposed && round == 0) {
            outputs[1] = logic;
        }
        z = y;
        y = rounds.is_fed_back ? trace_bits(trace, trace_add(trace, logic, x), 0, rounds.bits) : x;
        x = trace_bits(trace, sum, 0, rounds.bits);
    }
    outputs[0] = x;
}

static size_t count_products(const Builder *builder) {
    size_t count = 0;
    for (size_t i = 0; i < builder->equations.count; i++) {
        count += builder->equations.items[i].left != NULL;
    }
    return count;
}

// Returns how many products packing saved. A range check is a product for each bit.
static size_t build_rounds(Rig *rig, Rounds rounds, R1csBuild *build) {
    Term words[WORDS];
    Term outputs[OUTPUTS];
    for (size_t i = 0; i < WORDS; i++) {
        words[i] = rig_input(rig, rounds.bits);
    }
    run_rounds(&rig->trace, rounds, words, outputs);
    for (size_t i = 0; i < OUTPUTS && term_is_node(outputs[i]); i++) {
        rig_output(rig, outputs[i]);
    }
    rig_emit_without_lookups(rig);
    size_t products = count_products(&rig->builder);
    for (size_t i = 0; i < rig->builder.ranges.count; i++) {
        products += rig->builder.ranges.items[i].bits;
    }
    rig_build_system(rig, build);
    return products - count_products(&rig->builder);
}

static void assert_one_answer(Rig *rig, const R1cs *system, Rounds rounds, uint32_t inputs) {
    Term words[WORDS];
    Term outputs[OUTPUTS];
    for (uint32_t i = 0; i < WORDS; i++) {
        words[i] = num_small(inputs >> i * rounds.bits & ((1U << rounds.bits) - 1));
        rig_set(rig, i, words[i]);
    }
    run_rounds(&rig->trace, rounds, words, outputs);
    for (size_t i = 0; i < rig->output_ports.count; i++) {
        rig_expect(rig, i, outputs[i]);
    }
    Outcomes outcomes = search_witnesses(rig, system, NO_CONSTRAINT);
    rig_assert(rig, outcomes.right == 1 && !outcomes.has_wrong, "the only witness is right");
}

// Every input if there are as many tries, and otherwise a sample.
static void assert_packs(void **state, Rounds rounds, uint32_t tries, size_t saved_if_small,
                         size_t saved_if_large) {
    uint64_t seed = 1;
    uint32_t all = 1U << WORDS * rounds.bits;
    size_t saved[2 * (MOST_FIELD_BITS - FEWEST_FIELD_BITS + 1)];
    for (uint32_t i = 0; i < COUNT_OF(saved); i++) {
        const Field *field = field_near(state, FEWEST_FIELD_BITS + i / 2, i % 2);
        Rig *rig = rig_new(field, "rounds of logic %d on %u bits", rounds.logic, rounds.bits);
        R1csBuild build;
        saved[i] = build_rounds(rig, rounds, &build);
        for (uint32_t k = 0; k < tries; k++) {
            assert_one_answer(rig, &build.system, rounds,
                              tries == all ? k : random_below(&seed, all));
        }
        r1cs_build_free(&build);
        rig_free(rig);
    }
    assert_int_equal(saved[0], saved_if_small);
    assert_int_equal(saved[COUNT_OF(saved) - 1], saved_if_large);
}

TEST(choices_of_two_rounds_share_a_product) {
    assert_packs(state, (Rounds){.logic = CHOICE, .bits = 2}, 256, 2, 2);
}

TEST(majorities_cannot_take_their_second_root) {
    assert_packs(state, (Rounds){.logic = MAJORITY, .bits = 2}, 256, 1, 2);
    assert_packs(state, (Rounds){.logic = MAJORITY, .bits = 3}, 8, 0, 3);
}

TEST(a_small_field_has_no_room_to_fuse) {
    assert_packs(state, (Rounds){.logic = CHOICE, .bits = 4}, 1, 0, 4);
}

TEST(functions_of_two_bits_pair_within_and_across_sums) {
    assert_packs(state, (Rounds){.logic = XOR, .bits = 3}, 8, 3, 3);
    assert_packs(state, (Rounds){.logic = AND, .bits = 3}, 8, 3, 3);
}

TEST(a_function_in_two_sums_is_cancelled_from_one) {
    assert_packs(state, (Rounds){.logic = CHOICE, .bits = 2, .is_shared = true}, 4, 2, 2);
}

TEST(a_function_in_three_sums_stays) {
    assert_packs(state, (Rounds){.logic = XOR, .bits = 2, .is_shared = true, .is_fed_back = true},
                 8, 1, 1);
}

TEST(a_function_that_a_result_reads_stays) {
    assert_packs(state, (Rounds){.logic = CHOICE, .bits = 2, .is_exposed = true}, 32, 0, 0);
    assert_packs(state, (Rounds){.logic = XOR, .bits = 2, .is_exposed = true}, 32, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(choices_of_two_rounds_share_a_product),
        cmocka_unit_test(majorities_cannot_take_their_second_root),
        cmocka_unit_test(a_small_field_has_no_room_to_fuse),
        cmocka_unit_test(functions_of_two_bits_pair_within_and_across_sums),
        cmocka_unit_test(a_function_in_two_sums_is_cancelled_from_one),
        cmocka_unit_test(a_function_in_three_sums_stays),
        cmocka_unit_test(a_function_that_a_result_reads_stays),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
