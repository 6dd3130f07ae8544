// Everything that sees the private values: the witness, hints, and printing.
#include "api/handles.h"
#include "trace/evaluate.h"

static bool report_outcome(assigner_run *run, const Hints *hints, uint32_t failure) {
    if (!hints_report(hints, failure) && failure != NO_FAILURE) {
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

static void print_until(assigner_run *run, const Hints *hints, uint32_t failure) {
    TermList terms = {0};
    if (outside_printed_terms(&run->execution, &terms)) {
        outside_print_until(hints, failure, &terms, &run->node_values, run->options.printer);
    }
    VEC_FREE(&terms);
}

bool run_evaluate(assigner_run *run) {
    if (!printing_keep(&run->printing, &run->execution)) {
        return false;
    }
    if (run->options.circuit_only || (!run->options.keep_trace && !run->printing.terms.count)) {
        return true;
    }
    Hints hints = {.execution = &run->execution};
    Advisor advisor = hints_advisor(&hints);
    uint32_t failure = NO_FAILURE;
    if (trace_evaluate(&run->execution.trace, run->input_values.items, &advisor,
                       &run->node_values)) {
        failure = first_failure(run);
        print_until(run, &hints, failure);
    }
    advisor_free(&advisor);
    text_free(&hints.printed);
    return report_outcome(run, &hints, failure);
}

bool run_assign(assigner_run *run) {
    Hints hints = {.execution = &run->execution};
    Advisor advisor = hints_advisor(&hints);
    WitnessJob job = {.steps = &run->steps,
                      .numbers = &run->numbers,
                      .inputs = run->input_values.items,
                      .advise = advise,
                      .advisor = &advisor};
    uint32_t failure = NO_FAILURE;
    bool done = values_init(&run->values, run->field, run->steps.wire_count, &run->diag) &&
                witness_run(&job, &run->values, &failure);
    printer_write(run->options.printer, &hints.printed);
    advisor_free(&advisor);
    text_free(&hints.printed);
    return done && report_outcome(run, &hints, failure);
}
