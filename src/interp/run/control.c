// Threads within a frame. A branch on an unknown condition splits its thread; each part waits at
// its block, where it merges with any other that arrives before that block's turn.
#include "interp/run/sweep.h"
#include "ir/causes.h"
#include "trace/word.h"

static Guard *waiting_at(const Machine *machine, uint32_t position) {
    return &machine->stack.waiting.items[machine_frame(machine)->first_waiting + position];
}

static void merge_values(Machine *machine, Guard earlier, Value *merged, const Value *values,
                         uint64_t count) {
    Term is_this = earlier ? guard_choice(&machine->guards, machine->guard, earlier) : NUM_ONE;
    // What has become known again must not go into the next round of a loop as a selection.
    Guard knowing =
        machine->guards.nodes.items[machine->guard].knows_arms ? machine->guard : NO_GUARD;
    for (uint64_t i = 0; i < count; i++) {
        Value value = value_resolve(&machine->guards, knowing, values[i]);
        merged[i] = value_merge(machine->trace, is_this, value, merged[i]);
    }
}

void control_merge(Machine *machine, Guard *guard, Value *merged, const Value *values,
                   uint64_t count) {
    merge_values(machine, *guard, merged, values, count);
    *guard = *guard ? guard_join(&machine->guards, machine->guard, *guard) : machine->guard;
    machine->guard = NO_GUARD;
}

static void arrive(Machine *machine, Guard guard, uint32_t block) {
    Frame *frame = machine_frame(machine);
    const Flow *flow = frame->flow;
    uint32_t position = flow->positions[block];
    Guard *waiting = waiting_at(machine, position);
    machine->guard = guard;
    if (guard == NO_GUARD) {
        return;
    }
    if (machine->scan && sweep_orders(machine, position)) {
        sweep_arrive(machine, position);
        return;
    }
    const IrInstruction *phi = &flow->function->instructions[flow->function->blocks[block].first];
    for (; phi->opcode == IR_PHI && machine_accepts(machine, phi->type); phi++) {
        IrOperand incoming = flow_incoming(flow, phi, flow->blocks[frame->position]);
        machine_spend(machine, *waiting ? phi->type->leaves * STEPS_PER_NODE : 0);
        merge_values(machine, *waiting,
                     machine_slots(machine, flow->registers[phi->result].staging),
                     machine_operand(machine, incoming), phi->type->leaves);
    }
    if (position < flow->doomed_count && !*waiting) {
        bool is_first = !frame->doomed_waiting++ || position < frame->doomed_cursor;
        frame->doomed_cursor = is_first ? position : frame->doomed_cursor;
    }
    control_merge(machine, waiting, NULL, NULL, 0);
}

void control_wait(Machine *machine, uint32_t position, const Value *phis) {
    const Flow *flow = machine_frame(machine)->flow;
    const IrFunction *function = flow->function;
    Guard *waiting = waiting_at(machine, position);
    const IrInstruction *phi =
        &function->instructions[function->blocks[flow->blocks[position]].first];
    for (; phi->opcode == IR_PHI; phis += phi->type->leaves, phi++) {
        merge_values(machine, *waiting,
                     machine_slots(machine, flow->registers[phi->result].staging), phis,
                     phi->type->leaves);
    }
    control_merge(machine, waiting, NULL, NULL, 0);
}

static GuardPair split(Machine *machine, Guard guard, Term condition) {
    return machine_sweep(machine) ? sweep_split(machine, guard, condition)
                                  : guard_split(&machine->guards, guard, condition);
}

static uint32_t constant_case(Machine *machine, const IrInstruction *instruction, Term value) {
    uint32_t i = 1;
    while (i < instruction->operand_count &&
           !num_equal(value, machine_operand(machine, instruction->operands[i])->bits)) {
        i++;
    }
    machine_spend(machine, i / 2);
    return instruction->blocks[i < instruction->operand_count ? i : 0];
}

static void run_switch(Machine *machine, const IrInstruction *instruction) {
    IrOperand tested = instruction->operands[0];
    Term value = machine_operand(machine, tested)->bits;
    Guard rest = machine->guard;
    if (term_is_constant(value)) {
        arrive(machine, rest, constant_case(machine, instruction, value));
        return;
    }
    for (uint32_t i = 1; rest && i < instruction->operand_count && diag_ok(machine->diag); i++) {
        Term label = machine_operand(machine, instruction->operands[i])->bits;
        GuardPair sides =
            split(machine, rest, word_equal(machine->trace, value, label, tested.type->bits));
        machine_spend(machine, STEPS_PER_INSTRUCTION);
        assertions_note_branch(machine, sides);
        arrive(machine, sides.if_set, instruction->blocks[i]);
        rest = sides.if_clear;
    }
    arrive(machine, rest, instruction->blocks[0]);
}

static void run_return(Machine *machine, const IrInstruction *instruction) {
    Frame *frame = machine_frame(machine);
    bool has_value = instruction->operand_count > 0;
    control_merge(machine, &frame->returned, machine_slots(machine, frame->flow->result_slot),
                  has_value ? machine_operand(machine, instruction->operands[0]) : NULL,
                  has_value ? instruction->operands[0].type->leaves : 0);
}

void control_terminator(Machine *machine, const IrInstruction *instruction) {
    if (instruction->opcode == IR_BRANCH || instruction->opcode == IR_SWITCH) {
        exit_tests_observe(machine, instruction);
    }
    if (instruction->opcode == IR_JUMP) {
        arrive(machine, machine->guard, instruction->blocks[0]);
    } else if (instruction->opcode == IR_BRANCH) {
        Term condition = machine_operand(machine, instruction->operands[0])->bits;
        GuardPair sides = split(machine, machine->guard, condition);
        assertions_note_branch(machine, sides);
        arrive(machine, sides.if_set, instruction->blocks[0]);
        arrive(machine, sides.if_clear, instruction->blocks[1]);
    } else if (instruction->opcode == IR_SWITCH) {
        run_switch(machine, instruction);
    } else if (instruction->opcode == IR_RETURN) {
        run_return(machine, instruction);
    } else {
        machine_fail_if(machine, NUM_ONE, CAUSE_UNREACHABLE);
    }
}

static ActiveLoop *innermost_loop(const Machine *machine) {
    return machine->stack.loops.items &&
                   machine->stack.loops.count > machine_frame(machine)->first_loop
               ? &VEC_LAST(&machine->stack.loops)
               : NULL;
}

static void push_loop(Machine *machine, const FlowLoop *loop) {
    if (!machine->stack.loops.count) {
        machine->stack.unknown_rounds = 0;
    }
    MACHINE_PUSH(machine, &machine->stack.loops,
                 (ActiveLoop){.loop = loop,
                              .since = machine_progress(machine),
                              .placed = machine->budget.placed,
                              .guard = machine->guard,
                              .start = bounds_spent(machine)});
}

static void enter_loops(Machine *machine, uint32_t index) {
    const Flow *flow = machine_frame(machine)->flow;
    const ActiveLoop *active = innermost_loop(machine);
    if (index != IR_NONE && (!active || active->loop != &flow->loops[index]) &&
        !(machine->scan && sweep_orders(machine, flow->loops[index].first))) {
        enter_loops(machine, flow->loops[index].parent);
        push_loop(machine, &flow->loops[index]);
        if (diag_ok(machine->diag)) {
            scan_enter_loop(machine);
        }
    }
}

static void resume(Machine *machine, uint32_t position) {
    Frame *frame = machine_frame(machine);
    const IrFunction *function = frame->flow->function;
    machine->guard = guard_settle(&machine->guards, *waiting_at(machine, position));
    *waiting_at(machine, position) = NO_GUARD;
    frame->position = position;
    frame->next = &function->instructions[function->blocks[frame->flow->blocks[position]].first];
    if (position < frame->flow->doomed_count) {
        frame->doomed_waiting--;
    } else {
        frame->cursor = position + 1;
    }
}

void control_start_loop(Machine *machine, const FlowLoop *loop) {
    *waiting_at(machine, loop->first) = machine->guard;
    resume(machine, loop->first);
    push_loop(machine, loop);
}

void control_resume(Machine *machine, uint32_t position, const IrInstruction *instruction) {
    Frame *frame = machine_frame(machine);
    frame->position = position;
    frame->cursor = position < frame->flow->doomed_count ? frame->flow->count : position + 1;
    frame->next = instruction;
    enter_loops(machine, frame->flow->loop_at[position]);
}

static uint32_t first_waiting(Machine *machine, uint32_t start, uint32_t end) {
    const Guard *waiting = waiting_at(machine, 0);
    uint32_t position = start;
    while (position < end && !waiting[position]) {
        position++;
    }
    machine_spend(machine, (position - start) / SCANNED_PER_STEP);
    return position;
}

bool control_next_block(Machine *machine) {
    Frame *frame = machine_frame(machine);
    const Flow *flow = frame->flow;
    if (frame->doomed_waiting) {
        frame->doomed_cursor = first_waiting(machine, frame->doomed_cursor, flow->doomed_count);
        resume(machine, frame->doomed_cursor);
        return true;
    }
    for (;;) {
        ActiveLoop *active = innermost_loop(machine);
        uint32_t end = active ? active->loop->last + 1 : flow->count;
        frame->cursor = first_waiting(machine, frame->cursor, end);
        if (frame->cursor < end) {
            resume(machine, frame->cursor);
            enter_loops(machine, flow->loop_at[frame->position]);
            return true;
        }
        if (frame_sweep(machine) && (!active || active->loop == frame_sweep(machine)->loop)) {
            return sweep_next_block(machine);
        }
        if (!active) {
            return false;
        }
        if (*waiting_at(machine, active->loop->first)) {
            resume(machine, active->loop->first);
            bounds_next_round(machine, active);
            scan_next_round(machine);
            if (machine->repeater) {
                machine->repeater->start_round(machine, active);
            }
            return true;
        }
        if (machine->scan) {
            scan_end_loop(machine);
        }
        bounds_end_loop(machine);
    }
}
