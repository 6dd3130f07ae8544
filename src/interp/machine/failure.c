// Failures of the program, and errors of ours, each with its call stack.
#include <stdio.h>
#include <string.h>

#include "interp/machine/machine.h"

static uint32_t add_site(Machine *machine, Site site) {
    Execution *execution = machine->execution;
    return MACHINE_PUSH(machine, &execution->sites, site) ? (uint32_t)execution->sites.count - 1
                                                          : IR_NONE;
}

uint32_t machine_frame_site(Machine *machine) {
    Frame *frames = machine->stack.frames.items;
    size_t known = machine->stack.frames.count;
    while (known > 1 && frames[known - 1].site == IR_NONE) {
        known--;
    }
    for (size_t i = known; i < machine->stack.frames.count; i++) {
        frames[i].site = add_site(
            machine, (Site){frames[i - 1].call, frames[i - 1].flow->function, frames[i - 1].site});
    }
    return machine_frame(machine)->site;
}

uint32_t machine_site(Machine *machine) {
    if (!machine->stack.frames.count) {
        return machine->outer_site != IR_NONE
                   ? machine->outer_site
                   : add_site(machine, (Site){NULL, machine->execution->job.entry, IR_NONE});
    }
    uint32_t caller = machine_frame_site(machine);
    return add_site(machine,
                    (Site){machine->instruction, machine_frame(machine)->flow->function, caller});
}

static bool have_one_chain(const Site *sites, uint32_t a, uint32_t b) {
    enum { MOST_STEPS = 64 };
    for (int step = 0; step < MOST_STEPS && a != b && a != IR_NONE && b != IR_NONE &&
                       sites[a].instruction == sites[b].instruction;
         step++) {
        a = sites[a].caller;
        b = sites[b].caller;
    }
    return a == b;
}

// A recursion's chain is too long for one of ours, so it is walked from a list.
uint32_t execution_move_site(Execution *execution, uint32_t site, uint32_t from, uint32_t to) {
    if (have_one_chain(execution->sites.items, from, to)) {
        return site;
    }
    VEC(uint32_t) chain = {0};
    uint32_t moved = to;
    bool done = true;
    // A site that was left as it is leads back to a copy of `from`.
    for (; done && site != IR_NONE && !have_one_chain(execution->sites.items, site, from);
         site = execution->sites.items[site].caller) {
        const MovedSite *known =
            INTERN_FIND(&execution->moved_sites, (&(MovedSite){site, from, to, 0}), site, to);
        if (known) {
            moved = known->moved;
            break;
        }
        done = VEC_PUSH(&chain, site);
    }
    moved = site == IR_NONE && from != IR_NONE ? IR_NONE : moved;
    for (size_t i = chain.count; done && i-- > 0;) {
        Site copy = execution->sites.items[chain.items[i]];
        copy.caller = moved;
        moved = (uint32_t)execution->sites.count;
        MovedSite entry = {chain.items[i], from, to, moved};
        // Only callers come up again.
        done = VEC_PUSH(&execution->sites, copy) &&
               (i == 0 || INTERN(&execution->moved_sites, &entry, site, to));
    }
    VEC_FREE(&chain);
    return done || diag_out_of_memory(execution->trace.diag) ? moved : IR_NONE;
}

static uint32_t move_node_site(void *execution, uint32_t site, uint32_t from, uint32_t to) {
    return site ? execution_move_site(execution, site - 1, from - 1, to - 1) + 1 : to;
}

SiteMover execution_site_mover(Execution *execution) {
    return (SiteMover){execution->job.keeps_sites ? move_node_site : NULL, execution};
}

bool function_is_library(const IrFunction *function) {
    return function->is_runtime || (function->place.file && ir_is_library(function->place.file));
}

static Place site_place(Site site) {
    return site.instruction ? site.instruction->place : site.function->place;
}

static Site users_site(const Execution *execution, uint32_t number) {
    Site site = execution->sites.items[number];
    while (function_is_library(site.function) && site.caller != IR_NONE) {
        site = execution->sites.items[site.caller];
    }
    return site;
}

Place execution_place(const Execution *execution, uint32_t site) {
    return site_place(users_site(execution, site));
}

// The error points at the user's code, even if it arose in a library.
static void report(const Execution *execution, Failure failure, Diag *diag) {
    enum { MOST_NOTES = 12 };
    if (!diag_ok(diag) || failure.site == IR_NONE) {
        return;
    }
    const Site *sites = execution->sites.items;
    Site site = users_site(execution, failure.site);
    diag_report(diag, failure.status, site_place(site), "%s", failure.cause);
    for (int notes = 0; notes < MOST_NOTES && site.caller != IR_NONE; notes++) {
        const char *callee = site.function->source_name;
        site = sites[site.caller];
        if (!site.function->is_adapter) {
            diag_note(diag, site_place(site), "in '%s', called from here", callee);
        }
    }
}

void execution_report(const Execution *execution, uint32_t failure, Diag *diag) {
    if (failure < execution->failures.count) {
        report(execution, execution->failures.items[failure], diag);
    }
    diag_report(diag, ASSIGNER_INTERNAL, NOWHERE, "the witness breaks a rule of its own circuit");
}

static const char *format_list(Machine *machine, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

static const char *format_list(Machine *machine, const char *format, va_list arguments) {
    char buffer[ASSIGNER_MESSAGE_SIZE / 2];
    int length = vsnprintf(buffer, sizeof buffer, format, arguments);
    size_t size = length > 0 && (size_t)length < sizeof buffer ? (size_t)length : sizeof buffer - 1;
    machine->budget.recorded_bytes += size;
    machine->budget.steps += (uint64_t)2 * STEPS_PER_INSTRUCTION;
    const char *text = arena_text(&machine->execution->arena, buffer, size);
    return text ? text : "out of memory";
}

const char *machine_format(Machine *machine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(machine, format, arguments);
    va_end(arguments);
    return text;
}

void machine_refuse(Machine *machine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = format_list(machine, format, arguments);
    va_end(arguments);
    report(machine->execution, (Failure){cause, ASSIGNER_UNSUPPORTED, machine_site(machine)},
           machine->diag);
}

void machine_fail_as(Machine *machine, Term bit, assigner_status status, const char *cause) {
    Execution *execution = machine->execution;
    if (num_is(bit, 0) || !machine_is_running(machine)) {
        return;
    }
    bit = guard_resolve(&machine->guards, machine->guard, bit);
    Term fails = trace_and(machine->trace, machine_guard(machine), bit);
    if (num_is(fails, 0)) {
        return;
    }
    Failure failure = {cause, status, machine_site(machine)};
    if (machine_is_replay(machine)) {
        report(execution, failure, machine->diag);
    } else if (MACHINE_PUSH(machine, &execution->failures, failure)) {
        trace_require(machine->trace, fails, NUM_ZERO, (uint32_t)execution->failures.count - 1);
        assertions_note_failure(machine, failure, bit);
    }
    if (num_is(bit, 1)) {
        guard_drop(&machine->guards, machine->guard);
        machine->guard = NO_GUARD;
    }
}

void machine_fail_if(Machine *machine, Term bit, const char *cause) {
    machine_fail_as(machine, bit, ASSIGNER_FAILED, cause);
}
