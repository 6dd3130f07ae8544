// Random steps give the same cells as code, and as steps, as exact integers do.
#include "field/portable.h"
#include "plan/compile/compiler.h"
#include "random_plan.h"
#include "testing.h"
#include "trace/advice.h"

static uint32_t message_of(void *context, uint32_t failure) {
    (void)context;
    return failure % 7;
}

// Some wires get no cell, so that they are inlined or dropped. The others may get a lane of tails.
static void compile(Compiler *compiler, RandomPlan *made, WordList *runs, NumList *cells) {
    RunWriter writer = {.runs = runs, .longest = LONGEST_RUN, .diag = &made->diag};
    assert_true(compiler_begin(compiler));
    uint32_t rarity = 1 + random_below(&made->seed, 4);
    uint64_t seeds[] = {made->seed, made->seed};
    for (Wire wire = 0; wire < made->steps.wire_count; wire++) {
        if (!random_below(&seeds[0], rarity) && has_value(made, wire)) {
            compiler_keep(compiler, wire);
        }
    }
    assert_true(compiler_run(compiler));
    for (Wire wire = 0; wire < made->steps.wire_count; wire++) {
        uint32_t count = !random_below(&seeds[1], rarity) && has_value(made, wire);
        count *= random_below(&made->seed, 8) ? 1 : 5;
        uint32_t step = random_below(&made->seed, 2) * random_below(&made->seed, 70);
        for (uint32_t i = 0; i < count; i++) {
            runs_add(&writer, compiler_wire_cell(compiler, wire, i * step));
            Num tail = num_shift_right(&made->numbers, made->values.items[wire], i * step);
            assert_true(VEC_PUSH(cells, tail));
        }
    }
    for (int i = 0; i < (made->seed % 8 ? 3 : 2100); i++) {
        runs_add(&writer, compiler_constant_cell(compiler, NUM_ZERO));
    }
    assert_true(VEC_RESIZE(cells, cells->count + (made->seed % 8 ? 3 : 2100)));
    for (int64_t i = -1; i < 2; i++) {
        runs_add(&writer, compiler_constant_cell(compiler, num_small(i)));
        assert_true(VEC_PUSH(cells, num_mod(&made->numbers, num_small(i), made->modulus)));
    }
    runs_end(&writer);
}

static void assert_cells(RandomPlan *made, const Cells *cells, const uint64_t *memory,
                         const NumList *expected) {
    enum { MOST = 300 };
    const Field *field = cells->code->field;
    Limb *elements = test_malloc(MOST * field->limbs * sizeof *elements);
    assert_int_equal(cells->count, expected->count);
    for (size_t first = 0, count = 0; first < expected->count; first += count) {
        count = 1 + random_below(&made->seed, MOST);
        count = count < expected->count - first ? count : expected->count - first;
        cells_read(cells, memory, first, (uint32_t)count, elements);
        for (size_t i = 0; i < count; i++) {
            Num value = element_to_num(field, &made->numbers, elements + i * field->limbs);
            assert_true(num_equal(value, expected->items[first + i]));
        }
    }
    test_free(elements);
}

static void try_code(RandomPlan *made, const Field *portable) {
    Compiler compiler = {.steps = &made->steps,
                         .field = made->field,
                         .numbers = &made->numbers,
                         .input_widths = made->input_widths.items,
                         .message_of = message_of};
    NumList expected = {0};
    WordList runs = {0};
    compile(&compiler, made, &runs, &expected);
    Code code = {.field = portable,
                 .words = compiler.code.items,
                 .count = compiler.code.count,
                 .input_count = made->inputs.count,
                 .message_count = 7};
    StoredSpan span = {.kind = SPAN_RUNS, .count = expected.count};
    Cells cells = {
        .code = &code, .runs = runs.items, .run_count = runs.count, .spans = {&span, 1, 1}};
    assert_true(code_check(&code, &made->diag) && cells_index(&cells, &made->diag));
    Advisor advisor = {.numbers = &made->numbers};
    CodeRun run = {.inputs = made->inputs.items,
                   .memory = test_malloc(code.memory_size * sizeof(uint64_t))};
    advising_init(&run.advising, &made->numbers, advise, &advisor);
    assert_true(code_run(&code, &run));
    assert_int_equal(run.failure, made->failure);
    assert_true(run.failure == NO_FAILURE || run.message == message_of(NULL, run.failure));
    assert_cells(made, &cells, run.memory, &expected);
    test_free(run.memory);
    advising_free(&run.advising);
    cells_free(&cells);
    VEC_FREE(&expected);
    VEC_FREE(&runs);
    compiler_free(&compiler);
}

static void try_steps(RandomPlan *made) {
    Advisor advisor = {.numbers = &made->numbers};
    WitnessJob job = {&made->steps, &made->numbers, made->inputs.items, advise, &advisor, NULL,
                      NULL};
    Values values;
    uint32_t failure = 0;
    assert_true(values_init(&values, made->field, made->steps.wire_count, &made->diag) &&
                witness_run(&job, &values, &failure));
    assert_int_equal(failure, made->failure);
    for (Wire wire = 0; wire < made->steps.wire_count; wire++) {
        Limb element[FIELD_MAX_LIMBS];
        values_get(&values, wire, element);
        assert_true(!has_value(made, wire) ||
                    num_equal(element_to_num(made->field, &made->numbers, element),
                              made->values.items[wire]));
    }
    values_free(&values);
}

// $ASSIGNER_TEST_SCALE multiplies the number of plans.
static void try_field(const char *modulus, uint32_t count) {
    const char *scale = getenv("ASSIGNER_TEST_SCALE");
    Diag diag = {0};
    Field *field = field_open_modulus(modulus, &diag);
    assert_non_null(field);
    Field *portable = field_open_portable(field->modulus, &diag);
    assert_non_null(portable);
    for (uint64_t seed = 0; seed < count * (scale ? strtoul(scale, NULL, 10) : 1); seed++) {
        RandomPlan made;
        random_plan_init(&made, field, seed << 16 | field->bits, 5 + (uint32_t)seed % 60);
        assert_true(seed % 2 || steps_schedule(&made.steps, &made.diag));
        try_code(&made, portable);
        try_steps(&made);
        random_plan_free(&made);
    }
    field_close(portable);
    field_close(field);
}

TEST(built_in_fields) {
    try_field("0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001", 1500);
    try_field("0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
              300);
}

TEST(fields_of_one_word) {
    try_field("5", 400);
    try_field("65537", 400);
    try_field("0xffffffff00000001", 600);
}

TEST(fields_that_fill_a_word_or_just_enter_one) {
    try_field("0x1000000000000000d", 400);
    try_field("0xffffffffffffffffffffffffffffff61", 400);
}

TEST(a_large_batch_of_inverses) {
    Diag diag = {0};
    Field *field = field_open_named("bn254", &diag);
    RandomPlan made;
    random_plan_init(&made, field, 1, 2500);
    for (Wire wire = 0, count = made.steps.wire_count; wire < count; wire++) {
        if (!has_value(&made, wire)) {
            continue;
        }
        Linear *one = arena_alloc(&made.steps.arena, 1, sizeof(Linear) + sizeof(LinearTerm));
        one->terms[one->count++] = (LinearTerm){NUM_ONE, wire};
        Step step = {.kind = STEP_INVERT, .wire = made.steps.wire_count++, .source.rest = one};
        Num inverse = num_invert(&made.numbers, made.values.items[wire], made.modulus);
        assert_true(VEC_PUSH(&made.steps, step) && VEC_PUSH(&made.values, inverse));
    }
    assert_true(made.steps.wire_count > 5000);
    try_code(&made, field);
    random_plan_free(&made);
    field_close(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_fields),
        cmocka_unit_test(fields_of_one_word),
        cmocka_unit_test(fields_that_fill_a_word_or_just_enter_one),
        cmocka_unit_test(a_large_batch_of_inverses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
