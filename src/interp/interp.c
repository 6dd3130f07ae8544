#include "interp/interp.h"

#include "interp/entry_types.h"
#include "interp/hints/unchecked_hints.h"
#include "interp/run/host_call.h"
#include "interp/run/sweep.h"
#include "interp/units/repeats.h"

// Drops what one attempt recorded, and keeps what it decided.
static void forget_attempt(Execution *execution) {
    for (size_t i = 0; i < execution->host_calls.count; i++) {
        host_call_free(execution->host_calls.items[i]);
    }
    trace_free(&execution->trace);
    VEC_FREE(&execution->inputs);
    VEC_FREE(&execution->results);
    units_free(&execution->units);
    VEC_FREE(&execution->sites);
    INTERN_FREE(&execution->moved_sites);
    VEC_FREE(&execution->failures);
    VEC_FREE(&execution->host_calls);
    execution->has_own_hints = false;
    assertions_free(&execution->assertions);
    VEC_FREE(&execution->log);
    VEC_FREE(&execution->log_values);
    execution->ignored_tag = (IgnoredTag){0};
    growth_free(&execution->growth);
    VEC_FREE(&execution->survey.pools);
    VEC_FREE(&execution->survey.edges);
    VEC_FREE(&execution->survey.measures);
    execution->survey = (PoolSurvey){0};
}

static bool is_too_large(const Diag *diag) {
    return !diag_ok(diag) && diag->code == ASSIGNER_CODE_TOO_LARGE;
}

// A unit does not see what its caller's branches have decided, so a result may be unknown where
// flat code has a constant. A refusal is therefore put aside, for an attempt without units.
static void doubt_refusal(Machine *machine, Diag *refusal) {
    Diag *diag = machine->diag;
    if (diag->status == ASSIGNER_UNSUPPORTED && !is_too_large(diag) &&
        machine->trace->ops & op_bit(OP_RESULT)) {
        *refusal = *diag;
        *diag = (Diag){0};
        machine->execution->job.units = KEEP_NONE;
        machine->wants_restart = true;
    }
}

// Returns whether to try again. Each attempt pins an input, caps a loop, tries another form of one,
// or gives up units.
static bool attempt(Execution *execution, Diag *refusal) {
    Machine machine;
    forget_attempt(execution);
    execution->attempts++;
    bool is_ready = machine_init(&machine, execution, &execution->trace);
    if (is_ready && execution->job.units != KEEP_NONE) {
        machine.repeater = repeater_new(execution);
        is_ready = machine_got_memory(&machine, machine.repeater != NULL);
    }
    if (is_ready) {
        entry_run(&machine);
        scan_end_attempt(&machine);
        bounds_recover(&machine);
        doubt_refusal(&machine, refusal);
    }
    growth_weigh_globals(&machine);
    machine_explain_size(&machine);
    execution->instructions = machine.budget.instructions;
    bool again = machine.wants_restart && diag_ok(machine.diag);
    if (again) {
        limits_discard_attempt(&machine);
    }
    repeater_free(machine.repeater);
    machine_free(&machine);
    if (!again && diag_ok(execution->trace.diag) && !execution->job.trusts_hints) {
        hints_require_assertions(execution);
    }
    return again;
}

bool interp_run(Execution *execution, const InterpJob *job, NumPool *numbers, Num modulus) {
    *execution = (Execution){.job = *job};
    trace_init(&execution->trace, numbers, modulus);
    execution->trace.has_lookups = job->has_lookups;
    execution->flows = ARENA_NEW(&execution->arena, const Flow *, job->module->function_count);
    execution->intrinsics =
        ARENA_NEW(&execution->arena, const Intrinsic *, job->module->function_count);
    execution->is_pinned = ARENA_NEW(&execution->arena, bool, job->leaf_count);
    bool again = (execution->flows && execution->intrinsics && execution->is_pinned) ||
                 diag_out_of_memory(numbers->diag);
    Diag refusal = {0};
    while (again) {
        again =
            attempt(execution, &refusal) && !(job->lacks_public_values && execution->pins.count);
    }
    if (!diag_ok(&refusal) && is_too_large(numbers->diag)) {
        *numbers->diag = refusal;
    }
    return diag_ok(numbers->diag);
}

void execution_free(Execution *execution) {
    forget_attempt(execution);
    VEC_FREE(&execution->pins);
    arena_free(&execution->arena);
}
