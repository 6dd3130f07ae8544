#include "audit/witness.h"

#include "trace/trace.h"
#include "trace/truth.h"

typedef struct {
    const WitnessJob *job;
    Values *values;
    Scope scope;
    const UnitCall *call; // NULL in the top
    uint32_t failure;
    Advising advising;
} Runner;

static void set_number(Runner *runner, Wire wire, Num number) {
    Limb element[FIELD_MAX_LIMBS];
    element_from_num(runner->values->field, element, number);
    values_set(runner->values, wire, element);
}

static void run_split(Runner *runner, const Step *step, const Limb *whole) {
    const uint32_t *widths = runner->scope.steps->widths.items + step->first_width;
    Limb part[FIELD_MAX_LIMBS];
    for (uint32_t i = 0, offset = 0; i < step->part_count; offset += widths[i++]) {
        element_bits(runner->values->field, part, whole, offset, widths[i]);
        values_set(runner->values, runner->scope.base + step->wire + i, part);
    }
}

static void run_and(Runner *runner, const Step *step) {
    Limb left[FIELD_MAX_LIMBS];
    Limb right[FIELD_MAX_LIMBS];
    values_evaluate(runner->values, (Form){.rest = step->source.left}, left);
    values_evaluate(runner->values, (Form){.rest = step->source.right}, right);
    for (size_t i = 0; i < runner->values->field->limbs; i++) {
        left[i] &= right[i];
    }
    values_set(runner->values, runner->scope.base + step->wire, left);
}

static Num run_bitwise(Runner *runner, const Step *step) {
    Limb words[TRUTH_INPUTS][FIELD_MAX_LIMBS];
    values_evaluate(runner->values, (Form){.rest = step->source.left}, words[0]);
    values_evaluate(runner->values, (Form){.rest = step->source.right}, words[1]);
    values_evaluate(runner->values, (Form){.rest = step->source.rest}, words[2]);
    uint64_t word = truth_apply(step->truth_table, words[0][0], words[1][0], words[2][0]);
    Num flipped = num_from_u64(runner->job->numbers, word ^ step_flips(runner->scope.steps, step));
    return num_bits(runner->job->numbers, flipped, 0, runner->values->field->bits - 1);
}

static void run_pick(Runner *runner, const Step *step) {
    enum { ADVICE, OUTPUT, OFFSET, COUNT };
    const uint32_t *pick = runner->scope.steps->widths.items + step->first_width;
    Limb element[FIELD_MAX_LIMBS];
    advising_pick(&runner->advising,
                  (PickedBits){pick[ADVICE], pick[OUTPUT], pick[OFFSET], pick[COUNT]}, element,
                  runner->values->field->limbs);
    // A lie about a whole element may exceed the prime.
    const Field *field = runner->values->field;
    if (mpn_cmp(element, mpz_limbs_read(field->modulus), (mp_size_t)field->limbs) >= 0) {
        mpn_sub_n(element, element, mpz_limbs_read(field->modulus), (mp_size_t)field->limbs);
    }
    values_set(runner->values, runner->scope.base + step->wire, element);
}

static void copy_wire(Values *values, Wire to, Wire from) {
    Limb element[FIELD_MAX_LIMBS];
    values_finish_inversions(values);
    values_get(values, from, element);
    values_set(values, to, element);
}

static void run_input(Runner *runner, const Step *step) {
    Wire wire = runner->scope.base + step->wire;
    if (runner->call) {
        copy_wire(runner->values, wire,
                  runner->job->steps->arguments.items[runner->call->first_argument + step->input]);
    } else {
        set_number(runner, wire, runner->job->inputs[step->input]);
    }
}

static void fail(Runner *runner, uint32_t failure) {
    if (runner->call && failure != FAILURE_INTERNAL) {
        failure += runner->call->first_failure;
    }
    runner->failure = failure < runner->failure ? failure : runner->failure;
}

static void run_steps(Runner *runner);

static void run_call(Runner *runner, const Step *step) {
    const Steps *top = runner->job->steps;
    Runner callee = {.job = runner->job,
                     .values = runner->values,
                     .scope = wiring_scope(&runner->values->wiring, top, step->call),
                     .call = &top->calls.items[step->call],
                     .failure = runner->failure};
    run_steps(&callee);
    runner->failure = callee.failure;
    for (uint32_t i = 0; i < step->part_count; i++) {
        copy_wire(runner->values, step->wire + i,
                  callee.scope.base + callee.scope.steps->outputs.items[i].wire);
    }
}

// False when out of memory.
static bool run_step(Runner *runner, const Step *step) {
    const Steps *steps = runner->scope.steps;
    Wire wire = runner->scope.base + step->wire;
    Values *values = runner->values;
    Limb source[FIELD_MAX_LIMBS];
    values_evaluate(values, step->kind == STEP_AND ? (Form){0} : step->source, source);
    switch (step->kind) {
    case STEP_INPUT:
        run_input(runner, step);
        break;
    case STEP_COMPUTE:
        values_set(values, wire, source);
        break;
    case STEP_SPLIT:
        run_split(runner, step, source);
        break;
    case STEP_IS_ZERO:
        set_number(runner, wire, num_small(element_is_zero(values->field, source)));
        break;
    case STEP_INVERT:
        values_set_inverse(values, wire, source);
        break;
    case STEP_AND:
        run_and(runner, step);
        break;
    case STEP_BITWISE:
        set_number(runner, wire, run_bitwise(runner, step));
        break;
    case STEP_BIT:
        set_number(runner, wire, num_small((int64_t)(source[0] >> step->shift & 1)));
        break;
    case STEP_TABLE:
        set_number(runner, wire, steps->table.items[source[0] % steps->table.count]);
        break;
    case STEP_ARGUMENT:
        return advising_add(&runner->advising, source, values->field->limbs, step->shift);
    case STEP_ADVICE:
        return advising_ask(&runner->advising, step->advice_kind, step->parameter);
    case STEP_PICK:
        run_pick(runner, step);
        break;
    case STEP_CALL:
        run_call(runner, step);
        break;
    case STEP_REQUIRE:
        if (!element_is_zero(values->field, source)) {
            fail(runner, step->failure);
        }
        break;
    }
    return true;
}

static void run_steps(Runner *runner) {
    const WitnessJob *job = runner->job;
    Values *values = runner->values;
    Scope scope = runner->scope;
    advising_init(&runner->advising, job->numbers, job->advise, job->advisor);
    values->base = scope.base;
    for (size_t i = 0; i < scope.steps->count && diag_ok(values->diag); i++) {
        const Step *step = &scope.steps->items[i];
        if (!run_step(runner, step)) {
            diag_out_of_memory(values->diag);
        }
        for (uint32_t k = 0; job->tamper && k < step_wire_count(step); k++) {
            values_finish_inversions(values);
            job->tamper(job->tamperer, step, scope.base + step->wire + k, values);
        }
    }
    values_finish_inversions(values);
    values->base = 0;
    advising_free(&runner->advising);
}

bool witness_run(const WitnessJob *job, Values *values, uint32_t *failure) {
    Runner runner = {.job = job, .values = values, .scope = {job->steps, 0}, .failure = NO_FAILURE};
    run_steps(&runner);
    *failure = runner.failure;
    return diag_ok(values->diag);
}
