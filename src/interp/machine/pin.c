// Pinning: the next attempt takes some public inputs as constants.
#include "interp/machine/machine.h"

static void note_pin(Machine *machine, uint32_t parameter, const char *reason) {
    Execution *execution = machine->execution;
    for (size_t i = 0; i < execution->pins.count; i++) {
        if (execution->pins.items[i].parameter == parameter) {
            return;
        }
    }
    Place place = machine->instruction->place;
    for (size_t i = machine->stack.frames.count;
         i > 1 && function_is_library(machine->stack.frames.items[i - 1].flow->function); i--) {
        place = machine->stack.frames.items[i - 2].call->place;
    }
    MACHINE_PUSH(machine, &execution->pins, (Pin){parameter, place, reason});
}

// Pinning a long array a little at a time would take too many attempts.
static void pin_whole_parameters(Execution *execution) {
    for (size_t i = 0; i < execution->inputs.count; i++) {
        for (size_t k = 0; k < execution->pins.count; k++) {
            if (execution->pins.items[k].parameter == execution->inputs.items[i].parameter) {
                execution->is_pinned[execution->inputs.items[i].leaf] = true;
            }
        }
    }
}

bool machine_pin(Machine *machine, Term term, const char *reason) {
    enum { PATIENT_ATTEMPTS = 16 };
    Execution *execution = machine->execution;
    const Trace *trace = machine->trace;
    if (term_is_constant(term) || trace_is_private(trace, term) ||
        execution->job.limits.max_iterations) {
        return false;
    }
    if (machine->caller) {
        machine->wants_restart = true;
        return true;
    }
    bool *is_source = calloc(trace->nodes.count, sizeof *is_source);
    if (!is_source) {
        return diag_out_of_memory(machine->diag);
    }
    is_source[term_index(term)] = true;
    uint64_t work = 0;
    bool is_known = trace_mark_sources(trace, &execution->units, is_source, &work);
    machine->budget.steps += work / SCANNED_PER_STEP;
    for (size_t i = term_index(term) + 1; is_known && i-- > 0;) {
        if (is_source[i] && trace_is(trace, term_at(i), OP_INPUT)) {
            InputPart part = execution->inputs.items[term_count(trace->nodes.items[i].a)];
            execution->is_pinned[part.leaf] = true;
            machine->wants_restart = true;
            note_pin(machine, part.parameter, reason);
        }
    }
    free(is_source);
    if (execution->attempts > PATIENT_ATTEMPTS) {
        pin_whole_parameters(execution);
    }
    return machine->wants_restart;
}
