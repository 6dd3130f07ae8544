// Fitting a budget to the inputs.
#include "interp/pools/budget.h"

#include "api/handles.h"
#include "trace/evaluate.h"

static bool accepts_budget(assigner_run *run) {
    const assigner_options *options = &run->options;
    if (options->max_iterations || options->max_provers > 1) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "--budget goes with neither --max-iterations nor --max-num-provers");
    }
    if (budget_is_to_fit(options->budget)) {
        return !options->circuit_only ||
               DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "--budget fit runs the program, so it needs inputs to assign; without "
                         "them, pass the budget that it has printed");
    }
    PoolBudget budget;
    bool is_valid = budget_parse(&budget, options->budget, &run->diag);
    budget_free(&budget);
    return is_valid;
}

static bool measure(assigner_run *run, Needs *needs) {
    Execution *execution = &run->circuit.execution;
    Hints hints = {.execution = execution};
    Advisor advisor = hints_advisor(&hints);
    NumList inputs = {0};
    NumList values = {0};
    uint32_t failure = NO_FAILURE;
    if (run_cut_inputs(run, &inputs) &&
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

static bool fit(assigner_run *run) {
    Execution *execution = &run->circuit.execution;
    Needs needs = {0};
    Text text = {0};
    bool done = run_interpret(run) && (!execution->survey.pools.count || measure(run, &needs)) &&
                budget_fit(&text, &needs, execution) &&
                ((run->options.budget = arena_text(&run->arena, text.items, text.count)) ||
                 diag_out_of_memory(&run->diag));
    if (done) {
        execution_free(execution);
        done =
            run_add_note(run, ASSIGNER_SEVERITY_NOTE, NOWHERE, "--budget %s", run->options.budget);
    }
    VEC_FREE(&needs.pools);
    text_free(&text);
    return done;
}

bool run_interpret_within_budget(assigner_run *run) {
    const char *budget = run->options.budget;
    if ((budget && !accepts_budget(run)) || (budget_is_to_fit(budget) && !fit(run)) ||
        !run_interpret(run)) {
        return false;
    }
    const IrInstruction *unprinted = run->circuit.execution.survey.unprinted;
    return !unprinted || run_add_note(run, ASSIGNER_SEVERITY_WARNING, unprinted->place,
                                      "under a budget, nothing is printed from the first loop or "
                                      "recursion on that the data steers");
}

const char *assigner_run_budget(const assigner_run *run) {
    return run->options.budget;
}
