#include "plan/run/assignment.h"

#include "plan/format/version1.h"
#include "support/pages.h"

// Every intrinsic was found when the plan was opened.
static const Intrinsic *find_none(const char *name) {
    (void)name;
    return NULL;
}

// Replaying adds sites and flows, so each run has an execution of its own.
static bool start_execution(Assignment *assignment, Execution *execution) {
    const Plan *plan = assignment->plan;
    const HostCalls *host = &plan->description.host;
    uint32_t functions = host->module.function_count;
    *execution = (Execution){.job = {.module = &host->module,
                                     .entry = &plan->description.entry,
                                     .find_intrinsic = find_none,
                                     .limits = host->limits,
                                     .has_lookups = host->has_lookups}};
    trace_init(&execution->trace, &assignment->numbers,
               num_from_mpz(&assignment->numbers, plan->field->modulus));
    if (!host->calls.count) {
        return true;
    }
    execution->flows = ARENA_NEW(&execution->arena, const Flow *, functions);
    execution->intrinsics = arena_copy(&execution->arena, (const void *)plan->intrinsics, functions,
                                       sizeof *plan->intrinsics);
    bool done = execution->flows && execution->intrinsics;
    for (size_t i = 0; done && i < host->sites.count; i++) {
        done = VEC_PUSH(&execution->sites, host->sites.items[i]);
    }
    for (size_t i = 0; done && i < host->calls.count; i++) {
        done = VEC_PUSH(&execution->host_calls, &host->calls.items[i]);
    }
    return done || diag_out_of_memory(&assignment->diag);
}

static bool report_outcome(Assignment *assignment, const Hints *hints, const CodeRun *run) {
    if (!hints_report(hints, run->failure) && run->failure != NO_FAILURE &&
        diag_ok(&assignment->diag)) {
        message_report(&assignment->diag,
                       assignment->plan->description.messages.items[run->message]);
    }
    return diag_ok(&assignment->diag);
}

// The memory is the caller's to free in any case.
static bool run_code(Assignment *assignment, const Code *code, Hints *hints, CodeRun *run) {
    Advisor advisor = hints_advisor(hints);
    *run = (CodeRun){.inputs = assignment->inputs.items,
                     .memory = pages_allocate(code->memory_size * sizeof(uint64_t)),
                     .run_hint = advisor.run_hint,
                     .hint_context = advisor.hint_context,
                     .threads = assignment->threads};
    advising_init(&run->advising, &assignment->numbers, advise, &advisor);
    bool done = run->memory ? code_run(code, run) : diag_out_of_memory(&assignment->diag);
    advising_free(&run->advising);
    advisor_free(&advisor);
    return done;
}

// A hint that the circuit does not need runs only here, and what it prints is dropped.
static bool find_printed_values(Assignment *assignment, Hints *hints) {
    const Plan *plan = assignment->plan;
    size_t printed = hints->printed.count;
    CodeRun run = {0};
    bool done = plan->printing.count
                    ? run_code(assignment, &plan->printing, hints, &run)
                    : version1_run_printing(&plan->description, hints, assignment->inputs.items);
    free(run.memory);
    hints->printed.count = printed;
    return done;
}

static bool run_and_print(Assignment *assignment, Execution *execution, assigner_printer printer) {
    const Plan *plan = assignment->plan;
    bool prints = plan->printing.count || plan->description.host.trace_size;
    Hints hints = {.execution = execution, .remembers = prints};
    CodeRun run;
    if (run_code(assignment, &plan->code, &hints, &run)) {
        if (prints && find_printed_values(assignment, &hints)) {
            hints_print(&hints, run.failure, printer);
        }
        // Where the program prints, its last line before a failure is the last that is shown.
        bool shows_hints = report_outcome(assignment, &hints, &run) || !prints;
        if (shows_hints && printer.write && hints.printed.count) {
            printer.write(printer.context, hints.printed.items, hints.printed.count);
        }
    }
    assignment->memory = run.memory;
    hints_free(&hints);
    return diag_ok(&assignment->diag);
}

static bool run_on_parts(Assignment *assignment, assigner_printer printer) {
    Execution execution = {0};
    bool done =
        start_execution(assignment, &execution) && run_and_print(assignment, &execution, printer);
    VEC_FREE(&execution.host_calls); // the calls are the plan's
    execution_free(&execution);
    return done && diag_ok(&assignment->diag);
}

bool assignment_run_on(Assignment *assignment, const Inputs *inputs, assigner_printer printer) {
    num_pool_init(&assignment->numbers, &assignment->diag);
    return assignment_take_inputs(assignment, inputs) && run_on_parts(assignment, printer);
}

static void read_result(const void *context, size_t part, Limb *element) {
    const Assignment *assignment = context;
    cells_read(&assignment->plan->cells, assignment->memory, part, 1, element);
}

static bool describe_results(Assignment *assignment) {
    const Plan *plan = assignment->plan;
    ResultSource source = {plan->description.results.items, plan->description.results.count,
                           plan->field, assignment, read_result};
    results_describe(&assignment->results, source, &assignment->numbers, &assignment->arena);
    return diag_ok(&assignment->diag);
}

bool assignment_run(Assignment *assignment, AssignmentInputs files, assigner_printer printer) {
    if (files.read) {
        return assignment_run_on(assignment, files.read, printer) && describe_results(assignment);
    }
    num_pool_init(&assignment->numbers, &assignment->diag);
    return assignment_read_inputs(assignment, files) && run_on_parts(assignment, printer) &&
           describe_results(assignment);
}

void assignment_free(Assignment *assignment) {
    VEC_FREE(&assignment->inputs);
    free(assignment->memory);
    VEC_FREE(&assignment->results);
    if (assignment->numbers.diag) {
        num_pool_free(&assignment->numbers);
    }
    arena_free(&assignment->arena);
}
