// Chooses between the plain form of a loop and a sweep, by measuring both. The measure is of the
// trace alone, so it depends on no private value.
//
// A loop goes on trial once it has read private data through a choice of addresses. Its plain form
// runs until it ends or has cost a fair amount, and the run starts again with a sweep. If that
// costs more than the plain form had so far, the plain form gets as much in a further attempt, and
// so on in turns until one has ended below the other. An error in either form leaves the other.
//
// So the plain form stays wherever a sweep cannot follow the cursor: if that moves backwards, is a
// moving pointer plus a moving index, is moved by a recursion or through an indirect call, or
// cannot be shown to move in every few rounds; or if the address of a callee's local outlives its
// call.
#include "interp/run/sweep.h"

#include "trace/float.h"

enum {
    LEAST_COST = 2000, // of a loop that is worth a trial
    FIRST_ALLOWANCE = 30000,
    MOST_LEAD = 32, // the factor by which a sweep may pass a plain form that was stopped
    EFFORT_FOR_TRIALS = 50000000, // in all discarded attempts; after that no new trial begins
    LEARNING_INSTRUCTIONS = 20000,
    COST_OF_ACCESS = 100,
    COST_OF_PLACED_NODE = 4,
    CHOICE_NODES = 32
};

static uint64_t node_cost(const Trace *trace, const Node *node) {
    switch (node->op) {
    case OP_BITS:
        return 1 + trace_width(trace, node->a) / 2;
    case OP_LOAD:
    case OP_STORE:
        return COST_OF_ACCESS;
    case OP_FLOAT:
        return float_cost(*node);
    case OP_ADD:
    case OP_SUB:
    case OP_NOT:
        return 0;
    default:
        return 1;
    }
}

static uint64_t read_meter(const Machine *machine, Meter *meter) {
    const Trace *trace = machine->trace;
    for (; meter->nodes < trace->nodes.count; meter->nodes++) {
        meter->cost += node_cost(trace, &trace->nodes.items[meter->nodes]);
    }
    return meter->cost + COST_OF_PLACED_NODE * (machine->budget.placed - meter->placed);
}

static Meter loop_meter(const ActiveLoop *active) {
    return (Meter){active->since.nodes, active->placed, 0};
}

// Whether it is made of constants and bits, as far as the budget reaches.
static bool is_choice(const Trace *trace, Term term, int *budget) {
    if (term_is_constant(term) || trace_is_bit(trace, term) || --*budget < 0) {
        return true;
    }
    Node node = trace_node(trace, term);
    return (node.op == OP_SELECT || node.op == OP_ADD || node.op == OP_SUB || node.op == OP_MUL ||
            node.op == OP_BITS) &&
           is_choice(trace, node.b, budget) && is_choice(trace, node.c, budget) &&
           is_choice(trace, node.a, budget);
}

static void note_array(Machine *machine, uint32_t array) {
    for (size_t i = machine->stack.loops.count; i-- > 0 && !machine->stack.loops.items[i].array;) {
        machine->stack.loops.items[i].array = array;
    }
}

void scan_note_load(Machine *machine, Value pointer, Value loaded) {
    int budget = CHOICE_NODES;
    if (!machine_is_running(machine) || !machine->stack.loops.count ||
        VEC_LAST(&machine->stack.loops).array || !trace_is_private(machine->trace, loaded.bits)) {
        return;
    }
    pointer = value_resolve(&machine->guards, machine->guard, pointer);
    const Allocation *array =
        term_is_node(pointer.bits)
            ? memory_find(&machine->memory, cursors_likely_origin(machine->trace, pointer.origin))
            : NULL;
    if (array && array->kind != ALLOCATION_CONSTANT &&
        is_choice(machine->trace, pointer.bits, &budget)) {
        note_array(machine, array->number);
        cursors_note_reader(machine);
    }
}

static Scan *open_scan(Machine *machine) {
    machine->scan = machine->scan ? machine->scan : calloc(1, sizeof *machine->scan);
    return machine_got_memory(machine, machine->scan != NULL) ? machine->scan : NULL;
}

static void close_scan(Machine *machine) {
    if (!machine->scan->sweep && !machine->scan->is_measuring) {
        free(machine->scan);
        machine->scan = NULL;
    }
}

static LoopChoice *choice_at(const Machine *machine, size_t index) {
    return machine->stack.loops.items[index].loop->choice;
}

static void start_again(Machine *machine, LoopChoice *choice, LoopForm form) {
    choice->form = form;
    choice->attempt = machine->execution->attempts + 1;
    machine->wants_restart = true;
    machine->is_trial = true;
}

static Scan *begin_measuring(Machine *machine, size_t index) {
    Scan *scan = open_scan(machine);
    if (scan) {
        scan->is_measuring = true;
        scan->measured_index = index;
        scan->plain_meter = loop_meter(&machine->stack.loops.items[index]);
    }
    return scan;
}

// The plain form has ended at this cost, or has been stopped.
static void judge_plain(Machine *machine, uint64_t cost, bool has_ended) {
    Scan *scan = machine->scan;
    LoopChoice *choice = choice_at(machine, scan->measured_index);
    scan->is_measuring = false;
    if (choice->form == FORM_TRYING_PLAIN && has_ended) {
        choice->form = FORM_PLAIN;
    } else if (choice->form == FORM_TRYING_PLAIN && choice->has_ended) {
        start_again(machine, choice, FORM_SWEPT);
    } else if (cost >= LEAST_COST) {
        choice->cost = cost;
        choice->has_ended = has_ended;
        choice->array = scan->array ? scan->array : choice->array;
        choice->first_instruction =
            machine->stack.loops.items[scan->measured_index].since.instructions;
        start_again(machine, choice, FORM_TRYING_SWEEP);
    }
}

void scan_abandon_sweep(Machine *machine) {
    const Scan *scan = machine->scan;
    LoopChoice *choice = choice_at(machine, scan->sweep->loop_index);
    if (!machine->wants_restart) {
        start_again(machine, choice, scan->learned_at ? choice->form : FORM_PLAIN);
    }
}

// A state machine may pass through some states without moving. To see that it cannot do so for
// ever takes a thread for each state.
void scan_note_stall(Machine *machine) {
    LoopChoice *choice = choice_at(machine, machine->scan->sweep->loop_index);
    if (!machine->scan->learned_at && !choice->keeps_constants_apart) {
        choice->keeps_constants_apart = true;
        start_again(machine, choice, choice->form);
    }
    scan_abandon_sweep(machine);
}

// The sweep has ended, or may go on.
static void judge_sweep(Machine *machine, bool has_ended) {
    Scan *scan = machine->scan;
    LoopChoice *choice = choice_at(machine, scan->sweep->loop_index);
    uint64_t cost = read_meter(machine, &scan->sweep_meter);
    bool is_dearer = choice->form == FORM_TRYING_SWEEP && cost > choice->cost;
    if ((has_ended && scan->learned_at) || (is_dearer && choice->has_ended)) {
        scan_abandon_sweep(machine);
    } else if (is_dearer && (has_ended || cost / MOST_LEAD > choice->cost)) {
        choice->cost = cost;
        choice->has_ended = has_ended;
        start_again(machine, choice, FORM_TRYING_PLAIN);
    } else if (has_ended) {
        choice->form = FORM_SWEPT;
    }
}

// A trial is about one run of the loop. Where something else has changed the attempt, that cannot
// be told, and the first run takes its place.
static bool is_on_trial(const Machine *machine, const LoopChoice *choice) {
    return choice->attempt != machine->execution->attempts ||
           machine->budget.instructions >= choice->first_instruction;
}

static bool is_only_thread(const Machine *machine, const FlowLoop *loop) {
    const Frame *frame = machine_frame(machine);
    bool is = frame->position == loop->first;
    for (uint32_t position = loop->first; is && position <= loop->last; position++) {
        is = !machine->stack.waiting.items[frame->first_waiting + position];
    }
    return is;
}

void scan_enter_loop(Machine *machine) {
    const ActiveLoop *active = &VEC_LAST(&machine->stack.loops);
    const LoopChoice *choice = active->loop->choice;
    if (choice->form == FORM_UNTRIED || choice->form == FORM_PLAIN || machine_sweep(machine) ||
        machine_is_replay(machine) || !is_only_thread(machine, active->loop) ||
        (choice->form != FORM_SWEPT && (machine->scan || !is_on_trial(machine, choice)))) {
        return;
    }
    if (machine->caller) {
        machine->wants_restart = true; // a unit has no sweeps
    } else if (choice->form == FORM_TRYING_PLAIN) {
        begin_measuring(machine, machine->stack.loops.count - 1);
    } else if (open_scan(machine)) {
        machine->scan->sweep_meter = loop_meter(active);
        const Allocation *array =
            choice->form == FORM_TRYING_SWEEP ? memory_find(&machine->memory, choice->array) : NULL;
        if (array) {
            machine->scan->array = array->number;
            machine->scan->length = array->capacity;
        }
        sweep_begin(machine);
    }
}

// In its first round, a loop that has counted nothing so far is likely to be.
static bool may_be_steered(const ActiveLoop *active) {
    return active->unknown_rounds || active->has_inner_sweep ||
           (!active->rounds && !active->exit_tests.has_constant_test);
}

// The outermost loop that is worth a trial; or the number of loops. --max-iterations counts the
// rounds of each loop, which a sweep does not; under a budget, the pools take such loops.
static size_t find_candidate(const Machine *machine, bool takes_any) {
    const Execution *execution = machine->execution;
    const CallStack *stack = &machine->stack;
    const Frame *frame = stack->frames.items;
    if (machine->caller || execution->job.limits.max_iterations || execution->job.budget ||
        execution->trial_effort + machine_effort(machine) > EFFORT_FOR_TRIALS) {
        return stack->loops.count;
    }
    for (size_t i = 0; i < stack->loops.count; i++) {
        const ActiveLoop *active = &stack->loops.items[i];
        while (frame < machine_frame(machine) && frame[1].first_loop <= i) {
            frame++;
        }
        if (active->array && active->loop->choice->form == FORM_UNTRIED &&
            (takes_any || may_be_steered(active)) && !function_is_library(frame->flow->function)) {
            return i;
        }
    }
    return stack->loops.count;
}

static bool begin_trial(Machine *machine, bool takes_any) {
    size_t index = find_candidate(machine, takes_any);
    const ActiveLoop *active = &machine->stack.loops.items[index];
    const Allocation *array =
        index < machine->stack.loops.count ? memory_find(&machine->memory, active->array) : NULL;
    Scan *scan = array ? begin_measuring(machine, index) : NULL;
    if (scan) {
        scan->array = array->number;
        scan->length = array->capacity;
        scan->first_round = active->rounds;
    }
    return scan != NULL;
}

void scan_next_round(Machine *machine) {
    const ActiveLoop *active = &VEC_LAST(&machine->stack.loops);
    if (active->array && (active->unknown_rounds || active->has_inner_sweep) && !machine->scan &&
        machine_is_running(machine)) {
        machine_spend(machine, machine->stack.frames.count / SCANNED_PER_STEP);
        begin_trial(machine, false);
    }
}

void scan_end_loop(Machine *machine) {
    Scan *scan = machine->scan;
    size_t index = machine->stack.loops.count - 1;
    if (scan->sweep && scan->sweep->loop_index == index) {
        judge_sweep(machine, true);
        if (scan->sweep->has_split_cursor && index) {
            note_array(machine, scan->array);
            machine->stack.loops.items[index - 1].has_inner_sweep = true;
        }
        sweep_free(scan->sweep);
        scan->sweep = NULL;
    } else if (scan->is_measuring && scan->measured_index == index) {
        judge_plain(machine, read_meter(machine, &scan->plain_meter), true);
    }
    close_scan(machine);
}

// The first measurement also has to see a whole round, to learn from.
static bool has_used_allowance(Machine *machine) {
    Scan *scan = machine->scan;
    const ActiveLoop *active = &machine->stack.loops.items[scan->measured_index];
    const LoopChoice *choice = active->loop->choice;
    uint64_t allowance = active->rounds > scan->first_round ? FIRST_ALLOWANCE : 8 * FIRST_ALLOWANCE;
    return read_meter(machine, &scan->plain_meter) >
           (choice->form == FORM_TRYING_PLAIN ? choice->cost : allowance);
}

void scan_inspect(Machine *machine, const IrInstruction *instruction) {
    Scan *scan = machine->scan;
    bool is_outdated = cursors_learn(machine, instruction) ||
                       (scan->learned_at &&
                        machine->budget.instructions > scan->learned_at + LEARNING_INSTRUCTIONS);
    if (scan->sweep && is_outdated) {
        scan_abandon_sweep(machine);
    } else if (scan->sweep) {
        judge_sweep(machine, false);
    }
    if (scan->is_measuring && !machine->wants_restart && has_used_allowance(machine)) {
        judge_plain(machine, read_meter(machine, &scan->plain_meter), false);
    }
}

void scan_end_attempt(Machine *machine) {
    if (!machine->scan && machine->stack.loops.count &&
        machine->diag->status == ASSIGNER_UNSUPPORTED) {
        begin_trial(machine, true);
    }
    Scan *scan = machine->scan;
    if (!scan) {
        return;
    }
    if (machine->diag->status == ASSIGNER_UNSUPPORTED && (scan->sweep || scan->is_measuring)) {
        *machine->diag = (Diag){0};
        machine->budget.is_exceeded = false;
        if (scan->sweep) {
            scan_abandon_sweep(machine);
        } else {
            judge_plain(machine, UINT64_MAX, false);
        }
    }
    if (scan->sweep) {
        sweep_free(scan->sweep);
    }
    free(scan);
    machine->scan = NULL;
}
