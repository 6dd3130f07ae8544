#include "interp/values/values.h"

const Value *machine_kept_operand(Machine *machine, IrOperand operand) {
    const FlowRegister *source = &machine_frame(machine)->flow->registers[operand.index];
    const Value *kept = machine_slots(machine, source->kept);
    Value *slots = machine_slots(machine, source->kept + (uint32_t)operand.type->leaves);
    for (uint64_t i = 0; i < operand.type->leaves; i++) {
        slots[i] = value_resolve(&machine->guards, machine->guard, kept[i]);
    }
    return slots;
}

static void log_instruction(Machine *machine, const IrInstruction *instruction) {
    Execution *execution = machine->execution;
    const Flow *flow = machine_frame(machine)->flow;
    LogEntry entry = {instruction, flow->function, machine_guard(machine),
                      execution->log_values.count};
    bool done = MACHINE_PUSH(machine, &execution->log, entry);
    for (uint64_t i = 0; done && instruction->result != IR_NONE && i < instruction->type->leaves;
         i++) {
        Value leaf = machine_slots(machine, flow->registers[instruction->result].slot)[i];
        done = MACHINE_PUSH(machine, &execution->log_values, leaf.bits);
    }
}

static bool is_null(Value value) {
    return num_is(value.bits, 0) && num_is(value.origin, 0);
}

// A copy that has never been set is nobody's. Leaving its null out keeps a pointer's range within
// its allocation.
void machine_keep(Machine *machine, Value *kept, Value value, const IrType *type) {
    Frame *frame = machine_frame(machine);
    bool is_pointer = type->kind == IR_TYPE_POINTER;
    frame->has_kept_null |= is_pointer && is_null(value);
    *kept = is_pointer && is_null(*kept) && !frame->has_kept_null
                ? value
                : value_assign(&machine->guards, machine->guard, frame->entry, value, *kept);
}

void machine_commit(Machine *machine, const IrInstruction *instruction) {
    if (!machine_is_running(machine)) {
        return;
    }
    if (machine->execution->job.keeps_log && !machine_is_replay(machine) && !machine->segment) {
        log_instruction(machine, instruction);
    }
    const Frame *frame = machine_frame(machine);
    const FlowRegister *target =
        instruction->result == IR_NONE ? NULL : &frame->flow->registers[instruction->result];
    for (uint64_t i = 0; target && target->kept != IR_NONE && i < instruction->type->leaves; i++) {
        machine_keep(machine, machine_slots(machine, target->kept) + i,
                     machine_slots(machine, target->slot)[i], instruction->type);
    }
}

bool machine_accepts_unusual(Machine *machine, const IrType *type) {
    if (type->unsupported) {
        machine_refuse(machine, "the type %s is not supported", type->unsupported->name);
        return false;
    }
    if (type->kind == IR_TYPE_INTEGER) {
        machine_refuse(machine, "%s is wider than the limit of %d bits", type->name,
                       MAX_INTEGER_BITS);
        return false;
    }
    if (type->leaves > MAX_LEAVES) {
        machine_refuse(machine, "%s holds more than %d values, which is the limit", type->name,
                       MAX_LEAVES);
        return false;
    }
    if (type->kind == IR_TYPE_VECTOR && type->leaves * type->element->bits > MAX_VECTOR_BITS) {
        machine_refuse(machine, "%s is wider than the limit of %d bits", type->name,
                       MAX_VECTOR_BITS);
        return false;
    }
    machine_spend(machine, type->kind == IR_TYPE_STRUCT ? type->count : 0);
    bool accepted =
        diag_ok(machine->diag) && (!type->element || machine_accepts(machine, type->element));
    for (uint64_t i = 0; accepted && type->kind == IR_TYPE_STRUCT && i < type->count; i++) {
        accepted = machine_accepts(machine, type->members[i]);
    }
    return accepted;
}
