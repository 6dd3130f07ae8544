#include "interp/machine/machine.h"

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
                         .budget = budget_for_attempt(execution, trace->numbers),
                         .outer_site = IR_NONE};
    machine->memory.most_bytes = machine->budget.limits.max_memory;
    uint64_t instructions = machine->budget.allowed.instructions;
    machine->caches.candidates.most_steps = instructions < UINT64_MAX / STEPS_PER_INSTRUCTION
                                                ? (instructions + 1) * STEPS_PER_INSTRUCTION
                                                : UINT64_MAX;
    // A third more is for lowering.
    trace->most_nodes =
        machine->budget.limits.max_operations + machine->budget.limits.max_operations / 3;
    machine->stack.innermost = ARENA_NEW(&machine->arena, uint32_t, module->function_count);
    machine->caches.constants = ARENA_NEW(&machine->arena, Value *, module->constant_count);
    return ((machine->stack.innermost && machine->caches.constants) ||
            diag_out_of_memory(machine->diag)) &&
           guards_init(&machine->guards, trace) && add_static_allocations(machine);
}

void machine_free(Machine *machine) {
    while (machine->stack.loops.count) {
        bounds_end_loop(machine);
    }
    guards_free(&machine->guards);
    memory_free(&machine->memory);
    VEC_FREE(&machine->stack.frames);
    VEC_FREE(&machine->stack.registers);
    VEC_FREE(&machine->stack.waiting);
    VEC_FREE(&machine->stack.loops);
    VEC_FREE(&machine->stack.allocas);
    VEC_FREE(&machine->stack.result);
    VEC_FREE(&machine->caches.is_hinted);
    VEC_FREE(&machine->caches.marks);
    VEC_FREE(&machine->caches.fields);
    for (size_t i = 0; i < machine->caches.columns.count; i++) {
        INTERN_FREE(&machine->caches.columns.items[i].elements);
    }
    INTERN_FREE(&machine->caches.columns);
    INTERN_FREE(&machine->caches.addresses);
    candidates_free(&machine->caches.candidates);
    arena_free(&machine->arena);
}
