// A run's budget: reading it from a file, fitting it to samples, and telling the user.
#include "interp/pools/budget.h"

#include <ctype.h>

#include "api/handles.h"
#include "trace/evaluate.h"

enum {
    MOST_FILE_BYTES = 1 << 24,
    MOST_SAMPLE_BYTES = 1 << 26 // of wide numbers that the samples so far have left in the pool
};

static bool keep_budget(assigner_run *run, const char *text, size_t size) {
    run->options.budget = arena_text(&run->arena, size ? text : "", size);
    return run->options.budget || diag_out_of_memory(&run->diag);
}

static bool is_valid(const char *text, Diag *diag) {
    PoolBudget budget;
    bool done = budget_parse(&budget, text, diag);
    budget_free(&budget);
    return done;
}

// A budget ends in no space, but an editor may add some, or wrap it after a comma.
static void drop_spaces(Text *text) {
    size_t at = text_mark_size(text->items, text->count);
    size_t kept = 0;
    for (; at < text->count; at++) {
        bool follows_comma = !kept || text->items[kept - 1] == ',';
        if (!follows_comma || !isspace((unsigned char)text->items[at])) {
            text->items[kept++] = text->items[at];
        }
    }
    while (kept && isspace((unsigned char)text->items[kept - 1])) {
        kept--;
    }
    text->count = kept;
}

static bool read_file(assigner_run *run, const char *path) {
    Text text = {0};
    sources_add(&run->sources, path);
    bool done = file_read(&text, path, MOST_FILE_BYTES, &run->diag);
    if (done) {
        drop_spaces(&text);
        done = keep_budget(run, text.items, text.count);
    }
    if (done &&
        (strlen(run->options.budget) != text.count || !is_valid(run->options.budget, &(Diag){0}))) {
        done = DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                         "this is no budget: the file must hold, in ASCII or UTF-8, only what "
                         "--save-budget writes, or a number");
    }
    text_free(&text);
    return done;
}

bool run_fits_own_inputs(const assigner_run *run) {
    return budget_is_to_fit(run->options.budget) && !run->options.samples.next;
}

bool run_take_budget(assigner_run *run) {
    const assigner_options *options = &run->options;
    const char *budget = options->budget;
    if (!budget) {
        return true;
    }
    if (options->max_iterations || options->max_provers > 1) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE, "--budget does not go with --%s",
                         options->max_iterations ? "max-iterations" : "max-num-provers");
    }
    if (!run->program->is_for_budget) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "a budget needs a program that was compiled with for_budget");
    }
    if (budget_is_to_fit(budget)) {
        return !run->needs_public_inputs ||
               DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "a verifier fits no budget; give the one that the prover's fit printed");
    }
    return budget[0] == '@' && budget[1] ? read_file(run, budget + 1)
                                         : is_valid(budget, &run->diag);
}

static bool measure(assigner_run *run, const Inputs *sample, Needs *needs) {
    Execution *execution = &run->circuit.execution;
    Hints hints = {.execution = execution};
    Advisor advisor = hints_advisor(&hints);
    NumList inputs = {0};
    NumList values = {0};
    uint32_t failure = NO_FAILURE;
    if (inputs_cut(&inputs, sample, execution->inputs.items, execution->inputs.count,
                   &run->numbers) &&
        trace_evaluate_calls(&execution->trace, &execution->units, inputs.items, &advisor, &values,
                             &failure) &&
        !hints_report(&hints, failure) && failure != NO_FAILURE) {
        execution_report(execution, failure, &run->diag);
    }
    bool done = diag_ok(&run->diag) && needs_add(needs, execution, &values);
    VEC_FREE(&inputs);
    VEC_FREE(&values);
    advisor_free(&advisor);
    hints_free(&hints);
    return done;
}

// What a plan would ask of it.
static bool suits_circuit(const assigner_run *run, const Inputs *sample) {
    const Inputs *own = &run->inputs;
    bool suits = sample->leaves.count == own->leaves.count;
    for (size_t i = 0; suits && i < own->arguments.count; i++) {
        InputArgument argument = own->arguments.items[i];
        suits = sample->arguments.items[i].count == argument.count &&
                !(argument.is_string &&
                  mpz_sgn(sample->leaves.items[argument.first_leaf + argument.count - 1].value));
    }
    for (size_t i = 0; suits && i < own->leaves.count; i++) {
        suits = !run->circuit.execution.is_pinned[i] ||
                mpz_cmp(sample->leaves.items[i].value, own->leaves.items[i].value) == 0;
    }
    return suits;
}

static bool measure_sample(assigner_run *run, assigner_json json, Needs *needs) {
    InputFile file = {0};
    Text contents = {0};
    Inputs sample = {0};
    sources_add(&run->sources, json.text ? NULL : json.name);
    bool done =
        open_json(&file, &contents, json, &run->diag) &&
        inputs_read_single(&sample, run->program->module, run->entry, file, NEEDS_ALL,
                           &run->diag) &&
        (suits_circuit(run, &sample) ||
         DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = file.name},
                   "this sample has other lengths, or other pinned inputs, than the circuit")) &&
        measure(run, &sample, needs);
    inputs_free(&sample);
    text_free(&contents);
    return done;
}

// No number of a sample stays, so the circuit is built just as it is without them.
static bool interpret_afresh(assigner_run *run) {
    execution_free(&run->circuit.execution);
    num_pool_free(&run->numbers);
    num_pool_init(&run->numbers, &run->diag);
    return run_interpret(run);
}

static bool measure_samples(assigner_run *run, Needs *needs) {
    const assigner_samples *samples = &run->options.samples;
    const uint64_t most_bytes = run->numbers.bytes_held + MOST_SAMPLE_BYTES;
    assigner_status worst = ASSIGNER_OK;
    bool has_one = false;
    for (assigner_json json = {0}; samples->next(samples->context, &json);
         json = (assigner_json){0}) {
        if (run->numbers.bytes_held > most_bytes && !interpret_afresh(run)) {
            return false;
        }
        if (measure_sample(run, json, needs)) {
            has_one = true;
            continue;
        }
        if (run->diag.status == ASSIGNER_INTERNAL) {
            return false;
        }
        if (samples->reject) {
            samples->reject(samples->context, &run->diag);
        }
        worst = run->diag.status > worst ? run->diag.status : worst;
        run->diag = (Diag){0};
    }
    return has_one || DIAG_FAIL(&run->diag, worst ? worst : ASSIGNER_BAD_INPUT, NOWHERE,
                                "--budget fit has no sample on which the program runs to its end");
}

// A budget may be longer than any other note, and comes last on its line.
static bool announce(assigner_run *run) {
    static const char LABEL[] = "assigner: note: ";
    const char *budget = run->options.budget;
    Text text = {0};
    text_printf(&text, "%sto build this circuit without the samples, give --budget %s", LABEL,
                budget);
    const char *message = text.failed ? NULL : arena_text(&run->arena, text.items, text.count);
    text_free(&text);
    if (!message ||
        !VEC_PUSH(&run->notes,
                  (RunNote){{ASSIGNER_SEVERITY_NOTE, .text = message + strlen(LABEL)}, message})) {
        return diag_out_of_memory(&run->diag);
    }
    return run_add_note(run, ASSIGNER_SEVERITY_NOTE, NOWHERE,
                        "a fitted budget, and the circuit's size, tell roughly how long the "
                        "samples ran; fit to samples that are not secret");
}

static bool fit(assigner_run *run) {
    Execution *execution = &run->circuit.execution;
    Needs needs = {0};
    Text text = {0};
    if (!run_interpret(run)) {
        return false;
    }
    bool has_pools = execution->survey.pools.count > 0;
    bool done = (!has_pools || (run_fits_own_inputs(run) ? measure(run, &run->inputs, &needs)
                                                         : measure_samples(run, &needs))) &&
                budget_fit(&text, &needs, execution) && keep_budget(run, text.items, text.count);
    needs_free(&needs);
    text_free(&text);
    if (done && !has_pools) {
        return run_add_note(run, ASSIGNER_SEVERITY_NOTE, NOWHERE,
                            "nothing in this program draws on a budget, so the circuit serves "
                            "every input; it is the same with --budget %s",
                            run->options.budget);
    }
    return done && announce(run) && interpret_afresh(run);
}

bool run_interpret_within_budget(assigner_run *run) {
    if (!(budget_is_to_fit(run->options.budget) ? fit(run) : run_interpret(run))) {
        return false;
    }
    const IrInstruction *unprinted = run->circuit.execution.survey.unprinted;
    return !unprinted || run_add_note(run, ASSIGNER_SEVERITY_WARNING, unprinted->place,
                                      "this prints nothing: under a budget, printing ends at the "
                                      "first loop or recursion that the data steers");
}

bool write_budget(Output *output, assigner_run *run) {
    const char *budget = run->options.budget;
    if (!budget) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = output->path},
                         "the run has no budget to write");
    }
    output_write(output, budget, strlen(budget));
    output_write(output, "\n", 1);
    return true;
}

const char *assigner_run_budget(const assigner_run *run) {
    return run->options.budget;
}
