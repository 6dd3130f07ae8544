// Each integer operation, from the trace to the checked table, against GMP.
#include "fields.h"
#include "operations.h"

static void try_every_pair(const Field *field, Operation operation, uint32_t bits) {
    Rig *rig = operation_rig(field, operation, bits);
    rig_build(rig);
    for (int64_t pair = 0; pair < 1 << 2 * bits; pair++) {
        operation_set(rig, operation, num_small(pair >> bits), num_small(pair % (1 << bits)), bits);
        rig_assert_honest(rig);
    }
    rig_free(rig);
}

TEST(small_widths_on_every_input) {
    const struct {
        FieldName field;
        uint32_t widest;
    } plans[] = {{F_17, 4}, {F_31, 3}, {F_257, 4}, {F_PALLAS, 5}};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
            for (uint32_t bits = 1; bits <= plans[i].widest; bits++) {
                try_every_pair(shared_field(state, plans[i].field), operation, bits);
            }
        }
    }
}

static void try_edges(const Field *field, Operation operation, uint32_t bits, int random_runs) {
    Rig *rig = operation_rig(field, operation, bits);
    NumPool *numbers = &rig->numbers;
    rig_build(rig);
    Num ones = num_all_ones(numbers, bits);
    Num least = num_power_of_two(numbers, bits - 1);
    Num greatest = num_all_ones(numbers, bits - 1);
    Num modulus = num_bits(numbers, rig->trace.modulus, 0, bits);
    const Num pairs[][2] = {
        {ones, ones},           {ones, NUM_ONE},     {least, ones},
        {least, least},         {greatest, NUM_ONE}, {least, greatest},
        {NUM_ZERO, NUM_ONE},    {modulus, NUM_ZERO}, {least, num_small(bits - 1)},
        {ones, num_small(bits)}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        operation_set(rig, operation, pairs[i][0], pairs[i][1], bits);
        rig_assert_honest(rig);
    }
    uint64_t seed = (uint64_t)bits * OPERATION_COUNT + operation;
    for (int run = 0; run < random_runs; run++) {
        Num a = random_word(numbers, &seed, bits);
        operation_set(rig, operation, a, random_word(numbers, &seed, bits), bits);
        rig_assert_honest(rig);
    }
    rig_free(rig);
}

static void try_widths(const Field *field, const uint32_t *widths, size_t count, int random_runs) {
    for (size_t i = 0; i < count; i++) {
        for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
            try_edges(field, operation, widths[i], random_runs);
        }
    }
}

TEST(large_widths_at_their_edges) {
    const uint32_t widths[] = {8, 32, 63, 64, 65, 127, 128, 129, 253, 254, 255, 256, 257, 384};
    const uint32_t widest[] = {1024, 4096};
    try_widths(shared_field(state, F_PALLAS), widths, COUNT_OF(widths), 10);
    try_widths(shared_field(state, F_PALLAS), widest, COUNT_OF(widest), 2);
}

TEST(words_wider_than_a_small_field) {
    const uint32_t over_tiny[] = {5, 8, 9, 16};
    const uint32_t over_31_bits[] = {15, 16, 29, 30, 31, 32, 64, 65};
    const uint32_t over_64_bits[] = {31, 32, 62, 63, 64, 65, 128, 257};
    try_widths(shared_field(state, F_17), over_tiny, COUNT_OF(over_tiny), 6);
    try_widths(shared_field(state, F_257), over_tiny, COUNT_OF(over_tiny), 6);
    try_widths(shared_field(state, F_31_BIT), over_31_bits, COUNT_OF(over_31_bits), 6);
    try_widths(shared_field(state, F_64_BIT), over_64_bits, COUNT_OF(over_64_bits), 6);
}

// What the constructors can see of an operand decides which of their shortcuts they take.
typedef enum { WHOLE, CONSTANT, NARROW, SIGN_EXTENDED, SHIFTED, RAISED, CHOICE, SHAPES } Shape;

typedef struct {
    Shape shape;
    uint32_t input_bits;
    Num constants[2];
} Operand;

static Operand random_operand(Rig *rig, uint64_t *seed, Shape shape, uint32_t bits) {
    Operand operand = {shape, shape == WHOLE ? bits : 1 + random_below(seed, bits), {{0}}};
    operand.input_bits = shape == CHOICE ? 1 : operand.input_bits;
    operand.constants[0] = random_word(&rig->numbers, seed, bits);
    operand.constants[1] = random_word(&rig->numbers, seed, bits);
    return operand;
}

static Term record_operand(Rig *rig, Operand operand, uint32_t bits) {
    Trace *trace = &rig->trace;
    Term input = rig_input(rig, operand.input_bits);
    switch (operand.shape) {
    case CONSTANT:
        return operand.constants[0];
    case SIGN_EXTENDED:
        return word_wrap(trace, word_signed(trace, input, operand.input_bits), bits);
    case SHIFTED:
        return word_shl(trace, input, num_small(bits - operand.input_bits), bits);
    case RAISED:
        return word_add(trace, input, operand.constants[0], bits);
    case CHOICE:
        return trace_select(trace, input, operand.constants[1], operand.constants[0]);
    default:
        return input;
    }
}

static Num operand_value(NumPool *numbers, Operand operand, Num input, uint32_t bits) {
    switch (operand.shape) {
    case CONSTANT:
        return operand.constants[0];
    case SIGN_EXTENDED:
        return num_bits(numbers, num_signed(numbers, input, operand.input_bits), 0, bits);
    case SHIFTED:
        return num_shift_left(numbers, input, bits - operand.input_bits);
    case RAISED:
        return num_bits(numbers, num_add(numbers, input, operand.constants[0]), 0, bits);
    case CHOICE:
        return operand.constants[num_is(input, 1)];
    default:
        return input;
    }
}

static void try_shapes(const Field *field, Operation operation, uint32_t bits, uint32_t shapes,
                       uint64_t seed) {
    enum { RUNS = 6 };
    Rig *rig = rig_new(field, "%s i%u, shapes %u and %u, seed %lu", operation_name(operation), bits,
                       shapes / SHAPES, shapes % SHAPES, seed);
    Operand operands[2];
    Term terms[2];
    for (size_t i = 0; i < 2; i++) {
        operands[i] = random_operand(rig, &seed, i ? shapes % SHAPES : shapes / SHAPES, bits);
        terms[i] = record_operand(rig, operands[i], bits);
    }
    Checked result = operation_record(&rig->trace, operation, terms[0], terms[1], bits);
    rig_output(rig, result.word);
    rig_output(rig, result.overflow);
    rig_build(rig);
    for (int run = 0; run < RUNS; run++) {
        Num values[2];
        for (size_t i = 0; i < 2; i++) {
            Num input = random_word(&rig->numbers, &seed, operands[i].input_bits);
            rig_set(rig, i, input);
            values[i] = operand_value(&rig->numbers, operands[i], input, bits);
        }
        operation_expect(rig, operation, values[0], values[1], bits);
        rig_assert_honest(rig);
    }
    rig_free(rig);
}

TEST(constant_and_narrowed_operands) {
    const struct {
        FieldName field;
        uint32_t bits;
    } plans[] = {{F_PALLAS, 1},   {F_PALLAS, 3}, {F_PALLAS, 8},  {F_PALLAS, 64},
                 {F_PALLAS, 256}, {F_17, 6},     {F_31_BIT, 32}, {F_64_BIT, 64}};
    uint64_t seed = 0;
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
            for (uint32_t shapes = 1; shapes < SHAPES * SHAPES; shapes++) {
                try_shapes(shared_field(state, plans[i].field), operation, plans[i].bits, shapes,
                           seed++);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_widths_on_every_input),
        cmocka_unit_test(large_widths_at_their_edges),
        cmocka_unit_test(words_wider_than_a_small_field),
        cmocka_unit_test(constant_and_narrowed_operands),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
