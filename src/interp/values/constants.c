// Constants, each worked out when it is first needed.
#include "interp/values/values.h"

Value value_from_bytes(Machine *machine, const uint8_t *bytes, const IrType *type) {
    Num number = num_from_bytes(machine->trace->numbers, bytes, type->store_size);
    return (Value){num_bits(machine->trace->numbers, number, 0, type->bits), NUM_ZERO};
}

static void flatten(Machine *machine, const IrConstant *constant, Value *leaves) {
    const IrType *type = constant->type;
    switch (constant->kind) {
    case IR_CONSTANT_ZERO:
        break;
    case IR_CONSTANT_NUMBER:
        *leaves = value_from_bytes(machine, constant->bytes, type);
        break;
    case IR_CONSTANT_DATA:
        for (uint64_t i = 0; i < type->count; i++) {
            leaves[i] =
                value_from_bytes(machine, constant->bytes + i * type->element->size, type->element);
        }
        break;
    case IR_CONSTANT_AGGREGATE:
        for (uint64_t i = 0; i < type->count; i++) {
            const IrConstant *element = &machine->module->constants[constant->elements[i]];
            flatten(machine, element, leaves);
            leaves += element->type->leaves;
        }
        break;
    case IR_CONSTANT_GLOBAL:
        *leaves = allocation_address(global_number(constant->index));
        break;
    case IR_CONSTANT_FUNCTION:
        *leaves = allocation_address(function_number(machine->module, constant->index));
        break;
    case IR_CONSTANT_EXPRESSION:
        if (machine_accepts(machine, type)) {
            machine_compute(machine, constant->expression, leaves);
        }
        break;
    case IR_CONSTANT_UNSUPPORTED:
        machine_refuse(machine, "%s is not supported", constant->unsupported);
        break;
    }
}

const Value *machine_constant(Machine *machine, uint32_t index) {
    if (!machine->caches.constants[index]) {
        const IrConstant *constant = &machine->module->constants[index];
        Value *leaves = ARENA_NEW(&machine->arena, Value, constant->type->leaves + 1);
        if (!leaves) {
            // The registers are readable, and by now their values do not matter.
            diag_out_of_memory(machine->diag);
            return machine->stack.registers.items;
        }
        flatten(machine, constant, leaves);
        machine->caches.constants[index] = leaves;
    }
    return machine->caches.constants[index];
}
