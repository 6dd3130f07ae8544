// The main loop.
#include "interp/run/sweep.h"

static void run_alloca(Machine *machine, const IrInstruction *instruction, Value *result) {
    Trace *trace = machine->trace;
    Term count = machine_operand(machine, instruction->operands[0])->bits;
    Term size = trace_mul(trace, count, num_from_u64(trace->numbers, instruction->allocated->size));
    const Sweep *sweep = frame_sweep(machine);
    *result = sweep && sweep->call ? sweep_local(machine, instruction, size)
                                   : machine_allocate(machine, ALLOCATION_STACK, size);
}

static void run_phi(const Machine *machine, const IrInstruction *instruction, Value *result) {
    const FlowRegister *phi = &machine_frame(machine)->flow->registers[instruction->result];
    for (uint64_t i = 0; i < instruction->type->leaves; i++) {
        result[i] = machine_slots(machine, phi->staging)[i];
    }
}

static bool accepts_types(Machine *machine, const IrInstruction *instruction) {
    bool accepted = machine_accepts(machine, instruction->type);
    for (uint32_t i = 0;
         accepted && instruction->opcode != IR_CALL && i < instruction->operand_count; i++) {
        accepted = machine_accepts(machine, instruction->operands[i].type);
    }
    return accepted;
}

static Value accessed_pointer(Machine *machine, IrOperand operand) {
    Value pointer = *machine_operand(machine, operand);
    if (machine->stack.watched_loops) {
        bounds_note_access(machine, pointer);
    }
    return pointer;
}

static void run_load(Machine *machine, const IrInstruction *load, Value *result) {
    Value pointer = accessed_pointer(machine, load->operands[0]);
    machine_load(machine, pointer, load->type, load->alignment, result);
    if (term_is_node(pointer.bits) && load->type->leaves) {
        scan_note_load(machine, pointer, *result);
    }
}

static void run_instruction(Machine *machine, const IrInstruction *instruction) {
    const FlowRegister *registers = machine_frame(machine)->flow->registers;
    const IrOperand *operands = instruction->operands;
    Value *result = machine_slots(
        machine, instruction->result == IR_NONE ? 0 : registers[instruction->result].slot);
    switch (instruction->opcode) {
    case IR_CALL:
        calls_begin(machine, instruction);
        return;
    case IR_JUMP:
    case IR_BRANCH:
    case IR_SWITCH:
    case IR_RETURN:
    case IR_UNREACHABLE:
        machine_commit(machine, instruction);
        growth_branch(machine, instruction);
        control_terminator(machine, instruction);
        return;
    case IR_ALLOCA:
        run_alloca(machine, instruction, result);
        break;
    case IR_LOAD:
        run_load(machine, instruction, result);
        break;
    case IR_STORE:
        machine_store(machine, accessed_pointer(machine, operands[1]), operands[0].type,
                      instruction->alignment, machine_operand(machine, operands[0]));
        break;
    case IR_PHI:
        run_phi(machine, instruction, result);
        break;
    default:
        machine_compute(machine, instruction, result);
        break;
    }
    machine_commit(machine, instruction);
}

// Checking every instruction would slow them all, and few take long.
static bool count_instruction(Machine *machine, const IrInstruction *instruction) {
    enum { STRIDE = 16, QUICK_BITS = 512 };
    const IrType *type = instruction->operand_count ? instruction->operands[0].type : NULL;
    uint64_t leaves = instruction->type->leaves + (type ? type->leaves : 0);
    machine->budget.steps += leaves > 2 ? (leaves - 2) * STEPS_PER_INSTRUCTION : 0;
    bool is_quick =
        leaves <= 2 && instruction->opcode != IR_CALL && instruction->type->bits <= QUICK_BITS;
    return (++machine->budget.instructions % STRIDE && is_quick) || machine_within_limits(machine);
}

static bool may_run(Machine *machine, const IrInstruction *instruction) {
    if (!accepts_types(machine, instruction) || !count_instruction(machine, instruction)) {
        return false;
    }
    if (machine->recorder) {
        machine->repeater->inspect(machine, instruction);
    }
    if (machine->scan) {
        scan_inspect(machine, instruction);
    }
    return !machine->wants_restart;
}

static uint32_t site_for_nodes(Machine *machine, const IrInstruction *instruction) {
    const Frame *frame = machine_frame(machine);
    if (machine->execution->job.keeps_sites && !machine_is_replay(machine)) {
        return machine_site(machine) + 1;
    }
    return frame->first_spot + (uint32_t)(instruction - frame->flow->function->instructions);
}

void machine_continue(Machine *machine) {
    while (machine->stack.frames.count && diag_ok(machine->diag) && !machine->wants_restart) {
        if (machine->guard == NO_GUARD) {
            if (!control_next_block(machine)) {
                calls_return(machine);
            }
            continue;
        }
        const IrInstruction *instruction = machine->instruction = machine_frame(machine)->next++;
        machine->trace->site = site_for_nodes(machine, instruction);
        if (machine->pooler && machine->pooler->departs(machine, instruction)) {
            continue;
        }
        if (instruction->opcode == IR_UNSUPPORTED) {
            machine_refuse(machine, "%s is not supported", instruction->unsupported);
        } else if (may_run(machine, instruction)) {
            run_instruction(machine, instruction);
        }
    }
}

void machine_run(Machine *machine, const IrFunction *function, const Value *arguments) {
    machine->trace->site = 0; // nothing calls it
    calls_enter(machine, function, arguments);
    machine_continue(machine);
}
