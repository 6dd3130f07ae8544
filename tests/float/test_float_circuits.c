// The circuits of float and double, against this machine's floating-point unit.
#include "cases.h"
#include "gadgets/fields.h"
#include "gadgets/forger.h"
#include "samples.h"
#include "trace/passes/pass.h"

static FloatFormat format_at(size_t index) {
    return index % 2 ? FLOAT_BINARY64 : FLOAT_BINARY32;
}

// The cases of both formats, in turns.
static bool native_case_at(size_t index, Case *test) {
    return case_at(index / 2, format_at(index), format_at(index + 1), test);
}

// An addend is often close to the product, so that the sum cancels.
static void sample_operands(uint64_t *seed, const Case *test, uint64_t *operands) {
    uint32_t width = test->bits[0];
    operands[0] = sample(seed, width);
    operands[1] = sample_near(seed, width, operands[0]);
    if (test->count == 3) {
        Case product = {test->operation, 2, {width, width}};
        product.operation.kind = FLOAT_MULTIPLY;
        operands[1] = sample(seed, width);
        operands[2] = sample_near(seed, width, case_expect(&product, operands));
    } else if (test->count == 2 && test->bits[1] != width) {
        int64_t middle = (int64_t)1 << (test->bits[1] - 1);
        int64_t step = (int64_t)random_below(seed, (uint32_t)(2 * middle)) - middle;
        operands[1] = (uint64_t)(middle + step / (1 << random_below(seed, 6)));
    } else if (test->operation.kind == FLOAT_CONVERT && width == 64) {
        operands[0] = sample_near(seed, width, double_bits(as_float(sample(seed, 32))));
    }
}

static void try_trace(void **state, const Case *test, uint32_t fixed, uint64_t *seed, int rounds) {
    uint64_t operands[MOST_OPERANDS] = {0};
    sample_operands(seed, test, operands);
    uint64_t value = fixed < test->count ? operands[fixed] : 0;
    Rig *rig = case_rig(shared_field(state, F_PALLAS), test, fixed, value);
    assert_true(expand_floats(&rig->trace));
    uint32_t *uses = trace_count_uses(&rig->trace);
    for (int i = 0; i < rounds; i++) {
        sample_operands(seed, test, operands);
        if (fixed < test->count) {
            operands[fixed] = value;
        }
        case_set(rig, test, operands);
        assert_honest_trace(rig, uses);
    }
    free(uses);
    rig_free(rig);
}

TEST(lowered_operations_match_the_hardware) {
    uint64_t seed = 1;
    Case test;
    for (size_t i = 0; native_case_at(i, &test); i++) {
        try_trace(state, &test, NONE_FIXED, &seed, test.count > 1 ? 6000 : 1500);
    }
}

TEST(so_do_those_with_a_constant) {
    uint64_t seed = 2;
    Case test;
    for (size_t i = 0; native_case_at(i, &test); i++) {
        for (uint32_t round = 0; test.count > 1 && round < 100; round++) {
            try_trace(state, &test, round % test.count, &seed, 20);
        }
    }
}

// The smaller fields need limbs.
TEST(circuits_are_right_in_every_field_and_resist_the_forger) {
    const FieldName fields[] = {F_PALLAS, F_PALLAS, F_64_BIT, F_31_BIT, F_257};
    uint64_t seed = 3;
    Case test;
    for (size_t f = 0; f < COUNT_OF(fields); f++) {
        for (size_t i = 0; native_case_at(i, &test); i++) {
            Rig *rig = case_rig(shared_field(state, fields[f]), &test, NONE_FIXED, 0);
            rig->trace.has_lookups = f % 2 == 0;
            rig_build(rig);
            for (int round = 0; round < 12; round++) {
                uint64_t operands[MOST_OPERANDS] = {0};
                sample_operands(&seed, &test, operands);
                case_set(rig, &test, operands);
                rig_assert_honest(rig);
            }
            rig_assert(rig, f || forge_wires(rig) == 0, "no forged wire passes");
            rig_free(rig);
        }
    }
}

// A random program. Each step is kept as a term, and as its value on the present inputs.
enum { INPUTS = 3, STEPS = 14 };

typedef struct {
    Trace *trace;
    uint64_t seed;
    FloatFormat format;
    Term terms[INPUTS + STEPS];
    uint64_t values[INPUTS + STEPS];
} Program;

static void add_step(Program *program, size_t step) {
    enum { CONSTANT, SELECT, NEGATE, ABSOLUTE, COPY_SIGN, OWN_KINDS };
    enum { ARITHMETIC_CASES = 6, FIRST_WHOLE = 9, COMPARISON = 16 };
    Trace *trace = program->trace;
    uint32_t sign_place = float_width(program->format) - 1;
    uint64_t sign_bit = float_sign_bit(program->format);
    Term terms[MOST_OPERANDS];
    uint64_t values[MOST_OPERANDS];
    for (size_t i = 0; i < MOST_OPERANDS; i++) {
        size_t source = i ? random_below(&program->seed, (uint32_t)step) : step - 1;
        terms[i] = program->terms[source];
        values[i] = program->values[source];
    }
    uint32_t kind = random_below(&program->seed, OWN_KINDS + ARITHMETIC_CASES + 1);
    Term *term = &program->terms[step];
    uint64_t *value = &program->values[step];
    Case test;
    if (kind == CONSTANT) {
        *value = sample(&program->seed, sign_place + 1);
        *term = num_from_u64(trace->numbers, *value);
    } else if (kind == SELECT) {
        uint32_t predicate = random_below(&program->seed, 16);
        assert_true(case_at(COMPARISON, program->format, program->format, &test));
        Term holds = trace_bits(trace, case_record(trace, &test, terms + 1), predicate, 1);
        *term = trace_select(trace, holds, terms[0], terms[1]);
        *value = values[!(case_expect(&test, values + 1) >> predicate & 1)];
    } else if (kind < OWN_KINDS) {
        Term signs[] = {trace_not(trace, trace_bits(trace, terms[0], sign_place, 1)), NUM_ZERO,
                        trace_bits(trace, terms[1], sign_place, 1)};
        const uint64_t words[] = {~values[0], 0, values[1]};
        *term = trace_or(trace, trace_bits(trace, terms[0], 0, sign_place),
                         trace_shift_left(trace, signs[kind - NEGATE], sign_place));
        *value = values[0] % sign_bit | (words[kind - NEGATE] & sign_bit);
    } else {
        size_t index = kind - OWN_KINDS < ARITHMETIC_CASES ? kind - OWN_KINDS : FIRST_WHOLE;
        assert_true(case_at(index, program->format, program->format, &test));
        *term = case_record(trace, &test, terms);
        *value = case_expect(&test, values);
    }
}

// The same seed gives the same steps, whatever the inputs.
static void run_program(Program *program, uint64_t seed) {
    program->seed = seed;
    for (size_t step = INPUTS; step < INPUTS + STEPS; step++) {
        add_step(program, step);
    }
}

TEST(parts_pass_through_random_programs) {
    uint64_t seed = 4;
    for (uint32_t number = 0; number < 300; number++) {
        const Field *field = shared_field(state, F_PALLAS);
        Rig *rig = rig_new(field, "float program %u", number);
        Rig *scratch = rig_new(field, "its constant runs");
        Program program = {.trace = &rig->trace, .format = format_at(number)};
        Program constants = {.trace = &scratch->trace, .format = program.format};
        uint32_t width = float_width(program.format);
        for (size_t i = 0; i < INPUTS; i++) {
            program.terms[i] = rig_input(rig, width);
        }
        run_program(&program, number);
        for (size_t step = INPUTS; step < INPUTS + STEPS; step++) {
            rig_output(rig, trace_concat(&rig->trace, program.terms[step], width, NUM_ONE));
        }
        assert_true(expand_floats(&rig->trace));
        uint32_t *uses = trace_count_uses(&rig->trace);
        for (int round = 0; round < 16; round++) {
            for (size_t i = 0; i < INPUTS; i++) {
                constants.values[i] = sample(&seed, width);
                rig_set(rig, i, num_from_u64(&rig->numbers, constants.values[i]));
            }
            run_program(&constants, number);
            for (size_t step = 0; step < STEPS; step++) {
                Num value = num_from_u64(&rig->numbers, constants.values[INPUTS + step]);
                rig_expect(rig, step, trace_concat(&rig->trace, value, width, NUM_ONE));
            }
            assert_honest_trace(rig, uses);
        }
        free(uses);
        rig_free(scratch);
        rig_free(rig);
    }
}

// Nothing else that these operations cut into bits has the width of a float or of its magnitude.
TEST(a_chain_unpacks_only_its_inputs) {
    FloatFormat format = FLOAT_BINARY32;
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "a chain");
    Trace *trace = &rig->trace;
    Term a = rig_input(rig, 32);
    Term b = rig_input(rig, 32);
    Term sum = trace_float(trace, (FloatOperation){FLOAT_ADD, 0, format, format}, a, b);
    Term is_less = trace_float(trace, (FloatOperation){FLOAT_COMPARE, FLOAT_LESS, format, format},
                               sum, NUM_ZERO);
    Term chosen = trace_select(trace, is_less, a, sum);
    Term negated = trace_concat(trace, trace_bits(trace, chosen, 0, 31), 31,
                                trace_not(trace, trace_bits(trace, chosen, 31, 1)));
    rig_output(rig,
               trace_float(trace, (FloatOperation){FLOAT_MULTIPLY, 0, format, format}, negated, b));
    assert_true(expand_floats(trace));
    uint32_t *uses = trace_count_uses(trace);
    size_t slices = 0;
    for (size_t i = 0; i < trace->nodes.count; i++) {
        Node node = trace->nodes.items[i];
        uint32_t width = uses[i] && node.op == OP_BITS ? trace_width(trace, node.a) : 0;
        if (width == 31 || width == 32) {
            assert_true(trace_is(trace, node.a, OP_INPUT));
            slices++;
        }
    }
    assert_int_not_equal(slices, 0);
    free(uses);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lowered_operations_match_the_hardware),
        cmocka_unit_test(so_do_those_with_a_constant),
        cmocka_unit_test(circuits_are_right_in_every_field_and_resist_the_forger),
        cmocka_unit_test(parts_pass_through_random_programs),
        cmocka_unit_test(a_chain_unpacks_only_its_inputs),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
