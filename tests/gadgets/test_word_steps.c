// An R1CS's constraints are by the bit, but its witness steps are on words.
#include "fields.h"
#include "witness_search.h"

enum { WORDS = 3 };

static const uint64_t MASK = 0x9e3779b97f4a7c15U;

static uint64_t rotate(uint64_t x, uint32_t distance, uint32_t bits) {
    return (x >> distance | x << (bits - distance)) & UINT64_MAX >> (64 - bits);
}

static Term rotate_term(Trace *trace, Term x, uint32_t distance, uint32_t bits) {
    return trace_concat(trace, trace_bits(trace, x, distance, bits - distance), bits - distance,
                        trace_bits(trace, x, 0, distance));
}

// Two functions of three words: the XOR of three rotations of x, and of that, y, z and a constant.
static Rig *build(void **state, uint32_t bits) {
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "words of %u bits", bits);
    Trace *trace = &rig->trace;
    trace->has_lookups = false;
    Term x = rig_input(rig, bits);
    Term y = rig_input(rig, bits);
    Term z = rig_input(rig, bits);
    Term sum = trace_xor(trace, rotate_term(trace, x, 2, bits), rotate_term(trace, x, 5, bits));
    sum = trace_xor(trace, sum, rotate_term(trace, x, 7, bits));
    y = trace_xor(trace, y, num_from_u64(&rig->numbers, MASK >> (64 - bits)));
    rig_output(rig, trace_xor(trace, trace_xor(trace, sum, y), z));
    rig_emit_without_lookups(rig);
    return rig;
}

static size_t count_steps(const Rig *rig, StepKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < rig->steps.count; i++) {
        count += rig->steps.items[i].kind == kind;
    }
    return count;
}

TEST(a_function_of_words_is_one_step) {
    for (uint32_t bits = 8; bits <= 64; bits *= 2) {
        Rig *rig = build(state, bits);
        assert_int_equal(count_steps(rig, STEP_BITWISE), 2);
        assert_int_equal(count_steps(rig, STEP_BIT), 2 * bits);
        rig_free(rig);
    }
}

// Counts down to the bit that it flips.
static void flip_bit(void *tamperer, const Step *step, Wire wire, Values *values) {
    uint32_t *countdown = tamperer;
    if (step->kind == STEP_BIT && (*countdown)-- == 0) {
        Limb bit[FIELD_MAX_LIMBS];
        values_get(values, wire, bit);
        bit[0] ^= 1;
        values_set(values, wire, bit);
    }
}

TEST(later_words_go_on_from_a_lie_about_any_bit) {
    uint64_t seed = 1;
    for (uint32_t bits = 8; bits <= 64; bits *= 2) {
        Rig *rig = build(state, bits);
        for (uint32_t lie = 0; lie < 2 * bits; lie++) {
            uint64_t words[WORDS];
            for (size_t i = 0; i < WORDS; i++) {
                words[i] = random_next(&seed) >> (64 - bits);
                rig_set(rig, i, num_from_u64(&rig->numbers, words[i]));
            }
            uint64_t result = rotate(words[0], 2, bits) ^ rotate(words[0], 5, bits) ^
                              rotate(words[0], 7, bits) ^ words[1] ^ words[2] ^ MASK >> (64 - bits);
            rig_expect(rig, 0, num_from_u64(&rig->numbers, result ^ (uint64_t)1 << lie % bits));
            uint32_t countdown = lie;
            rig_assign(rig, (WitnessJob){.tamper = flip_bit, .tamperer = &countdown});
            rig_assert(rig, rig_has_expected_results(rig), "the lie flips one bit of the result");
        }
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_of_words_is_one_step),
        cmocka_unit_test(later_words_go_on_from_a_lie_about_any_bit),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
