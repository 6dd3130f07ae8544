// Decides how far loops and recursion unroll.
//
// A round is unknown if some threads leave in it and others stay. Unrolling goes on for as long as
// an exit compares constants that keep changing, and otherwise for a limited number of unknown
// rounds, in which the values' ranges may still end it. After that the run starts again, with the
// public inputs that steer it pinned, or with the loop capped at --max-iterations.
#include "interp/machine.h"

enum {
    ROUNDS_FOR_RANGES = 256,
    ROUNDS_FOR_ASSERTIONS = 4096, // with a constant test that fails the program or never changes
    LOOKS_BEHIND = 4
};

typedef struct {
    Machine *machine;
    Steering found;
    Term public_condition;
} Observation;

static void note_constants(Observation *observation, uint64_t hash) {
    observation->found.constants = hash_mix(observation->found.constants + 1, hash);
    observation->found.has_constant_test = true;
}

static Value peek(const Machine *machine, uint32_t index) {
    return *machine_slots(machine, machine_frame(machine)->flow->registers[index].slot);
}

static bool is_logic(const IrInstruction *instruction) {
    IrOpcode opcode = instruction->opcode;
    return instruction->type->bits == 1 && instruction->type->kind == IR_TYPE_INTEGER &&
           (opcode == IR_AND || opcode == IR_OR || opcode == IR_XOR || opcode == IR_SELECT ||
            opcode == IR_FREEZE || opcode == IR_PHI);
}

static void examine(Observation *observation, IrOperand operand, int depth);

// The parts of `a && b` are operands, or without optimisation the branches that feed a phi.
static void examine_parts(Observation *observation, const IrInstruction *logic, int depth) {
    const IrFunction *function = machine_frame(observation->machine)->flow->function;
    for (uint32_t i = 0; i < logic->operand_count; i++) {
        IrOperand part = logic->operands[i];
        if (logic->opcode == IR_PHI && part.is_constant &&
            block_terminator(function, logic->blocks[i])->opcode == IR_BRANCH) {
            part = block_terminator(function, logic->blocks[i])->operands[0];
        }
        examine(observation, part, depth + 1);
    }
}

// A register may be left over from an earlier round. That can only change how far we unroll.
static void examine(Observation *observation, IrOperand operand, int depth) {
    Machine *machine = observation->machine;
    if (operand.is_constant) {
        return;
    }
    const IrInstruction *definition =
        machine_frame(machine)->flow->registers[operand.index].definition;
    Term value = peek(machine, operand.index).bits;
    if (definition && is_logic(definition) && depth < LOOKS_BEHIND) {
        examine_parts(observation, definition, depth);
    } else if (term_is_node(value)) {
        if (!observation->found.public_test && !trace_is_private(machine->trace, value)) {
            observation->found.public_test = definition ? definition : machine->instruction;
            observation->public_condition = value;
        }
    } else if (definition && definition->opcode == IR_ICMP) {
        Term a = machine_operand(machine, definition->operands[0])->bits;
        Term b = machine_operand(machine, definition->operands[1])->bits;
        if (term_is_constant(a) && term_is_constant(b)) {
            note_constants(observation, hash_mix(num_low_u64(a), ~num_low_u64(b)));
        }
    } else {
        note_constants(observation, machine->last_comparison + num_low_u64(value));
    }
}

static void observe_exit(Machine *machine, ActiveLoop *active, const IrInstruction *branch,
                         const Observation *observation) {
    const Flow *flow = machine_frame(machine)->flow;
    Steering *steering = &active->steering;
    bool fails = false;
    bool leaves = false;
    for (uint32_t i = 0; i < branch->block_count; i++) {
        uint32_t position = flow->positions[branch->blocks[i]];
        fails = fails || position < flow->doomed_count;
        leaves =
            leaves || (position >= flow->doomed_count && !loop_contains(active->loop, position));
    }
    steering->has_constant_test |= (fails || leaves) && observation->found.has_constant_test;
    if (!leaves) {
        return;
    }
    steering->constants += observation->found.constants;
    steering->public_test =
        steering->public_test ? steering->public_test : observation->found.public_test;
    if (observation->found.public_test && observation->found.public_test == steering->public_test) {
        (void)MACHINE_PUSH(machine, &active->public_conditions, observation->public_condition);
    }
}

void bounds_observe(Machine *machine, const IrInstruction *branch) {
    Frame *frame = machine_frame(machine);
    Observation observation = {.machine = machine};
    if (machine->printed || frame->position < frame->flow->doomed_count) {
        return;
    }
    examine(&observation, branch->operands[0], 0);
    for (size_t i = frame->first_loop; i < machine->loops.count; i++) {
        observe_exit(machine, &machine->loops.items[i], branch, &observation);
    }
    frame->steering.constants += observation.found.constants;
    if (!frame->steering.public_test && observation.found.public_test) {
        frame->steering.public_test = observation.found.public_test;
        frame->public_condition = observation.public_condition;
    }
}

// A loop or a recursion, as far as bounding it goes.
typedef struct {
    const void *key;
    const char *noun;
    const Term *conditions; // that depend on public inputs only
    size_t condition_count;
    bool advances; // its exits compare constants that keep changing
} Repetition;

static bool is_capped(const Machine *machine, Repetition repetition) {
    for (size_t list = repetition.advances; list < 2; list++) {
        for (size_t i = 0; i < machine->execution->capped[list].count; i++) {
            if (machine->execution->capped[list].items[i] == repetition.key) {
                return true;
            }
        }
    }
    return false;
}

static bool try_to_bound(Machine *machine, Repetition repetition) {
    Execution *execution = machine->execution;
    if (execution->job.limits.max_iterations && !is_capped(machine, repetition)) {
        machine->wants_restart =
            MACHINE_PUSH(machine, &execution->capped[repetition.advances], repetition.key);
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

static void limit(Machine *machine, Repetition repetition, uint64_t rounds, bool has_stalled) {
    uint64_t most = machine->execution->job.limits.max_iterations;
    if (is_capped(machine, repetition)) {
        if (rounds > most) {
            machine_fail_if(
                machine, NUM_ONE,
                machine_format(machine,
                               "this %s needs more than %lu rounds; raise --max-iterations",
                               repetition.noun, (unsigned long)most));
        }
    } else if (has_stalled && !try_to_bound(machine, repetition)) {
        refuse_unbounded(machine, repetition);
    }
}

static Repetition loop_repetition(const ActiveLoop *active, bool advances) {
    return (Repetition){active->loop, "loop", active->public_conditions.items,
                        active->public_conditions.count, advances};
}

void bounds_next_round(Machine *machine, ActiveLoop *active) {
    Steering *steering = &active->steering;
    bool advances = steering->constants && steering->constants != active->earlier_constants;
    uint64_t allowance = steering->has_constant_test ? ROUNDS_FOR_ASSERTIONS : ROUNDS_FOR_RANGES;
    bool is_unknown = machine->guard != guard_widest(&machine->guards, active->guard);
    active->advances = advances;
    active->rounds++;
    active->unknown_rounds += is_unknown || active->unknown_rounds;
    active->stalled_rounds = advances ? 0 : active->stalled_rounds + (active->unknown_rounds != 0);
    active->guard = machine->guard;
    active->earlier_constants = advances ? steering->constants : active->earlier_constants;
    steering->constants = 0;
    steering->has_constant_test = false;
    machine->instruction = active->loop->exit;
    if (active->unknown_rounds) {
        limit(machine, loop_repetition(active, advances),
              active->rounds + active->loop->tests_at_end, active->stalled_rounds > allowance);
    }
}

void bounds_overrun(Machine *machine) {
    const IrInstruction *access = machine->instruction;
    const ActiveLoop *active = machine->loops.count ? &VEC_LAST(&machine->loops) : NULL;
    if (active && active->unknown_rounds && !active->advances) {
        machine->instruction = active->loop->exit;
        try_to_bound(machine, loop_repetition(active, false));
        machine->instruction = access;
    }
}

// `outer` is the function's previous frame. Any frame from there on may hold the deciding test.
static Repetition recursion(const Machine *machine, const Frame *outer, bool advances) {
    const Frame *frame = outer;
    while (frame < machine_frame(machine) && !frame->steering.public_test) {
        frame++;
    }
    return (Repetition){outer->flow->function, "recursion", &frame->public_condition,
                        frame->steering.public_test != NULL, advances};
}

void bounds_enter(Machine *machine, Frame *frame) {
    const Frame *outer = &machine->frames.items[frame->outer - 1];
    uint64_t earlier =
        outer->outer ? machine->frames.items[outer->outer - 1].steering.constants : 0;
    bool advances = outer->steering.constants && outer->steering.constants != earlier;
    bool is_unknown = machine->guard != guard_widest(&machine->guards, outer->entry);
    frame->unknown_depth = outer->unknown_depth + (is_unknown || outer->unknown_depth);
    if (frame->unknown_depth) {
        limit(machine, recursion(machine, outer, advances), frame->unknown_depth,
              !advances && frame->unknown_depth > ROUNDS_FOR_RANGES);
    }
}

void bounds_recover(Machine *machine) {
    Repetition longest = {0};
    uint64_t rounds = 0;
    const IrInstruction *place = machine->instruction;
    for (size_t i = 0; i < machine->loops.count; i++) {
        const ActiveLoop *active = &machine->loops.items[i];
        if (active->unknown_rounds > rounds) {
            rounds = active->unknown_rounds;
            longest = loop_repetition(active, true);
            place = active->loop->exit;
        }
    }
    for (size_t i = 0; i < machine->frames.count; i++) {
        const Frame *frame = &machine->frames.items[i];
        if (frame->unknown_depth > rounds) {
            rounds = frame->unknown_depth;
            longest = recursion(machine, &machine->frames.items[frame->outer - 1], true);
            place = machine->frames.items[i - 1].call;
        }
    }
    if (!rounds || machine->diag->status != ASSIGNER_UNSUPPORTED ||
        (!machine->is_over_limit && machine->execution->job.limits.max_iterations)) {
        return;
    }
    Diag error = *machine->diag;
    *machine->diag = (Diag){0};
    machine->instruction = place;
    if (!try_to_bound(machine, longest)) {
        *machine->diag = error;
        if (machine->is_over_limit && !machine->execution->job.limits.max_iterations) {
            diag_note(
                machine->diag, place->place,
                "the end of this %s depends on a private input; bound it with --max-iterations N",
                longest.noun);
        }
    }
}
