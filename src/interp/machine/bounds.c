// Decides how far loops and recursion unroll.
//
// A round is unknown if some threads leave in it and others stay. Unrolling goes on for as long as
// an exit compares constants that keep changing, and otherwise for a limited number of unknown
// rounds, in which the values' ranges may still end it. After that the run starts again, with the
// public inputs that steer it pinned, or with the loop capped at --max-iterations. So it does when
// a limit is met; and to keep that from happening for one loop after another, it then also does for
// any that takes a sizeable part of the effort.
#include "interp/machine/machine.h"

enum {
    ROUNDS_FOR_RANGES = 256,
    ROUNDS_FOR_ASSERTIONS = 4096 // with a constant test that fails the program or never changes
};

// A loop or a recursion, as far as bounding it goes.
typedef struct {
    Bound *bound;
    const char *noun;
    const Term *conditions; // that depend on public inputs only
    size_t condition_count;
    bool advances; // its exits compare constants that keep changing
} Repetition;

static bool is_capped(Repetition repetition) {
    return repetition.bound->is_always_capped ||
           (repetition.bound->is_capped && !repetition.advances);
}

static bool try_to_bound(Machine *machine, Repetition repetition) {
    Execution *execution = machine->execution;
    if (machine->caller) {
        machine->wants_restart = true;
    } else if (execution->job.limits.max_iterations && !is_capped(repetition)) {
        repetition.bound->is_capped = true;
        repetition.bound->is_always_capped = repetition.advances;
        machine->wants_restart = true;
    }
    if (repetition.condition_count && !execution->job.limits.max_iterations) {
        machine_pin(machine,
                    trace_list(machine->trace, repetition.conditions, repetition.condition_count),
                    machine_format(machine, "the end of this %s", repetition.noun));
    }
    return machine->wants_restart;
}

static void refuse_unbounded(Machine *machine, Repetition repetition) {
    machine_refuse(
        machine, "the end of this %s depends on a private input; bound it with --max-iterations N",
        repetition.noun);
}

static void limit(Machine *machine, Repetition repetition, uint64_t rounds, bool has_stalled,
                  uint64_t start) {
    const Execution *execution = machine->execution;
    uint64_t most = execution->job.limits.max_iterations;
    if (is_capped(repetition)) {
        if (rounds > most) {
            machine->has_capped = true;
            machine_fail_if(
                machine, NUM_ONE,
                machine_format(machine,
                               "this %s needs more than %lu rounds; raise --max-iterations",
                               repetition.noun, (unsigned long)most));
        }
        return;
    }
    if (rounds > most) {
        repetition.bound->overran_in = execution->attempts;
    }
    if (has_stalled) {
        if (!try_to_bound(machine, repetition)) {
            refuse_unbounded(machine, repetition);
        }
    } else if (rounds > most && execution->patience &&
               machine_effort(machine) > start + execution->patience) {
        try_to_bound(machine, repetition);
    }
}

static Repetition loop_repetition(const ActiveLoop *active, bool advances) {
    return (Repetition){active->loop->bound, "loop", active->public_conditions.items,
                        active->public_conditions.count, advances};
}

void bounds_next_round(Machine *machine, ActiveLoop *active) {
    ExitTests *tests = &active->exit_tests;
    bool advances = tests->constants && tests->constants != active->earlier_constants;
    uint64_t allowance = tests->has_constant_test ? ROUNDS_FOR_ASSERTIONS : ROUNDS_FOR_RANGES;
    bool is_unknown = machine->guard != guard_widest(&machine->guards, active->guard);
    active->advances = advances;
    active->rounds++;
    active->unknown_rounds += is_unknown || active->unknown_rounds;
    active->stalled_rounds = advances ? 0 : active->stalled_rounds + (active->unknown_rounds != 0);
    active->guard = machine->guard;
    active->earlier_constants = advances ? tests->constants : active->earlier_constants;
    tests->constants = 0;
    tests->has_constant_test = false;
    machine->instruction = active->loop->exit;
    if (active->unknown_rounds) {
        limit(machine, loop_repetition(active, advances),
              active->rounds + active->loop->tests_at_end, active->stalled_rounds > allowance,
              active->start);
    }
}

void bounds_overrun(Machine *machine) {
    const IrInstruction *access = machine->instruction;
    const ActiveLoop *active = machine->stack.loops.count ? &VEC_LAST(&machine->stack.loops) : NULL;
    if (!active && machine->caller) {
        machine->wants_restart = true; // the loop may be the caller's
    } else if (active && active->unknown_rounds && !active->advances) {
        machine->instruction = active->loop->exit;
        try_to_bound(machine, loop_repetition(active, false));
        machine->instruction = access;
    }
}

// `outer` is the function's previous frame. Any frame from there on may hold the deciding test.
static Repetition recursion(Machine *machine, const Frame *outer, bool advances) {
    const Frame *frame = outer;
    while (frame < machine_frame(machine) && !frame->exit_tests.public_test) {
        frame++;
    }
    machine->budget.steps += (uint64_t)(frame - outer);
    return (Repetition){outer->flow->recursion, "recursion", &frame->public_condition,
                        frame->exit_tests.public_test != NULL, advances};
}

void bounds_enter(Machine *machine, Frame *frame) {
    const Frame *outer = &machine->stack.frames.items[frame->outer - 1];
    uint64_t earlier =
        outer->outer ? machine->stack.frames.items[outer->outer - 1].exit_tests.constants : 0;
    bool advances = outer->exit_tests.constants && outer->exit_tests.constants != earlier;
    bool is_unknown = machine->guard != guard_widest(&machine->guards, outer->entry);
    frame->unknown_depth = outer->unknown_depth + (is_unknown || outer->unknown_depth);
    if (frame->unknown_depth) {
        frame->start = outer->unknown_depth ? outer->start : machine_effort(machine);
        limit(machine, recursion(machine, outer, advances), frame->unknown_depth,
              !advances && frame->unknown_depth > ROUNDS_FOR_RANGES, frame->start);
    }
}

// A cap that would have ended nothing would only give the same attempt again.
static bool is_worth_bounding(const Machine *machine, const Bound *bound) {
    const Execution *execution = machine->execution;
    return !execution->job.limits.max_iterations || bound->overran_in == execution->attempts;
}

void bounds_recover(Machine *machine) {
    Repetition longest = {0};
    uint64_t rounds = 0;
    const IrInstruction *place = machine->instruction;
    for (size_t i = 0; i < machine->stack.loops.count; i++) {
        const ActiveLoop *active = &machine->stack.loops.items[i];
        if (active->unknown_rounds > rounds && is_worth_bounding(machine, active->loop->bound)) {
            rounds = active->unknown_rounds;
            longest = loop_repetition(active, true);
            place = active->loop->exit;
        }
    }
    for (size_t i = 0; i < machine->stack.frames.count; i++) {
        const Frame *frame = &machine->stack.frames.items[i];
        if (frame->unknown_depth > rounds && is_worth_bounding(machine, frame->flow->recursion)) {
            rounds = frame->unknown_depth;
            longest = recursion(machine, &machine->stack.frames.items[frame->outer - 1], true);
            place = machine->stack.frames.items[i - 1].call;
        }
    }
    if (!rounds || machine->diag->status != ASSIGNER_UNSUPPORTED ||
        (!machine->budget.is_exceeded && machine->execution->job.limits.max_iterations)) {
        return;
    }
    Diag error = *machine->diag;
    *machine->diag = (Diag){0};
    machine->instruction = place;
    if (!try_to_bound(machine, longest)) {
        *machine->diag = error;
        if (machine->budget.is_exceeded && !machine->execution->job.limits.max_iterations) {
            diag_note(
                machine->diag, place->place,
                "the end of this %s depends on a private input; bound it with --max-iterations N",
                longest.noun);
        }
    }
}
