// Code is recorded once it has made a good many nodes, and a unit is called only from the second
// time that a recording gives it. So code that does not repeat is interpreted as if there were no
// units, and each recording that leads nowhere doubles the wait for the next.
//
// An instance could not do the same, or would cost constraints, and so code stays flat if:
// - it has few nodes for each word that crosses its edge (trace/units.h);
// - it does much with a constant that differs each time, which a port would keep from folding;
// - it needs an array of the trace, whose one argument serves all accesses;
// - a value that is wider than the field, or a private choice of pointer, would cross its edge;
// - it frees its caller's memory, leaves an allocation behind, prints, or reads an address's bits;
// - it makes or reads a hint of the program's own, whose bits the check for assertions must follow;
// - it is in a fused gate, a recursion, or a loop that some threads have left, each of which is
//   decided as a whole.
#include "interp/units/repeats.h"

#include <string.h>

#include "interp/units/recording.h"
#include "support/intern.h"

enum {
    RECORDINGS_KEPT = 8,
    UNITS_COMPARED = 16,
    DEEPEST_RECORDING = 4,
    FREE_MISSES = 3,
    LONGEST_WAIT_BITS = 30,
    MOST_COUNTERS = 16,
    COUNTING_TRIES = 2,
    FURTHEST_REACH = 1 << 20,
    SPARE_INSTRUCTIONS = 1 << 16
};

typedef struct {
    uint64_t first_nodes;    // that code makes before it is recorded
    uint64_t call_nodes;     // the fewest in a call that is
    uint64_t round_nodes;    // a loop's recording has as many rounds as make this many
    uint32_t nodes_per_word; // see unit_is_dense
    bool trusts_new_units;
} Policy;

static const Policy USUAL = {1 << 12, 1 << 7, 1 << 10, 16, false};
static const Policy EAGER = {0, 0, 0, 0, true};

// What is known of a function or a loop.
typedef struct {
    uint64_t nodes;        // of a function, made so far
    uint64_t instructions; // that a recording is likely to take
    uint32_t misses;
    uint64_t wait; // occasions until the next recording
    bool groups_pointers;
    VEC(Recording) recordings; // the latest to be played first
    VEC(uint32_t) units;
    CounterList counters;
    uint32_t exact; // the unit in which they were found
    uint32_t failed_countings;
    // Of a loop.
    uint64_t rounds; // in a recording; 0 if it can have none
    LoopPorts ports;
} History;

typedef struct {
    const FlowLoop *loop;
    History *history;
} LoopHistory;

typedef struct {
    Repeater repeater;
    const Policy *policy;
    size_t function_count;
    History *functions;
    INTERNED(LoopHistory) loops;
} Repeats;

static Repeats *repeats_of(const Machine *machine) {
    return (Repeats *)machine->repeater;
}

static void move_to_front(History *history, size_t index) {
    Recording *recordings = history->recordings.items;
    Recording moved = recordings[index];
    memmove(recordings + 1, recordings, index * sizeof moved);
    recordings[0] = moved;
}

static bool play_known(History *history, Occasion *occasion) {
    for (size_t i = 0; i < history->recordings.count; i++) {
        if (recording_play(&history->recordings.items[i], occasion)) {
            move_to_front(history, i);
            history->misses -= history->misses != 0;
            return true;
        }
    }
    return false;
}

// Takes over the unit. Returns whether the code has given it before.
static bool intern_unit(Machine *machine, History *history, Unit *unit, uint32_t *number) {
    UnitList *units = &machine->execution->units;
    size_t count = history->units.count;
    for (size_t i = count; i-- > 0 && count - i <= UNITS_COMPARED;) {
        *number = history->units.items[i];
        if (units_are_equal(&units->items[*number], unit)) {
            unit_free(unit);
            return true;
        }
    }
    *number = (uint32_t)units->count;
    if (MACHINE_PUSH(machine, units, *unit)) {
        machine->budget.recorded_bytes += unit->trace.nodes.count * sizeof(Node);
        MACHINE_PUSH(machine, &history->units, *number);
    } else {
        unit_free(unit);
    }
    return false;
}

typedef enum { TAKE_FAILED, TAKE_NEW, TAKE_KNOWN } Take;

// Unless it fails, the recording is then the history's first.
static Take add_recording(History *history, Script script, Occasion *occasion) {
    Machine *machine = occasion->machine;
    Recording recording;
    Unit unit;
    script.groups_pointers = history->groups_pointers;
    script.most_instructions = 4 * history->instructions + SPARE_INSTRUCTIONS;
    RecordOutcome outcome = record(&recording, &unit, &script, occasion);
    if (outcome == RECORD_DONE &&
        unit_is_dense(&unit, repeats_of(machine)->policy->nodes_per_word)) {
        bool is_known = intern_unit(machine, history, &unit, &recording.unit);
        if (history->recordings.count == RECORDINGS_KEPT) {
            recording_free(&history->recordings.items[--history->recordings.count]);
        }
        if (diag_ok(machine->diag) && MACHINE_PUSH(machine, &history->recordings, recording)) {
            move_to_front(history, history->recordings.count - 1);
            return is_known ? TAKE_KNOWN : TAKE_NEW;
        }
    } else {
        unit_free(&unit);
    }
    recording_free(&recording);
    if (outcome == RECORD_ALIASED && !script.groups_pointers) {
        history->groups_pointers = true;
        return add_recording(history, script, occasion);
    }
    return TAKE_FAILED;
}

static bool is_trusted(const Machine *machine, Take taken) {
    return taken == TAKE_KNOWN ||
           (taken == TAKE_NEW && repeats_of(machine)->policy->trusts_new_units);
}

static Take take(History *history, Script script, Occasion *occasion) {
    Machine *machine = occasion->machine;
    uint64_t earlier = machine_work(machine);
    Take taken = add_recording(history, script, occasion);
    if (!is_trusted(machine, taken)) {
        limits_write_off(machine, earlier);
    }
    return taken;
}

static bool same_place(const Access *read, const Access *write) {
    uint64_t offset = read->loan == NO_LOAN ? read->offset - 1 : read->offset; // past the guard
    return read->loan == write->loan && offset == write->offset && read->size == write->size;
}

static bool is_number(Pattern pattern) {
    return pattern.kind == PATTERN_CONSTANT && num_is(pattern.value.origin, 0);
}

// What a loop's rounds leave where they read this.
static const Access *write_over(Machine *machine, const Recording *recording, const Access *read) {
    machine_spend(machine, recording->writes.count / SCANNED_PER_STEP);
    for (size_t i = 0; i < recording->writes.count; i++) {
        if (same_place(read, &recording->writes.items[i])) {
            return &recording->writes.items[i];
        }
    }
    return NULL;
}

// What the call before read in its place.
static const Access *earlier_read(const History *history, size_t index) {
    const Recording *recordings = history->recordings.items;
    return history->recordings.count > 1 && recordings[1].reads.count == recordings[0].reads.count
               ? &recordings[1].reads.items[index]
               : NULL;
}

// The constants of the latest recording that change. With many, none is worth a try.
static void find_counters(Machine *machine, History *history, bool is_loop) {
    const Recording *recording = &history->recordings.items[0];
    history->counters.count = 0;
    history->exact = recording->unit;
    for (size_t i = 1; i < recording->reads.count; i++) {
        Pattern read = recording->reads.items[i].pattern;
        if (!is_number(read)) {
            continue;
        }
        const Access *other = is_loop ? write_over(machine, recording, &recording->reads.items[i])
                                      : earlier_read(history, i);
        if (other && is_number(other->pattern) &&
            !num_equal(read.value.bits, other->pattern.value.bits)) {
            Num step = num_sub(machine->trace->numbers, other->pattern.value.bits, read.value.bits);
            MACHINE_PUSH(machine, &history->counters, (Counter){i, is_loop ? step : NUM_ZERO});
        }
    }
    history->counters.count = history->counters.count > MOST_COUNTERS ? 0 : history->counters.count;
}

// Ranges that reach past the loop's end make its test unknown, which ends the try in one round.
static Take take_counting(History *history, Script script, Occasion *occasion) {
    Take taken = TAKE_FAILED;
    script.counters = &history->counters;
    script.exact = history->exact;
    for (script.reach = script.loop ? FURTHEST_REACH : 2;
         taken == TAKE_FAILED && script.reach > 1 && machine_is_running(occasion->machine);
         script.reach /= 4) {
        taken = take(history, script, occasion);
    }
    history->failed_countings = taken == TAKE_FAILED ? history->failed_countings + 1 : 0;
    return taken;
}

static bool record_and_play(History *history, Script script, Occasion *occasion) {
    Machine *machine = occasion->machine;
    Take taken = history->counters.count && history->failed_countings < COUNTING_TRIES
                     ? take_counting(history, script, occasion)
                     : TAKE_FAILED;
    if (taken == TAKE_FAILED && machine_is_running(machine)) {
        taken = take(history, script, occasion);
        if (taken != TAKE_FAILED && history->failed_countings < COUNTING_TRIES) {
            find_counters(machine, history, script.loop != NULL);
        }
    }
    if (is_trusted(machine, taken) && recording_play(&history->recordings.items[0], occasion)) {
        history->misses -= history->misses != 0;
        return true;
    }
    uint32_t excess = ++history->misses > FREE_MISSES ? history->misses - FREE_MISSES : 0;
    uint64_t occasions = script.loop ? script.rounds : 1;
    history->wait = (occasions << (excess < LONGEST_WAIT_BITS ? excess : LONGEST_WAIT_BITS)) - 1;
    return false;
}

// Within a gate that is being fused, the caller's equations and the code's belong together.
static bool may_call(const Machine *machine) {
    const Trace *trace = machine->trace;
    return machine_is_running(machine) && !machine->memory.has_made_up_pointer &&
           !region_at(&trace->regions, trace->region).degree;
}

static bool may_record(const Machine *machine) {
    uint32_t depth = 0;
    for (; machine->caller; machine = machine->caller) {
        depth++;
    }
    return depth < DEEPEST_RECORDING && limits_left_for_recordings(machine->execution);
}

// The values come after the guard in `given`.
static bool run_occasion(History *history, Script script, Occasion *occasion) {
    Machine *machine = occasion->machine;
    for (size_t i = 1; i < occasion->given.count; i++) {
        occasion->given.items[i] =
            value_resolve(&machine->guards, machine->guard, occasion->given.items[i]);
    }
    if (!machine_is_running(machine)) {
        return false;
    }
    return play_known(history, occasion) ||
           (!history->wait && may_record(machine) && machine_is_running(machine) &&
            record_and_play(history, script, occasion));
}

static Occasion begin_occasion(Machine *machine, uint32_t site) {
    Occasion occasion = {.machine = machine, .site = site};
    MACHINE_PUSH(machine, &occasion.given, (Value){machine_guard(machine), NUM_ZERO});
    return occasion;
}

static void end_occasion(Occasion *occasion) {
    VEC_FREE(&occasion->given);
    VEC_FREE(&occasion->returned);
}

// How deep a recursion may go is decided from all its frames, on one machine.
static bool is_running(const Machine *machine, size_t function) {
    return machine && (machine->stack.innermost[function] || is_running(machine->caller, function));
}

static bool repeat_call(Machine *machine, const IrFunction *function, const ValueList *arguments,
                        Value *result) {
    Repeats *repeats = repeats_of(machine);
    size_t index = (size_t)(function - machine->module->functions);
    History *history = &repeats->functions[index];
    if (machine->caller && is_running(machine->caller, index)) {
        machine->wants_restart = true;
    }
    if (history->nodes < repeats->policy->first_nodes || function->is_variadic ||
        !may_call(machine) || is_running(machine, index)) {
        return false;
    }
    bool is_waiting = history->wait != 0;
    if (is_waiting && !history->recordings.count) {
        history->wait--;
        return false;
    }
    Occasion occasion = begin_occasion(machine, machine_site(machine));
    for (size_t i = 0; i < arguments->count; i++) {
        MACHINE_PUSH(machine, &occasion.given, arguments->items[i]);
    }
    bool is_done = run_occasion(history, (Script){.function = function}, &occasion);
    history->wait -= is_waiting && !is_done;
    for (size_t i = 0;
         is_done && i < occasion.returned.count && i < machine->instruction->type->leaves; i++) {
        result[i] = occasion.returned.items[i];
    }
    end_occasion(&occasion);
    return is_done;
}

// Floats are unpacked anew at each edge of a unit. They count for less than the nodes that they
// become, which makes their units larger.
static uint64_t nodes_since(const Machine *machine, Progress since) {
    enum { FLOAT_DISCOUNT = 16 };
    Progress made = machine_progress_since(machine, since);
    return made.nodes + made.float_cost / FLOAT_DISCOUNT;
}

static void note_return(Machine *machine, const Frame *frame) {
    Repeats *repeats = repeats_of(machine);
    History *history = &repeats->functions[frame->flow->function - machine->module->functions];
    uint64_t nodes = nodes_since(machine, frame->since);
    uint64_t instructions = machine->budget.instructions - frame->since.instructions;
    if (nodes >= repeats->policy->call_nodes) {
        history->nodes += nodes;
        history->instructions =
            instructions > history->instructions ? instructions : history->instructions;
    }
}

// A power of two keeps in step with what most loops do in turns.
static uint64_t choose_rounds(const Policy *policy, uint64_t nodes, uint64_t rounds) {
    uint64_t chosen = policy->round_nodes ? 1 : 2;
    while (nodes && chosen * nodes < policy->round_nodes * rounds) {
        chosen *= 2;
    }
    return chosen;
}

// NULL until the loop has made enough nodes.
static History *loop_history(Machine *machine, const ActiveLoop *active) {
    Repeats *repeats = repeats_of(machine);
    const Policy *policy = repeats->policy;
    uint64_t nodes = nodes_since(machine, active->since);
    LoopHistory wanted = {active->loop, NULL};
    const LoopHistory *known = INTERN_FIND(&repeats->loops, &wanted, loop, loop);
    if (known || nodes < policy->first_nodes) {
        return known ? known->history : NULL;
    }
    History *history = wanted.history = calloc(1, sizeof *history);
    if (!history || !INTERN(&repeats->loops, &wanted, loop, loop)) {
        free(history);
        diag_out_of_memory(machine->diag);
        return NULL;
    }
    const Flow *flow = machine_frame(machine)->flow;
    machine_spend(machine, flow->function->instruction_count);
    if (loop_ports_find(&history->ports, machine->module, flow, active->loop)) {
        history->rounds = choose_rounds(policy, nodes, active->rounds);
        history->instructions = (machine->budget.instructions - active->since.instructions) /
                                active->rounds * history->rounds;
    }
    return history;
}

static bool repeat_some_rounds(Machine *machine, History *history, const FlowLoop *loop) {
    const LoopPorts *ports = &history->ports;
    Script script = {.function = machine_frame(machine)->flow->function,
                     .loop = loop,
                     .ports = ports,
                     .rounds = history->rounds};
    Occasion occasion = begin_occasion(machine, machine_frame_site(machine));
    loop_ports_get(machine, ports, ports->registers.count, &occasion.given);
    bool is_done = run_occasion(history, script, &occasion) && machine_is_running(machine);
    if (is_done) {
        loop_ports_set(machine, ports, ports->phi_count, occasion.returned.items);
    }
    end_occasion(&occasion);
    return is_done;
}

static void repeat_rounds(Machine *machine, ActiveLoop *active) {
    if ((machine->recorder && recorder_ends_round(machine, active)) || active->unknown_rounds ||
        !may_call(machine)) {
        return;
    }
    History *history = loop_history(machine, active);
    if (!history || !history->rounds) {
        return;
    }
    if (history->wait) {
        history->wait--;
        return;
    }
    while (!bounds_seems_endless(machine, active) &&
           repeat_some_rounds(machine, history, active->loop)) {
        active->rounds += history->rounds;
    }
}

Repeater *repeater_new(const Execution *execution) {
    Repeats *repeats = malloc(sizeof *repeats);
    size_t count = execution->job.module->function_count;
    History *functions = calloc(count + 1, sizeof *functions);
    if (!repeats || !functions) {
        free(repeats);
        free(functions);
        return NULL;
    }
    *repeats = (Repeats){.repeater = {repeat_call, note_return, repeat_rounds, recorder_inspect},
                         .policy = execution->job.units == KEEP_ALL ? &EAGER : &USUAL,
                         .function_count = count,
                         .functions = functions};
    return &repeats->repeater;
}

static void history_free(History *history) {
    for (size_t i = 0; i < history->recordings.count; i++) {
        recording_free(&history->recordings.items[i]);
    }
    VEC_FREE(&history->recordings);
    VEC_FREE(&history->units);
    VEC_FREE(&history->ports.registers);
    VEC_FREE(&history->counters);
}

void repeater_free(Repeater *repeater) {
    Repeats *repeats = (Repeats *)repeater;
    if (!repeats) {
        return;
    }
    for (size_t i = 0; i < repeats->function_count; i++) {
        history_free(&repeats->functions[i]);
    }
    for (size_t i = 0; i < repeats->loops.count; i++) {
        history_free(repeats->loops.items[i].history);
        free(repeats->loops.items[i].history);
    }
    free(repeats->functions);
    INTERN_FREE(&repeats->loops);
    free(repeats);
}
