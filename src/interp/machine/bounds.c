// Decides how far loops and recursion unroll.
//
// A round, or a level of a recursion, is *unknown* once some threads have left and others stayed.
// Such a round is unrolled by the first of these rules that applies:
//
//   counted  An exit has compared other constants than in the round before.
//   cursor   A load or store has reached further into an array of known length than it did in any
//            round before, so the loop ends where the array does. This gives way to
//            --max-iterations, and to pinning.
//   range    At most 256 rounds in a row have had neither, so the values' ranges may yet end it.
//
// Otherwise nothing bounds it, and the run starts again with it capped at --max-iterations, or with
// the public inputs that steer it pinned; failing both, the program is refused. The same is tried
// where a limit is met, and where rounds past --max-iterations multiply or take too long.
#include "interp/machine/machine.h"

enum {
    ROUNDS_FOR_RANGES = 256,
    ROUNDS_FOR_ASSERTIONS = 4096,  // with a constant test that fails the program or never changes
    UNWATCHED_ROUNDS = 128,        // before accesses are looked at, which would slow all loops
    MOST_COUNTED_ROUNDS = 1 << 17, // under a budget
    MOST_REACHES = 64,
    EFFORT_FOR_NESTS = 1 << 22
};

#define ADVICE "bound the work with --budget fit, or each loop with --max-iterations N"

// An unknown round of a loop, or level of a recursion.
typedef struct {
    Bound *bound;
    const char *noun;
    const Term *conditions; // of its exits, that depend on public inputs only
    size_t condition_count;
    bool is_counted;
    bool is_unbounded; // no rule applies
    uint64_t number;
    Spent start; // of the loop or recursion
} Round;

static uint64_t max_iterations(const Machine *machine) {
    return machine->execution->job.limits.max_iterations;
}

static bool is_capped(const Round *round) {
    return round->bound->is_always_capped || (round->bound->is_capped && !round->is_counted);
}

// Whether the run will start again with a cap or a pin.
static bool try_to_bound(Machine *machine, const Round *round) {
    if (machine->caller) {
        machine->wants_restart = true;
    } else if (max_iterations(machine) && !is_capped(round)) {
        round->bound->is_capped = true;
        round->bound->is_always_capped = round->is_counted;
        machine->wants_restart = true;
    }
    if (round->condition_count && !max_iterations(machine)) {
        machine_pin(machine, trace_list(machine->trace, round->conditions, round->condition_count),
                    machine_format(machine, "the end of this %s", round->noun));
    }
    return machine->wants_restart;
}

// The one place where a round is unknown and nothing bounds it.
static void meet_unbounded(Machine *machine, const Round *round) {
    if (!try_to_bound(machine, round)) {
        machine_refuse(machine, "the end of this %s depends on a private input; " ADVICE,
                       round->noun);
    }
}

// One loop always gets the rounds that ranges may need. A nest, or a recursion that branches, could
// take a power of that.
static bool takes_too_long(const Machine *machine, const Round *round) {
    Spent now = bounds_spent(machine);
    uint64_t effort = now.effort - round->start.effort;
    uint64_t patience = machine->execution->patience;
    bool multiplies = max_iterations(machine) && !round->is_counted &&
                      now.uncounted_rounds - round->start.uncounted_rounds > ROUNDS_FOR_RANGES;
    return (patience && effort > patience) || (multiplies && effort > EFFORT_FOR_NESTS);
}

static void admit(Machine *machine, const Round *round) {
    uint64_t most = max_iterations(machine);
    machine->stack.uncounted_rounds += !round->is_counted;
    if (is_capped(round)) {
        if (round->number > most) {
            machine->has_capped = true;
            machine_fail_if(
                machine, NUM_ONE,
                machine_format(machine,
                               "this %s needs more than %llu rounds; raise --max-iterations",
                               round->noun, (unsigned long long)most));
        }
        return;
    }
    if (round->number > most) {
        round->bound->overran_in = machine->execution->attempts;
    }
    if (round->is_unbounded) {
        meet_unbounded(machine, round);
    } else if (round->number > most && takes_too_long(machine, round)) {
        try_to_bound(machine, round);
    }
}

Spent bounds_spent(const Machine *machine) {
    return (Spent){machine_effort(machine), machine->stack.uncounted_rounds};
}

static Round loop_round(const ActiveLoop *active, bool is_counted) {
    return (Round){.bound = active->loop->bound,
                   .noun = "loop",
                   .conditions = active->public_conditions.items,
                   .condition_count = active->public_conditions.count,
                   .is_counted = is_counted,
                   .number = active->rounds + active->loop->tests_at_end,
                   .start = active->start};
}

static bool may_end_by_cursor(const Machine *machine, const ActiveLoop *active) {
    return !max_iterations(machine) && !active->public_conditions.count;
}

static void extend_reach(Machine *machine, ActiveLoop *active, Extremes now) {
    for (size_t i = 0; i < active->reaches.count; i++) {
        Extremes *reach = &active->reaches.items[i];
        if (reach->access == now.access) {
            bool is_same_array = reach->allocation == now.allocation;
            active->has_reached_further |=
                is_same_array && (now.low > reach->low || now.high < reach->high);
            now.low = is_same_array && reach->low > now.low ? reach->low : now.low;
            now.high = is_same_array && reach->high < now.high ? reach->high : now.high;
            *reach = now;
            return;
        }
    }
    if (active->reaches.count < MOST_REACHES) {
        MACHINE_PUSH(machine, &active->reaches, now);
    }
}

void bounds_note_access(Machine *machine, Value pointer) {
    pointer = value_resolve(&machine->guards, machine->guard, pointer);
    const Allocation *array = term_is_constant(pointer.origin)
                                  ? memory_find(&machine->memory, term_count(pointer.origin))
                                  : NULL;
    if (!array || array->capacity <= ROUNDS_FOR_RANGES ||
        (term_is_node(array->size) &&
         array->capacity >= machine->execution->job.limits.max_allocation)) {
        return;
    }
    Range range = trace_range(machine->trace, pointer.bits);
    Extremes now = {machine->instruction, array->number, num_low_u64(range.low),
                    num_low_u64(range.high)};
    for (size_t i = 0; i < machine->stack.loops.count; i++) {
        machine_spend(machine, 1 + machine->stack.loops.items[i].reaches.count / SCANNED_PER_STEP);
        if (machine->stack.loops.items[i].is_watched) {
            extend_reach(machine, &machine->stack.loops.items[i], now);
        }
    }
}

void bounds_next_round(Machine *machine, ActiveLoop *active) {
    ExitTests *tests = &active->exit_tests;
    bool is_counted = tests->constants && tests->constants != active->earlier_constants;
    bool has_moved_cursor = active->has_reached_further && may_end_by_cursor(machine, active);
    uint64_t allowance = tests->has_constant_test ? ROUNDS_FOR_ASSERTIONS : ROUNDS_FOR_RANGES;
    bool is_unknown = machine->guard != guard_widest(&machine->guards, active->guard);
    active->advances = is_counted;
    active->rounds++;
    active->unknown_rounds += is_unknown || active->unknown_rounds;
    machine->stack.unknown_rounds += active->unknown_rounds != 0;
    active->stalled_rounds =
        is_counted || has_moved_cursor ? 0 : active->stalled_rounds + (active->unknown_rounds != 0);
    active->guard = machine->guard;
    active->earlier_constants = is_counted ? tests->constants : active->earlier_constants;
    active->has_reached_further = false;
    bool is_end_far = tests->gap > active->earlier_gap ||
                      (tests->gap < active->earlier_gap &&
                       tests->gap / (active->earlier_gap - tests->gap) > MOST_COUNTED_ROUNDS);
    active->far_rounds = is_end_far ? active->far_rounds + 1 : 0;
    active->earlier_gap = tests->gap;
    tests->constants = tests->gap = 0;
    tests->has_constant_test = false;
    machine->instruction = active->loop->exit;
    if (active->stalled_rounds > UNWATCHED_ROUNDS && !active->is_watched &&
        may_end_by_cursor(machine, active)) {
        active->is_watched = true;
        machine->stack.watched_loops++;
    }
    // A length that is checked, or halved in each round, may end a loop though its bounds do not.
    if (active->stalled_rounds &&
        !intervals_allow(&machine->guards.intervals, machine_guard(machine))) {
        machine_fail_if(machine, NUM_ONE, "this loop makes a round that its conditions rule out");
    } else if (active->unknown_rounds) {
        Round round = loop_round(active, is_counted);
        round.is_unbounded = active->stalled_rounds > allowance;
        admit(machine, &round);
    }
}

void bounds_end_loop(Machine *machine) {
    ActiveLoop *active = &VEC_LAST(&machine->stack.loops);
    machine->stack.watched_loops -= active->is_watched;
    VEC_FREE(&active->public_conditions);
    VEC_FREE(&active->reaches);
    machine->stack.loops.count--;
}

bool bounds_seems_endless(const Machine *machine, const ActiveLoop *active) {
    enum { MOST_IDLE_ROUNDS = 1 << 10, MOST_FAR_ROUNDS = 16 };
    // A state that no run has can give a segment a count down from 0, or from an address.
    if (machine->segment && active->far_rounds > MOST_FAR_ROUNDS) {
        return true;
    }
    return machine->pools && machine->guard != GUARD_ALWAYS &&
           active->rounds > (active->advances ? MOST_COUNTED_ROUNDS : MOST_IDLE_ROUNDS);
}

void bounds_overrun(Machine *machine) {
    const IrInstruction *access = machine->instruction;
    const ActiveLoop *active = machine->stack.loops.count ? &VEC_LAST(&machine->stack.loops) : NULL;
    if (!active && machine->caller) {
        machine->wants_restart = true; // the loop may be the caller's
    } else if (active && active->unknown_rounds && !active->advances) {
        Round round = loop_round(active, false);
        machine->instruction = active->loop->exit;
        try_to_bound(machine, &round);
        machine->instruction = access;
    }
}

// Any frame from the function's previous one on may hold the deciding test.
static Round recursion_round(Machine *machine, const Frame *frame, bool is_counted) {
    const Frame *outer = &machine->stack.frames.items[frame->outer - 1];
    const Frame *tester = outer;
    while (tester < machine_frame(machine) && !tester->exit_tests.public_test) {
        tester++;
    }
    machine->budget.steps += (uint64_t)(tester - outer);
    return (Round){.bound = outer->flow->recursion,
                   .noun = "recursion",
                   .conditions = &tester->public_condition,
                   .condition_count = tester->exit_tests.public_test != NULL,
                   .is_counted = is_counted,
                   .is_unbounded = !is_counted && frame->unknown_depth > ROUNDS_FOR_RANGES,
                   .number = frame->unknown_depth,
                   .start = frame->start};
}

void bounds_enter(Machine *machine, Frame *frame) {
    const Frame *outer = &machine->stack.frames.items[frame->outer - 1];
    uint64_t earlier =
        outer->outer ? machine->stack.frames.items[outer->outer - 1].exit_tests.constants : 0;
    bool is_counted = outer->exit_tests.constants && outer->exit_tests.constants != earlier;
    bool is_unknown = machine->guard != guard_widest(&machine->guards, outer->entry);
    frame->unknown_depth = outer->unknown_depth + (is_unknown || outer->unknown_depth);
    if (frame->unknown_depth) {
        frame->start = outer->unknown_depth ? outer->start : bounds_spent(machine);
        Round round = recursion_round(machine, frame, is_counted);
        admit(machine, &round);
    }
}

// A cap that would have ended nothing would only give the same attempt again.
static bool is_worth_bounding(const Machine *machine, const Bound *bound) {
    return !max_iterations(machine) || bound->overran_in == machine->execution->attempts;
}

void bounds_recover(Machine *machine) {
    Round longest = {0};
    uint64_t rounds = 0;
    const IrInstruction *place = machine->instruction;
    for (size_t i = 0; i < machine->stack.loops.count; i++) {
        const ActiveLoop *active = &machine->stack.loops.items[i];
        if (active->unknown_rounds > rounds && is_worth_bounding(machine, active->loop->bound)) {
            rounds = active->unknown_rounds;
            longest = loop_round(active, true);
            place = active->loop->exit;
        }
    }
    for (size_t i = 0; i < machine->stack.frames.count; i++) {
        const Frame *frame = &machine->stack.frames.items[i];
        if (frame->unknown_depth > rounds && is_worth_bounding(machine, frame->flow->recursion)) {
            rounds = frame->unknown_depth;
            longest = recursion_round(machine, frame, true);
            place = machine->stack.frames.items[i - 1].call;
        }
    }
    if (!rounds || machine->diag->status != ASSIGNER_UNSUPPORTED ||
        (!machine->budget.is_exceeded && max_iterations(machine))) {
        return;
    }
    Diag error = *machine->diag;
    *machine->diag = (Diag){0};
    machine->instruction = place;
    if (!try_to_bound(machine, &longest)) {
        *machine->diag = error;
        if (machine->budget.is_exceeded && !max_iterations(machine) &&
            !machine->execution->job.budget) {
            diag_note(machine->diag, place->place,
                      "the end of this %s depends on a private input; " ADVICE, longest.noun);
        }
    }
}
