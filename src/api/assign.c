// Everything that sees the private values: the witness, hints, and printing.
#include "api/handles.h"
#include "interp/outside.h"
#include "trace/evaluate.h"

typedef struct {
    assigner_run *run;
    Text printed;
    Diag error; // of the first hint that failed
    uint32_t failures_before;
} Hints;

// A hint may fail only because the program had failed before it, so its error has to wait.
static bool run_hint(void *context, uint32_t hint, const NumList *arguments, NumList *outputs) {
    Hints *hints = context;
    assigner_run *run = hints->run;
    const OutsideCall *call = run->execution.outside_calls.items[hint];
    if (diag_ok(&hints->error) &&
        !outside_replay(&run->execution, call, arguments->items, outputs, &hints->printed)) {
        hints->error = run->diag;
        hints->failures_before = call->failures_before;
        run->diag = (Diag){0};
    }
    return true;
}

static bool report_outcome(assigner_run *run, const Hints *hints, uint32_t failure) {
    if (diag_ok(&run->diag) && !diag_ok(&hints->error) && hints->failures_before <= failure) {
        run->diag = hints->error;
    } else if (failure != NO_FAILURE) {
        execution_report(&run->execution, failure, &run->diag);
    }
    return diag_ok(&run->diag);
}

static uint32_t first_failure(const assigner_run *run) {
    const RequirementList *requirements = &run->execution.trace.requirements;
    uint32_t first = NO_FAILURE;
    for (size_t i = 0; i < requirements->count; i++) {
        Requirement requirement = requirements->items[i];
        if (requirement.failure < first &&
            !num_equal(term_value(&run->node_values, requirement.term), requirement.value)) {
            first = requirement.failure;
        }
    }
    return first;
}

static void print_until(assigner_run *run, uint32_t failure) {
    Execution *execution = &run->execution;
    NumList values = {0};
    Text printed = {0};
    for (size_t i = 0; i < execution->outside_calls.count && diag_ok(&run->diag); i++) {
        const OutsideCall *call = execution->outside_calls.items[i];
        if (!call->print || call->failures_before > failure ||
            !(VEC_RESIZE(&values, call->terms.count) || diag_out_of_memory(&run->diag))) {
            continue;
        }
        for (size_t k = 0; k < call->terms.count; k++) {
            values.items[k] = term_value(&run->node_values, call->terms.items[k]);
        }
        printed.count = 0;
        if (outside_replay(execution, call, values.items, NULL, &printed)) {
            printer_write(run->options.printer, &printed);
        }
    }
    VEC_FREE(&values);
    text_free(&printed);
}

bool run_evaluate(assigner_run *run) {
    bool is_needed = run->options.keep_trace;
    for (size_t i = 0; i < run->execution.outside_calls.count; i++) {
        is_needed = is_needed || run->execution.outside_calls.items[i]->print;
    }
    if (!is_needed) {
        return true;
    }
    Hints hints = {.run = run};
    Advisor advisor = {.numbers = &run->numbers, .run_hint = run_hint, .hint_context = &hints};
    uint32_t failure = NO_FAILURE;
    if (trace_evaluate(&run->execution.trace, run->input_values.items, &advisor,
                       &run->node_values)) {
        failure = first_failure(run);
        bool hint_failed_first = !diag_ok(&hints.error) && hints.failures_before < failure;
        print_until(run, hint_failed_first ? hints.failures_before : failure);
    }
    advisor_free(&advisor);
    text_free(&hints.printed);
    return report_outcome(run, &hints, failure);
}

bool run_assign(assigner_run *run) {
    Hints hints = {.run = run};
    Advisor advisor = {.numbers = &run->numbers, .run_hint = run_hint, .hint_context = &hints};
    WitnessJob job = {.plan = &run->plan,
                      .numbers = &run->numbers,
                      .inputs = run->input_values.items,
                      .advise = advise,
                      .advisor = &advisor};
    uint32_t failure = NO_FAILURE;
    bool done = values_init(&run->values, run->field, run->plan.wire_count, &run->diag) &&
                witness_run(&job, &run->values, &failure);
    printer_write(run->options.printer, &hints.printed);
    advisor_free(&advisor);
    text_free(&hints.printed);
    return done && report_outcome(run, &hints, failure);
}
