// A global gets its initial value when it is first needed.
#include "interp/access/access.h"

static void initialize(Machine *machine, Allocation *allocation, uint64_t offset, uint32_t index) {
    const IrConstant *constant = &machine->module->constants[index];
    const IrType *type = constant->type;
    if (constant->kind == IR_CONSTANT_DATA) {
        for (uint64_t i = 0; i < type->count && diag_ok(machine->diag); i++) {
            uint64_t at = i * type->element->size;
            memory_write_bytes(&machine->memory, allocation, offset + at,
                               (uint32_t)type->element->store_size,
                               value_from_bytes(machine, constant->bytes + at, type->element));
        }
    } else if (constant->kind == IR_CONSTANT_AGGREGATE && type->kind != IR_TYPE_VECTOR) {
        for (uint64_t i = 0; i < type->count && diag_ok(machine->diag); i++) {
            uint64_t at = type->kind == IR_TYPE_STRUCT ? type->offsets[i] : i * type->element->size;
            initialize(machine, allocation, offset + at, constant->elements[i]);
        }
    } else if (constant->kind != IR_CONSTANT_ZERO && machine_accepts(machine, type)) {
        Value address = allocation_address(allocation->number);
        address = pointer_add(machine->trace, address, num_small((int64_t)offset));
        machine_store(machine, address, type, 1, machine_constant(machine, index));
    }
}

// An initializer is in place before any thread runs, whichever thread asks for it first.
static void initialize_global(Machine *machine, Allocation *allocation) {
    const IrGlobal *global = &machine->module->globals[allocation->number - global_number(0)];
    allocation->needs_initializer = false;
    if (global->initializer == IR_NONE) {
        machine_refuse(machine, "the variable '%s' is declared but not defined", global->name);
    } else if (global->type->size != allocation->capacity) {
        machine_refuse(machine, "the variable '%s' is larger than the limit of 4 GB", global->name);
    } else {
        Guard guard = machine->guard;
        AllocationKind kind = allocation->kind;
        machine->guard = GUARD_ALWAYS;
        allocation->kind = ALLOCATION_GLOBAL;
        initialize(machine, allocation, 0, global->initializer);
        allocation->kind = kind;
        allocation->is_written = false;
        machine->guard = guard;
    }
}

Allocation *machine_allocation(Machine *machine, uint64_t number) {
    Allocation *allocation = memory_find(&machine->memory, number);
    if (allocation && allocation->needs_initializer) {
        initialize_global(machine, allocation);
    }
    return allocation;
}
