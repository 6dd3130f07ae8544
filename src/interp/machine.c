// The main loop.
#include "interp/machine.h"

// Below the trace's own limit, so that there is room left to lower it.
enum { MAX_TRACED_NODES = 3 << 23 };

static bool add_static_allocations(Machine *machine) {
    const IrModule *module = machine->module;
    for (uint32_t i = 0; i < module->global_count; i++) {
        const IrGlobal *global = &module->globals[i];
        // One that is too large is refused when it is used.
        uint64_t size = global->type->size >> OFFSET_BITS ? 0 : global->type->size;
        Allocation *allocation = memory_allocate(
            &machine->memory, global->is_constant ? ALLOCATION_CONSTANT : ALLOCATION_GLOBAL,
            GUARD_ALWAYS, size);
        if (!allocation) {
            return false;
        }
        allocation->needs_initializer = true;
    }
    machine->memory.next_number += module->function_count;
    return true;
}

bool machine_init(Machine *machine, Execution *execution, Trace *trace) {
    const IrModule *module = execution->job.module;
    *machine = (Machine){.execution = execution,
                         .module = module,
                         .trace = trace,
                         .diag = trace->diag,
                         .memory = {.trace = trace, .guards = &machine->guards, .next_number = 1},
                         .guard = GUARD_ALWAYS,
                         .outer_site = IR_NONE};
    machine->innermost = ARENA_NEW(&machine->arena, uint32_t, module->function_count);
    machine->constants = ARENA_NEW(&machine->arena, Value *, module->constant_count);
    return ((machine->innermost && machine->constants) || diag_out_of_memory(machine->diag)) &&
           guards_init(&machine->guards, trace) && add_static_allocations(machine);
}

void machine_free(Machine *machine) {
    for (size_t i = 0; i < machine->loops.count; i++) {
        VEC_FREE(&machine->loops.items[i].public_conditions);
    }
    guards_free(&machine->guards);
    memory_free(&machine->memory);
    VEC_FREE(&machine->frames);
    VEC_FREE(&machine->registers);
    VEC_FREE(&machine->waiting);
    VEC_FREE(&machine->loops);
    VEC_FREE(&machine->allocas);
    VEC_FREE(&machine->result);
    VEC_FREE(&machine->marks);
    VEC_FREE(&machine->fields);
    candidates_free(&machine->candidates);
    arena_free(&machine->arena);
}

static void run_alloca(Machine *machine, const IrInstruction *instruction, Value *result) {
    Trace *trace = machine->trace;
    Term count = machine_operand(machine, instruction->operands[0])->bits;
    Term size = trace_mul(trace, count, num_from_u64(trace->numbers, instruction->allocated->size));
    *result = machine_allocate(machine, ALLOCATION_STACK, size);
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
        control_terminator(machine, instruction);
        return;
    case IR_ALLOCA:
        run_alloca(machine, instruction, result);
        break;
    case IR_LOAD:
        machine_load(machine, *machine_operand(machine, operands[0]), instruction->type,
                     instruction->alignment, result);
        break;
    case IR_STORE:
        machine_store(machine, *machine_operand(machine, operands[1]), operands[0].type,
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

static bool within_limits(Machine *machine) {
    uint64_t most = machine->execution->job.limits.max_instructions;
    machine->is_over_limit =
        ++machine->instructions > most || machine->trace->nodes.count > MAX_TRACED_NODES;
    if (machine->instructions > most) {
        machine_refuse(
            machine,
            "the program runs more than %lu instructions, which is the limit; if it does "
            "end, raise it with --max-instructions",
            (unsigned long)most);
    } else if (machine->is_over_limit) {
        machine_refuse(machine, "the circuit needs more than %d operations, which is the limit",
                       MAX_TRACED_NODES);
    }
    return !machine->is_over_limit;
}

void machine_run(Machine *machine, const IrFunction *function, const Value *arguments) {
    calls_enter(machine, function, arguments);
    while (machine->frames.count && diag_ok(machine->diag) && !machine->wants_restart) {
        if (machine->guard == NO_GUARD) {
            if (!control_next_block(machine)) {
                calls_return(machine);
            }
            continue;
        }
        const IrInstruction *instruction = machine->instruction = machine_frame(machine)->next++;
        if (machine->execution->job.keeps_sites && !machine->printed) {
            machine->trace->site = machine_site(machine) + 1;
        }
        if (instruction->opcode == IR_UNSUPPORTED) {
            machine_refuse(machine, "%s is not supported", instruction->unsupported);
        } else if (within_limits(machine) && accepts_types(machine, instruction)) {
            run_instruction(machine, instruction);
        }
    }
}
