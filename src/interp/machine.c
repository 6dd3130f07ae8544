// The main loop.
#include "interp/machine.h"

#include "interp/intrinsic.h"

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
                         .limits = limits_with_defaults(execution->job.limits),
                         .earlier_limbs = trace->numbers->limbs_handled,
                         .earlier_number_bytes = trace->numbers->bytes_held,
                         .outer_site = IR_NONE};
    machine->memory.most_bytes = machine->limits.max_memory;
    // A third more is for lowering.
    trace->most_nodes = machine->limits.max_operations + machine->limits.max_operations / 3;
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

// Checking every instruction would slow them all, and few take long.
static bool count_instruction(Machine *machine, const IrInstruction *instruction) {
    enum { STRIDE = 16, QUICK_BITS = 512 };
    const IrType *type = instruction->operand_count ? instruction->operands[0].type : NULL;
    uint64_t leaves = instruction->type->leaves + (type ? type->leaves : 0);
    machine->extra_instructions += leaves > 2 ? leaves - 2 : 0;
    bool is_quick =
        leaves <= 2 && instruction->opcode != IR_CALL && instruction->type->bits <= QUICK_BITS;
    machine->instructions++;
    return (++machine->unchecked % STRIDE && is_quick) || machine_within_limits(machine);
}

// Half of optimised code can be markers of lifetimes. One that has run before needs no checks.
static bool is_known_marker(const Machine *machine, const IrInstruction *instruction) {
    if (instruction->opcode != IR_CALL || instruction->result != IR_NONE ||
        machine->execution->job.keeps_log) {
        return false;
    }
    IrOperand callee = instruction->operands[instruction->operand_count - 1];
    const IrConstant *constant =
        callee.is_constant ? &machine->module->constants[callee.index] : NULL;
    const Intrinsic *intrinsic = constant && constant->kind == IR_CONSTANT_FUNCTION
                                     ? machine->execution->intrinsics[constant->index]
                                     : NULL;
    return intrinsic && intrinsic->run == intrinsic_ignore && !intrinsic->signature;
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
        if (is_known_marker(machine, instruction)) {
            machine->instructions++;
            continue;
        }
        if (machine->execution->job.keeps_sites && !machine->printed) {
            machine->trace->site = machine_site(machine) + 1;
        }
        if (instruction->opcode == IR_UNSUPPORTED) {
            machine_refuse(machine, "%s is not supported", instruction->unsupported);
        } else if (accepts_types(machine, instruction) && count_instruction(machine, instruction)) {
            run_instruction(machine, instruction);
        }
    }
}
