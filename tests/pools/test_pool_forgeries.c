// A prover who lies in the scout's place, and computes every other wire by the rules, the challenge
// too. Each check of the pools is dropped in turn: some lie must then give a false result, and the
// whole circuit must refuse that very lie.
//
// The fractions, their sum, and the range checks of guesses that flaws.h does not name are dropped
// only in tests/gadgets.
#include "api/handles.h"
#include "audit/witness.h"
#include "flaws.h"
#include "rogue.h"
#include "testing.h"

#define ENTRY(name) static uint32_t name(uint32_t x)
#define ONLY_VALID
#include "programs/forgeries.c" // NOLINT(bugprone-suspicious-include)

enum { BACK_ENDS = 2 };

typedef enum {
    WALK,
    STAGES,
    NEST,
    SPARSE,
    BYTES,
    FREED,
    OVERRUN,
    MISFREED,
    STRAYED,
    ELEMENT,
    PROGRAM_COUNT
} ProgramName;

static uint32_t one(uint32_t x) {
    return x != 0;
}

static const struct {
    const char *entry;
    uint32_t input;
    const char *budget;
    uint32_t (*native)(uint32_t); // NULL if it fails
} PROGRAM_TABLE[PROGRAM_COUNT] = {{"walk", 4, "4", walk},    {"stages", 3, "3", stages},
                                  {"nest", 4, "5", nest},    {"sparse", 3, "4", sparse},
                                  {"bytes", 3, "3", bytes},  {"freed", 3, "3", NULL},
                                  {"overrun", 3, "3", NULL}, {"misfreed", 3, "3", NULL},
                                  {"strayed", 3, "3", NULL}, {"element", 3, "2", one}};

// A circuit, and its latest witness.
typedef struct {
    ProgramName program;
    assigner_run *run;
    Rogue *rogue;
    const NumList *advice; // the scout's
    Advisor advisor;       // gives all other advice
    Values values;
    Wire flipped; // a guess that changes after it is made, or NO_WIRE
} Subject;

typedef struct {
    assigner_field *field;
    assigner_program *program;
    Subject whole[PROGRAM_COUNT][BACK_ENDS];
} Bench;

static bool give_advice(void *context, uint32_t kind, uint32_t parameter, const NumList *arguments,
                        NumList *outputs) {
    Subject *subject = context;
    if (kind != ADVICE_SCOUT) {
        return advise(&subject->advisor, kind, parameter, arguments, outputs);
    }
    if (!subject->rogue) {
        subject->rogue = rogue_new(&subject->run->numbers, arguments);
        subject->advice = rogue_tell(subject->rogue, (Lie){0});
    }
    for (size_t i = 0; i < subject->advice->count; i++) {
        assert_true(VEC_PUSH(outputs, subject->advice->items[i]));
    }
    return true;
}

static void flip_guess(void *context, const Step *step, Wire wire, Values *values) {
    const Subject *subject = context;
    if (step->kind == STEP_PICK && wire == subject->flipped) {
        Limb element[FIELD_MAX_LIMBS];
        values_get(values, wire, element);
        element[0] ^= 1;
        values_set(values, wire, element);
    }
}

static void assign(Subject *subject, const NumList *advice) {
    assigner_run *run = subject->run;
    Num input = num_small(PROGRAM_TABLE[subject->program].input);
    WitnessJob job = {&run->circuit.steps,
                      &run->numbers,
                      &input,
                      give_advice,
                      subject,
                      subject->flipped == NO_WIRE ? NULL : flip_guess,
                      subject};
    uint32_t failure = NO_FAILURE;
    subject->advice = advice;
    subject->advisor = (Advisor){.numbers = &run->numbers};
    values_free(&subject->values);
    assert_true(values_init_with_units(&subject->values, run->field, &run->circuit.steps,
                                       &run->circuit.units, &run->diag) &&
                witness_run(&job, &subject->values, &failure));
    advisor_free(&subject->advisor);
}

static Num wire_value(Subject *subject, Wire wire) {
    Limb element[FIELD_MAX_LIMBS];
    values_get(&subject->values, wire, element);
    return element_to_num(subject->run->field, &subject->run->numbers, element);
}

static bool is_satisfied(Subject *subject) {
    const CompiledCircuit *circuit = &subject->run->circuit;
    ProverCircuit prover = circuit->provers.items[0];
    FileValues file = values_file(&subject->values, prover.cells);
    Diag verdict = {0};
    bool holds = circuit->backend->check(prover.constraints, &file, 1, NOWHERE, &verdict);
    assert_true(holds || verdict.status == ASSIGNER_FAILED);
    return holds;
}

static bool is_true_result(const Subject *subject, Num result) {
    uint32_t (*native)(uint32_t) = PROGRAM_TABLE[subject->program].native;
    return native && num_is(result, native(PROGRAM_TABLE[subject->program].input));
}

static bool has_true_result(Subject *subject) {
    return is_true_result(subject, wire_value(subject, subject->run->circuit.results.items[0]));
}

// A flaw only lets more pass, so the truth must pass in any case.
static void build(Subject *subject, const Bench *bench, ProgramName program, int end, Flaw flaw) {
    assigner_options options = {.entry = PROGRAM_TABLE[program].entry,
                                .budget = PROGRAM_TABLE[program].budget,
                                .max_allocation = 1 << LARGEST_ALLOCATION_BITS,
                                .circuit_only = true,
                                .r1cs = end == 0};
    assigner_error error = {0};
    *subject = (Subject){.program = program, .flipped = NO_WIRE};
    flaw_set(flaw);
    assigner_run_program(&subject->run, bench->program, bench->field, &options, &error);
    assert_string_equal(error.message, "");
    assign(subject, NULL);
    assert_non_null(subject->rogue);
    if (PROGRAM_TABLE[program].native) {
        assert_true(is_satisfied(subject) && has_true_result(subject));
    }
}

static void subject_free(Subject *subject) {
    if (subject->rogue) {
        rogue_free(subject->rogue);
    }
    values_free(&subject->values);
    assigner_run_free(subject->run);
}

static Subject *whole(void **state, ProgramName program, int end) {
    Bench *bench = *state;
    Subject *subject = &bench->whole[program][end];
    if (!subject->run) {
        build(subject, bench, program, end, (Flaw){.kind = FLAWLESS});
    }
    return subject;
}

typedef enum { HARMLESS, REFUSED, FORGED } Outcome;

static Outcome tell(Subject *subject, Lie lie) {
    const NumList *advice = rogue_tell(subject->rogue, lie);
    if (!advice || is_true_result(subject, advice->items[rogue_result_output(subject->rogue)])) {
        return HARMLESS;
    }
    assign(subject, advice);
    return is_satisfied(subject) && !has_true_result(subject) ? FORGED : REFUSED;
}

typedef struct {
    ProgramName program;
    LieKind lie;
    Flaw flaw;
} Need;

static void expect_needs(void **state, const Need *needs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Lie lie = {.kind = needs[i].lie};
        for (int end = 0; end < BACK_ENDS; end++) {
            Subject flawed;
            build(&flawed, *state, needs[i].program, end, needs[i].flaw);
            while (tell(&flawed, lie) != FORGED) {
                if (!rogue_next_lie(flawed.rogue, &lie)) {
                    fail_msg("need %zu: no lie passes without the check", i);
                }
            }
            subject_free(&flawed);
            if (tell(whole(state, needs[i].program, end), lie) != REFUSED) {
                fail_msg("need %zu: lie %u, %u is not refused", i, lie.at, lie.choice);
            }
        }
    }
}

#define EXPECT_NEEDS(...)                                                                          \
    const Need needs[] = {__VA_ARGS__};                                                            \
    expect_needs(state, needs, COUNT_OF(needs))

TEST(no_step_can_be_skipped) {
    EXPECT_NEEDS({WALK, SKIP, {NO_VALUES, .records = JUMPS}});
}

// The inserted step offers the very registers that it takes.
TEST(no_step_can_be_repeated_or_added) {
    EXPECT_NEEDS({WALK, REPEAT, {NO_VALUES, .records = JUMPS}},
                 {WALK, INSERT, {NO_CLOCK, .records = JUMPS}});
}

TEST(no_steps_can_be_reordered) {
    EXPECT_NEEDS({WALK, SWAP, {NO_CLOCK, .records = JUMPS}},
                 {NEST, SWAP, {NO_CLOCK, .records = RETURNS}});
}

TEST(no_run_can_stop_early) {
    EXPECT_NEEDS({WALK, STOP, {NO_RECORD, .records = JUMPS | WAITS | RESULTS}},
                 {STAGES, DIVERT, {NO_KIND, .records = JUMPS}},
                 {NEST, ABANDON, {NO_RECORD, .records = WAITS}},
                 {WALK, MISPASS, {NO_VALUES, .records = RESULTS}});
}

TEST(a_call_returns_to_its_caller) {
    EXPECT_NEEDS({NEST, OTHER_CALLER, {NO_FRAME, .records = RETURNS}},
                 {NEST, OTHER_CALLER, {NO_CALLEE, .records = WAITS}},
                 {NEST, OTHER_CALLER, {NO_FRAME, .records = JUMPS | WAITS}});
}

TEST(a_caller_resumes_with_its_own_values) {
    EXPECT_NEEDS({NEST, MISPASS, {NO_VALUES, .records = WAITS}},
                 {NEST, MISPASS, {NO_VALUES, .records = RETURNS}},
                 {NEST, INVENT, {NO_VALUES, .records = INVARIANTS}},
                 {NEST, ELSEWHERE, {NO_ORIGIN, .records = INVARIANTS}},
                 {NEST, ELSEWHERE, {NO_OFFSET, .records = INVARIANTS}});
}

TEST(no_stale_value_can_be_read) {
    EXPECT_NEEDS({WALK, STALE, {.kind = OFFER_TWICE}}, {WALK, STALE, {.kind = FIRST_OFFER_TWICE}},
                 {WALK, VOUCH, {.kind = NEGATIVE_AGE}}, {WALK, VOUCH, {NO_TIME, .records = CELLS}},
                 {SPARSE, BLANK_AGAIN, {.kind = NEGATIVE_GAP}});
}

TEST(no_other_value_can_be_read) {
    EXPECT_NEEDS({BYTES, MISGUESS, {NO_REQUIREMENT, .cause = "a short block"}},
                 {WALK, INVENT, {NO_VALUES, .records = CELLS}},
                 {WALK, ELSEWHERE, {NO_ORIGIN, .records = CELLS}},
                 {WALK, ELSEWHERE, {NO_OFFSET, .records = CELLS}},
                 {WALK, INVENT, {NO_VALUES, .records = TABLES}},
                 {WALK, ELSEWHERE, {NO_ORIGIN, .records = TABLES}},
                 {WALK, ELSEWHERE, {NO_OFFSET, .records = TABLES}});
}

// A header's offset is always zero, and so is the time of a table or an invariant.
TEST(no_failure_can_be_hidden) {
    EXPECT_NEEDS({FREED, NO_LIE, {NO_REQUIREMENT, .cause = "that has ended"}},
                 {OVERRUN, NO_LIE, {NO_REQUIREMENT, .cause = "an index"}},
                 {MISFREED, NO_LIE, {NO_REQUIREMENT, .cause = "no allocation returned"}},
                 {STRAYED, NO_LIE, {NO_REQUIREMENT, .cause = "far outside"}},
                 {FREED, STALE, {.kind = OFFER_TWICE}},
                 {FREED, VOUCH, {NO_TIME, .records = HEADERS}},
                 {FREED, INVENT, {NO_VALUES, .records = HEADERS}},
                 {FREED, ELSEWHERE, {NO_ORIGIN, .records = HEADERS}},
                 {FREED, ELSEWHERE, {NO_KIND, .records = HEADERS}});
}

TEST(every_lie_is_refused) {
    size_t refused[LIE_KINDS] = {0};
    for (ProgramName program = 0; program < ELEMENT; program++) {
        Subject *subject = whole(state, program, 0);
        for (LieKind kind = 0; kind < LIE_KINDS; kind++) {
            Lie lie = {.kind = kind};
            do {
                Outcome outcome = tell(subject, lie);
                assert_int_not_equal(outcome, FORGED);
                refused[kind] += outcome == REFUSED;
            } while (rogue_next_lie(subject->rogue, &lie));
        }
    }
    for (LieKind kind = 0; kind < LIE_KINDS; kind++) {
        assert_int_not_equal(refused[kind], 0);
    }
}

// The last call is an instance, and its last argument is part of the challenge.
static Num challenge(Subject *subject) {
    return wire_value(subject, VEC_LAST(&subject->run->circuit.steps.arguments));
}

static void assign_with_offset(Subject *subject, NumList *advice, size_t output, Num offset) {
    Num before = advice->items[output];
    const Field *field = subject->run->field;
    NumPool *numbers = &subject->run->numbers;
    advice->items[output] =
        num_mod(numbers, num_add(numbers, before, offset), num_from_mpz(numbers, field->modulus));
    assign(subject, advice);
    advice->items[output] = before;
}

TEST(the_challenge_depends_on_all_that_the_scout_says) {
    const ProgramName programs[] = {WALK, SPARSE};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        Subject *subject = whole(state, programs[i], (int)i);
        NumList *advice = rogue_tell(subject->rogue, (Lie){0});
        assign(subject, advice);
        Num honest = challenge(subject);
        for (size_t k = rogue_flag_count(subject->rogue); k < advice->count; k++) {
            assign_with_offset(subject, advice, k, NUM_ONE);
            assert_false(num_equal(challenge(subject), honest));
        }
    }
}

// Of the top's requirements, the rogue breaks only the one on the sum of all fractions.
static Num total_at(Subject *subject, NumList *advice, size_t output, int offset) {
    assigner_run *run = subject->run;
    Num total = NUM_ZERO;
    assign_with_offset(subject, advice, output, num_small(offset));
    for (size_t i = 0; i < run->circuit.steps.count; i++) {
        const Step *step = &run->circuit.steps.items[i];
        Limb element[FIELD_MAX_LIMBS];
        if (step->kind == STEP_REQUIRE) {
            values_evaluate(&subject->values, step->source, element);
            total =
                num_add(&run->numbers, total, element_to_num(run->field, &run->numbers, element));
        }
    }
    return total;
}

// If the output is the element that one record holds, and the challenge stays, the total is
// (a + bx) / (1 + cx) for an offset x. Three of its values then give its root.
static Num find_balance(Subject *subject, NumList *advice, size_t output) {
    NumPool *numbers = &subject->run->numbers;
    Num a = total_at(subject, advice, output, 0);
    Num up = total_at(subject, advice, output, 1);
    Num down = total_at(subject, advice, output, -1);
    Num divisor = num_sub(numbers, num_mul(numbers, num_add(numbers, up, up), down),
                          num_mul(numbers, a, num_add(numbers, up, down)));
    Num modulus = num_from_mpz(numbers, subject->run->field->modulus);
    return modular_ratio(numbers, num_mul(numbers, a, num_sub(numbers, up, down)),
                         num_mod(numbers, divisor, modulus), modulus);
}

static bool can_balance_false_result(Subject *subject) {
    NumList *advice = rogue_tell(subject->rogue, (Lie){0});
    size_t result = rogue_result_output(subject->rogue);
    advice->items[result] = NUM_ZERO;
    for (size_t i = result + 1; i < advice->count; i++) {
        assign_with_offset(subject, advice, i, find_balance(subject, advice, i));
        if (is_satisfied(subject) && !has_true_result(subject)) {
            return true;
        }
    }
    return false;
}

TEST(no_port_can_be_picked_after_the_challenge) {
    for (int end = 0; end < BACK_ENDS; end++) {
        Subject flawed;
        build(&flawed, *state, ELEMENT, end, (Flaw){.kind = UNHASHED_PORTS});
        assert_true(can_balance_false_result(&flawed));
        assert_false(can_balance_false_result(whole(state, ELEMENT, end)));
        subject_free(&flawed);
    }
}

// An R1CS has no wire for a guess that it has replaced by the rest of its port.
static bool is_in_witness(const Subject *subject, uint32_t unit, Wire wire) {
    const R1csBuild *r1cs = run_r1cs(subject->run);
    bool is_there = !r1cs;
    for (size_t i = 0; r1cs && i < r1cs->unit_wires.items[unit].count; i++) {
        is_there |= r1cs->unit_wires.items[unit].items[i] == wire;
    }
    return is_there;
}

// Of each pool's last instance, with the same ports and so the same challenge.
static size_t count_loose_guesses(Subject *subject) {
    const Steps *top = &subject->run->circuit.steps;
    const NumList *advice = rogue_tell(subject->rogue, (Lie){0});
    size_t count = 0;
    for (uint32_t call = 0; call < top->calls.count; call++) {
        uint32_t unit = top->calls.items[call].unit;
        Scope scope = wiring_scope(&subject->values.wiring, top, call);
        bool is_last = top->calls.items[call].instance + 1 ==
                       subject->run->circuit.units.items[unit].instance_count;
        for (size_t i = 0; is_last && i < scope.steps->count; i++) {
            const Step *step = &scope.steps->items[i];
            if (step->kind == STEP_PICK && is_in_witness(subject, unit, step->wire)) {
                subject->flipped = scope.base + step->wire;
                assign(subject, advice);
                count += is_satisfied(subject);
            }
        }
    }
    subject->flipped = NO_WIRE;
    return count;
}

TEST(no_guess_can_be_picked_after_the_challenge) {
    for (int end = 0; end < BACK_ENDS; end++) {
        Subject flawed;
        build(&flawed, *state, WALK, end, (Flaw){.kind = UNTIED_GUESSES});
        assert_int_not_equal(count_loose_guesses(&flawed), 0);
        assert_int_equal(count_loose_guesses(whole(state, WALK, end)), 0);
        subject_free(&flawed);
    }
}

static int open_bench(void **state) {
    static const char *const PATHS[] = {PROGRAMS "/forgeries.c", PROGRAMS "/element.ll"};
    assigner_sources sources = {.paths = PATHS, .path_count = COUNT_OF(PATHS), .for_budget = true};
    assigner_error error = {0};
    Bench *bench = *state = calloc(1, sizeof *bench);
    assert_non_null(bench);
    assert_int_equal(assigner_field_open(&bench->field, "pallas", NULL, &error), ASSIGNER_OK);
    assigner_program_compile(&bench->program, &sources, &error);
    assert_string_equal(error.message, "");
    return 0;
}

static int close_bench(void **state) {
    Bench *bench = *state;
    for (size_t i = 0; i < (size_t)PROGRAM_COUNT * BACK_ENDS; i++) {
        subject_free(&bench->whole[i / BACK_ENDS][i % BACK_ENDS]);
    }
    assigner_program_free(bench->program);
    assigner_field_free(bench->field);
    free(bench);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_can_be_skipped),
        cmocka_unit_test(no_step_can_be_repeated_or_added),
        cmocka_unit_test(no_steps_can_be_reordered),
        cmocka_unit_test(no_run_can_stop_early),
        cmocka_unit_test(a_call_returns_to_its_caller),
        cmocka_unit_test(a_caller_resumes_with_its_own_values),
        cmocka_unit_test(no_stale_value_can_be_read),
        cmocka_unit_test(no_other_value_can_be_read),
        cmocka_unit_test(no_failure_can_be_hidden),
        cmocka_unit_test(every_lie_is_refused),
        cmocka_unit_test(the_challenge_depends_on_all_that_the_scout_says),
        cmocka_unit_test(no_port_can_be_picked_after_the_challenge),
        cmocka_unit_test(no_guess_can_be_picked_after_the_challenge),
    };
    return cmocka_run_group_tests(tests, open_bench, close_bench);
}
