// Finds what the branches that may end a loop or a recursion compare, for the rules of
// machine/bounds.c. A condition is taken apart at `&&`, `||` and `!`, and each part is of one kind:
//
//   constant  It compares two constants; if it came from a call or from memory, the last two that
//             were compared. A round is counted if these differ from the round before.
//   public    It depends on public inputs only, which can be pinned.
//   private   It says nothing.
#include "interp/run/run.h"

enum { LOOKS_BEHIND = 4 };

typedef struct {
    Machine *machine;
    ExitTests found;
    Term public_condition;
} Observation;

static void note_constants(Observation *observation, uint64_t hash) {
    observation->found.constants = hash_mix(observation->found.constants + 1, hash);
    observation->found.has_constant_test = true;
}

static void narrow_gap(ExitTests *tests, uint64_t gap) {
    tests->gap = gap && (!tests->gap || gap < tests->gap) ? gap : tests->gap;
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
    machine_spend(machine, 1);
    if (operand.is_constant || !diag_ok(machine->diag)) {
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
            uint64_t gap = num_low_u64(a) - num_low_u64(b);
            narrow_gap(&observation->found, gap < -gap ? gap : -gap);
        }
    } else {
        note_constants(observation, machine->last_comparison + num_low_u64(value));
    }
}

static void observe_exit(Machine *machine, ActiveLoop *active, const IrInstruction *branch,
                         const Observation *observation) {
    const Flow *flow = machine_frame(machine)->flow;
    ExitTests *tests = &active->exit_tests;
    bool fails = false;
    bool leaves = false;
    machine_spend(machine, 1 + branch->block_count / 2);
    for (uint32_t i = 0; i < branch->block_count; i++) {
        uint32_t position = flow->positions[branch->blocks[i]];
        fails = fails || position < flow->doomed_count;
        leaves =
            leaves || (position >= flow->doomed_count && !loop_contains(active->loop, position));
    }
    tests->has_constant_test |= (fails || leaves) && observation->found.has_constant_test;
    if (!leaves) {
        return;
    }
    tests->constants += observation->found.constants;
    narrow_gap(tests, observation->found.gap);
    tests->public_test = tests->public_test ? tests->public_test : observation->found.public_test;
    if (observation->found.public_test && observation->found.public_test == tests->public_test) {
        MACHINE_PUSH(machine, &active->public_conditions, observation->public_condition);
    }
}

void exit_tests_observe(Machine *machine, const IrInstruction *branch) {
    Frame *frame = machine_frame(machine);
    Observation observation = {.machine = machine};
    if (machine_is_replay(machine) || frame->position < frame->flow->doomed_count) {
        return;
    }
    examine(&observation, branch->operands[0], 0);
    for (size_t i = frame->first_loop; i < machine->stack.loops.count; i++) {
        observe_exit(machine, &machine->stack.loops.items[i], branch, &observation);
    }
    frame->exit_tests.constants += observation.found.constants;
    if (!frame->exit_tests.public_test && observation.found.public_test) {
        frame->exit_tests.public_test = observation.found.public_test;
        frame->public_condition = observation.public_condition;
    }
}
