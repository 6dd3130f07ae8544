#include "audit/witness.h"

#include "trace/truth.h"

typedef struct {
    const WitnessJob *job;
    Values *values;
    uint32_t failure;
    Advising advising;
} Runner;

static void set_number(Runner *runner, Wire wire, Num number) {
    Limb element[FIELD_MAX_LIMBS];
    element_from_num(runner->values->field, element, number);
    values_set(runner->values, wire, element);
}

static void run_split(Runner *runner, const Step *step, const Limb *whole) {
    const uint32_t *widths = runner->job->steps->widths.items + step->first_width;
    Limb part[FIELD_MAX_LIMBS];
    for (uint32_t i = 0, offset = 0; i < step->part_count; offset += widths[i++]) {
        element_bits(runner->values->field, part, whole, offset, widths[i]);
        values_set(runner->values, step->wire + i, part);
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
    values_set(runner->values, step->wire, left);
}

static Num run_bitwise(Runner *runner, const Step *step) {
    Limb words[TRUTH_INPUTS][FIELD_MAX_LIMBS];
    values_evaluate(runner->values, (Form){.rest = step->source.left}, words[0]);
    values_evaluate(runner->values, (Form){.rest = step->source.right}, words[1]);
    values_evaluate(runner->values, (Form){.rest = step->source.rest}, words[2]);
    uint64_t word = truth_apply(step->truth_table, words[0][0], words[1][0], words[2][0]);
    Num flipped = num_from_u64(runner->job->numbers, word ^ step_flips(runner->job->steps, step));
    return num_bits(runner->job->numbers, flipped, 0, runner->values->field->bits - 1);
}

static void run_pick(Runner *runner, const Step *step) {
    enum { ADVICE, OUTPUT, OFFSET, COUNT };
    const uint32_t *pick = runner->job->steps->widths.items + step->first_width;
    Limb element[FIELD_MAX_LIMBS];
    advising_pick(&runner->advising,
                  (PickedBits){pick[ADVICE], pick[OUTPUT], pick[OFFSET], pick[COUNT]}, element,
                  runner->values->field->limbs);
    values_set(runner->values, step->wire, element);
}

// False when out of memory.
static bool run_step(Runner *runner, const Step *step) {
    const WitnessJob *job = runner->job;
    Values *values = runner->values;
    Limb source[FIELD_MAX_LIMBS];
    values_evaluate(values, step->kind == STEP_AND ? (Form){0} : step->source, source);
    switch (step->kind) {
    case STEP_INPUT:
        set_number(runner, step->wire, job->inputs[step->input]);
        break;
    case STEP_COMPUTE:
        values_set(values, step->wire, source);
        break;
    case STEP_SPLIT:
        run_split(runner, step, source);
        break;
    case STEP_IS_ZERO:
        set_number(runner, step->wire, num_small(element_is_zero(values->field, source)));
        break;
    case STEP_INVERT:
        values_set_inverse(values, step->wire, source);
        break;
    case STEP_AND:
        run_and(runner, step);
        break;
    case STEP_BITWISE:
        set_number(runner, step->wire, run_bitwise(runner, step));
        break;
    case STEP_BIT:
        set_number(runner, step->wire, num_small((int64_t)(source[0] >> step->shift & 1)));
        break;
    case STEP_TABLE:
        set_number(runner, step->wire,
                   job->steps->table.items[source[0] % job->steps->table.count]);
        break;
    case STEP_ARGUMENT:
        return advising_add(&runner->advising, source, values->field->limbs, step->shift);
    case STEP_ADVICE:
        return advising_ask(&runner->advising, step->advice_kind, step->parameter);
    case STEP_PICK:
        run_pick(runner, step);
        break;
    case STEP_CALL:
        break;
    case STEP_REQUIRE:
        if (step->failure < runner->failure && !element_is_zero(values->field, source)) {
            runner->failure = step->failure;
        }
        break;
    }
    return true;
}

bool witness_run(const WitnessJob *job, Values *values, uint32_t *failure) {
    Runner runner = {.job = job, .values = values, .failure = NO_FAILURE};
    advising_init(&runner.advising, job->numbers, job->advise, job->advisor);
    for (size_t i = 0; i < job->steps->count && diag_ok(values->diag); i++) {
        const Step *step = &job->steps->items[i];
        if (!run_step(&runner, step)) {
            diag_out_of_memory(values->diag);
        }
        for (uint32_t k = 0; job->tamper && k < step_wire_count(step); k++) {
            values_finish_inversions(values);
            job->tamper(job->tamperer, step, step->wire + k, values);
        }
    }
    values_finish_inversions(values);
    *failure = runner.failure;
    advising_free(&runner.advising);
    return diag_ok(values->diag);
}
