// Calls of units and walks through their cells, in code that is written by hand.
#include "field/portable.h"
#include "plan/compile/compiler.h"
#include "testing.h"
#include "trace/trace.h"

// The unit gives a / b by advice and keeps a % b. It has failure 1 where that is not 0.
enum { A, B, QUOTIENT, REMAINDER };
enum { MESSAGES = 5, TABLE_SIZE = 4, DIVISOR = 7, CALL_SIZE = WORDS_OF(CallHead) + 2 };

// It points into itself.
typedef struct {
    Diag diag;
    WordList unit_words;
    WordList top_words;
    size_t first_call; // in the top's words
    WordRange output;
    WordRange kept;
    uint32_t tables[TABLE_SIZE];
    UnitCode unit;
    Code top;
} Divisions;

static void put(WordList *words, const void *operand, size_t size) {
    size_t start = words->count;
    assert_true(VEC_RESIZE(words, start + size / sizeof *words->items));
    memcpy(words->items + start, operand, size);
}

#define PUT(words, type, ...) put(words, &(type){__VA_ARGS__}, sizeof(type))

static void write_unit(WordList *words) {
    PUT(words, Head, CODE_INPUT, 1, 0, A);
    PUT(words, Head, CODE_INPUT, 1, 0, B);
    for (uint32_t word = A; word <= B; word++) {
        PUT(words, Head, CODE_ARGUMENT, 0, 0, 0);
        PUT(words, Slice, word, 64, 0, 0);
    }
    PUT(words, Head, CODE_ADVICE, 0, ADVICE_DIVIDE, 0);
    for (uint32_t output = 0; output < 2; output++) {
        PUT(words, Head, CODE_PICK, 1, 64, 0);
        PUT(words, Pick, output, 0);
    }
    PUT(words, Head, CODE_REQUIRE, 0, 0, 1);
    PUT(words, Slice, REMAINDER, 64, 0, 0);
    PUT(words, uint64_t, 1);
}

// Call i divides input i + 1 by input 0. Its instance and its failures count from the last call.
static void divisions_init(Divisions *made, const Field *field, uint32_t count) {
    *made = (Divisions){.output = {QUOTIENT, 1}, .kept = {REMAINDER, 1}, .tables = {0, 3, 0, 4}};
    write_unit(&made->unit_words);
    WordList *words = &made->top_words;
    for (uint32_t i = 0; i <= count; i++) {
        PUT(words, Head, CODE_INPUT, 1, 0, i);
    }
    PUT(words, Head, CODE_CALL, 0, 0, count);
    PUT(words, uint64_t, 0);
    made->first_call = words->count;
    for (uint32_t i = 0; i < count; i++) {
        PUT(words, CallHead, count - 1 - i, 2 * (count - 1 - i), i % 2 ? 2 : 0);
        PUT(words, Slice, i + 1, 64, 0, 0);
        PUT(words, Slice, 0, 64, 0, 0);
    }
    made->unit = (UnitCode){.code = {.field = field,
                                     .words = made->unit_words.items,
                                     .count = made->unit_words.count,
                                     .input_count = 2,
                                     .message_count = 2},
                            .instance_count = count,
                            .outputs.ranges = {&made->output, 1, 1},
                            .kept.ranges = {&made->kept, 1, 1}};
    made->top = (Code){.field = field,
                       .words = words->items,
                       .count = words->count,
                       .input_count = count + 1,
                       .message_count = MESSAGES,
                       .units = &made->unit,
                       .unit_count = 1,
                       .message_tables = made->tables,
                       .message_tables_size = TABLE_SIZE};
}

static void divisions_free(Divisions *made) {
    VEC_FREE(&made->unit_words);
    VEC_FREE(&made->top_words);
}

static Field *open_field(void) {
    Field *field = field_open_named("pallas", &(Diag){0});
    assert_non_null(field);
    return field;
}

// The calls that leave a remainder are far apart, and the last has the lowest failure.
TEST(any_number_of_threads_gives_the_same_values_and_failure) {
    enum { CALLS = 20000, SPACING = 4001, LAST_FAILING = CALLS / SPACING * SPACING };
    Field *field = open_field();
    Divisions made;
    divisions_init(&made, field, CALLS);
    assert_true(code_check(&made.top, &made.diag));
    Num *inputs = test_calloc(CALLS + 1, sizeof *inputs);
    inputs[0] = num_small(DIVISOR);
    for (int64_t i = 0; i < CALLS; i++) {
        inputs[i + 1] = num_small(DIVISOR * i + (i % SPACING == 0));
    }
    for (unsigned threads = 0; threads < 6; threads++) {
        NumPool numbers;
        num_pool_init(&numbers, &made.diag);
        CodeRun run = {.inputs = inputs,
                       .memory = test_malloc(made.top.memory_size * sizeof(uint64_t)),
                       .threads = threads};
        advising_init(&run.advising, &numbers, NULL, NULL);
        assert_true(code_run(&made.top, &run));
        assert_int_equal(run.failure, 2 * (CALLS - 1 - LAST_FAILING) + 1);
        assert_int_equal(run.message, LAST_FAILING % 2 ? 4 : 3);
        for (uint64_t i = 0; i < CALLS; i++) {
            assert_int_equal(run.memory[CALLS + 1 + SPARE_WORDS + i], i);
            assert_int_equal(run.memory[made.unit.first_block + CALLS - 1 - i], i % SPACING == 0);
        }
        advising_free(&run.advising);
        test_free(run.memory);
        num_pool_free(&numbers);
    }
    test_free(inputs);
    divisions_free(&made);
    field_close(field);
}

typedef enum {
    NO_FAULT,
    UNKNOWN_UNIT,
    CUT_CALL,
    UNKNOWN_INSTANCE,
    INSTANCE_TWICE,
    INSTANCE_NEVER,
    TABLE_BEYOND,
    TABLE_FAR_BEYOND,
    UNKNOWN_MESSAGE,
    ARGUMENT_BEYOND,
    UNKNOWN_PORT,
    UNIT_THAT_CALLS,
    OUTPUT_BEYOND,
    KEPT_BEYOND,
    FAULT_COUNT
} Fault;

static void spoil(Divisions *made, Fault fault) {
    uint64_t *call = made->top_words.items + made->first_call;
    call[-1] += fault == UNKNOWN_UNIT;
    made->top.count -= fault == CUT_CALL;
    call[0] += fault == UNKNOWN_INSTANCE;
    call[0] -= fault == INSTANCE_TWICE;
    made->unit.instance_count += fault == INSTANCE_NEVER;
    call[CALL_SIZE + 1] += fault == TABLE_BEYOND;
    call[1] -= fault == TABLE_FAR_BEYOND;
    made->tables[TABLE_SIZE - 1] += fault == UNKNOWN_MESSAGE;
    call[CALL_SIZE + WORDS_OF(CallHead)] += fault == ARGUMENT_BEYOND;
    made->unit_words.items[B] += (uint64_t)(fault == UNKNOWN_PORT) << 32;
    if (fault == UNIT_THAT_CALLS) {
        made->unit_words.items[A] = CODE_CALL;
        made->unit_words.items[B] = 0;
    }
    made->output.taken += fault == OUTPUT_BEYOND ? 2 : 0;
    made->kept.skipped += fault == KEPT_BEYOND;
}

TEST(each_fault_in_a_call_is_refused) {
    Field *field = open_field();
    for (Fault fault = NO_FAULT; fault < FAULT_COUNT; fault++) {
        Divisions made;
        divisions_init(&made, field, 2);
        spoil(&made, fault);
        assert_int_equal(code_check(&made.top, &made.diag), fault == NO_FAULT);
        divisions_free(&made);
    }
    field_close(field);
}

// Item i of the array is byte i of a block. Or without a unit, the number i + 1.
typedef struct {
    UnitCode unit;
    Code code;
    uint64_t run;
    CellArray array;
    StoredSpan spans[2];
    Cells cells;
} Walked;

enum { BLOCK_SIZE = 3, INSTANCES = 9, LEADING_ZEROS = 3 };

static void walked_init(Walked *made, const Field *field, CellWalk walk, uint64_t count) {
    CellRun bytes = {0, 0, CELLS_DIGITS, 8 + 8 * STEP_UNIT, walk.length};
    CellRun numbers = {1, 0, CELLS_NUMBERS, 1, walk.length};
    *made = (Walked){.unit = {.instance_count = INSTANCES, .kept.size = BLOCK_SIZE},
                     .code = {.field = field, .units = &made->unit, .unit_count = 1},
                     .run = run_pack(walk.unit ? bytes : numbers),
                     .array = {.unit_plus_one = walk.unit, .run_count = 1},
                     .spans = {{.kind = SPAN_ZEROS, .count = LEADING_ZEROS},
                               {.kind = SPAN_WALK, .count = count, .walk = walk}},
                     .cells = {.code = &made->code,
                               .runs = &made->run,
                               .run_count = 1,
                               .arrays = {&made->array, 1, 1},
                               .spans = {made->spans, 2, 2}}};
}

static uint64_t walked_cell(CellWalk walk, const uint64_t *memory, uint64_t cell) {
    uint64_t group = cell / (walk.take + walk.gap);
    uint64_t member = cell % (walk.take + walk.gap);
    uint64_t index = walk.first + group * walk.stride + member * walk.step;
    if (member >= walk.take || (walk.unit && index / walk.length >= INSTANCES)) {
        return 0;
    }
    const uint8_t *block =
        (const uint8_t *)(memory + (walk.unit ? index / walk.length : 0) * BLOCK_SIZE);
    return walk.unit ? block[index % walk.length] : index % walk.length + 1;
}

TEST(random_walks_read_what_their_definition_says) {
    enum { CELLS = 120 };
    Field *field = open_field();
    uint64_t seed = 1;
    uint64_t memory[INSTANCES * BLOCK_SIZE + SPARE_WORDS];
    for (size_t i = 0; i < COUNT_OF(memory); i++) {
        memory[i] = random_next(&seed);
    }
    for (int round = 0; round < 5000; round++) {
        CellWalk walk = {.length = 1 + random_below(&seed, 8 * BLOCK_SIZE)};
        walk.unit = random_below(&seed, 2);
        walk.first = random_below(&seed, 30);
        walk.stride = random_below(&seed, 30);
        walk.step = random_below(&seed, round % 2 ? 3 : 30);
        walk.take = 1 + random_below(&seed, round % 3 ? 4 : 40);
        walk.gap = random_below(&seed, 3);
        Walked made;
        walked_init(&made, field, walk, CELLS - LEADING_ZEROS);
        assert_true(cells_index(&made.cells, &(Diag){0}));
        uint32_t first = random_below(&seed, CELLS);
        uint32_t count = 1 + random_below(&seed, CELLS - first);
        Limb elements[CELLS][4];
        cells_read(&made.cells, memory, first, count, elements[0]);
        for (uint32_t cell = first; cell < first + count; cell++) {
            Limb expected[4] = {
                cell < LEADING_ZEROS ? 0 : walked_cell(walk, memory, cell - LEADING_ZEROS)};
            assert_memory_equal(elements[cell - first], expected, sizeof expected);
        }
        cells_free(&made.cells);
    }
    field_close(field);
}

static bool is_accepted(const Field *field, CellWalk walk, uint64_t count) {
    Walked made;
    walked_init(&made, field, walk, count);
    bool is_valid = cells_index(&made.cells, &(Diag){0});
    cells_free(&made.cells);
    return is_valid;
}

TEST(walks_that_could_do_harm_are_refused) {
    Field *field = open_field();
    const uint32_t most = UINT32_MAX;
    assert_true(is_accepted(field, (CellWalk){8 * BLOCK_SIZE, .unit = 1, .take = 1}, 9));
    assert_false(is_accepted(field, (CellWalk){8 * BLOCK_SIZE + 1, .unit = 1, .take = 1}, 9));
    assert_false(is_accepted(field, (CellWalk){1, .unit = 2, .take = 1}, 9));
    assert_false(is_accepted(field, (CellWalk){LONGEST_ARRAY_RUN + 1, .take = 1}, 9));
    assert_false(is_accepted(field, (CellWalk){1, .take = 0}, 9));
    assert_false(is_accepted(field, (CellWalk){1, .take = 1}, 0));
    assert_false(is_accepted(field, (CellWalk){1, .take = 1}, UINT64_MAX));
    assert_false(is_accepted(field, (CellWalk){1, .first = UINT64_MAX, .take = 1}, 9));
    assert_false(is_accepted(field, (CellWalk){1, .step = most, .take = most}, 9));
    assert_false(is_accepted(field, (CellWalk){1, .stride = most, .take = 1}, most));
    assert_false(is_accepted(field, (CellWalk){1, .take = 1, .gap = most}, 9));
    field_close(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_values_and_failure),
        cmocka_unit_test(each_fault_in_a_call_is_refused),
        cmocka_unit_test(random_walks_read_what_their_definition_says),
        cmocka_unit_test(walks_that_could_do_harm_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
