// Instructions that only move leaves or bits about.
#include <string.h>

#include "interp/values/values.h"

static void copy_leaves(Value *to, const Value *from, const IrType *type) {
    memmove(to, from, type->leaves * sizeof *to);
}

static void select_leaves(Machine *machine, const IrInstruction *instruction, Value *result) {
    Trace *trace = machine->trace;
    const Value *conditions = machine_operand(machine, instruction->operands[0]);
    const Value *if_set = machine_operand(machine, instruction->operands[1]);
    const Value *if_clear = machine_operand(machine, instruction->operands[2]);
    bool per_lane = instruction->operands[0].type->kind == IR_TYPE_VECTOR;
    for (uint64_t i = 0; i < instruction->type->leaves; i++) {
        Term bit = conditions[per_lane ? i : 0].bits;
        result[i] = (Value){trace_select(trace, bit, if_set[i].bits, if_clear[i].bits),
                            trace_merge(trace, bit, if_set[i].origin, if_clear[i].origin)};
    }
}

static void bitcast(Machine *machine, const IrInstruction *instruction, Value *result) {
    const IrType *from = instruction->operands[0].type;
    const IrType *to = instruction->type;
    const IrType *from_lane = from->kind == IR_TYPE_VECTOR ? from->element : from;
    const IrType *to_lane = to->kind == IR_TYPE_VECTOR ? to->element : to;
    const Value *leaves = machine_operand(machine, instruction->operands[0]);
    if (from_lane != to_lane &&
        (from_lane->kind == IR_TYPE_FIELD || to_lane->kind == IR_TYPE_FIELD)) {
        machine_refuse(machine, "a bitcast to or from a field element is not supported");
        return;
    }
    for (uint64_t i = 0, at = 0; i < to->leaves; i++) {
        result[i] = (Value){NUM_ZERO, from->leaves == to->leaves ? leaves[i].origin : NUM_ZERO};
        for (uint32_t done = 0, taken = 0; done < to_lane->bits; done += taken, at += taken) {
            uint32_t within = (uint32_t)(at % from_lane->bits);
            uint32_t wanted = to_lane->bits - done;
            taken = wanted < from_lane->bits - within ? wanted : from_lane->bits - within;
            Term part =
                trace_bits(machine->trace, leaves[at / from_lane->bits].bits, within, taken);
            result[i].bits = trace_concat(machine->trace, result[i].bits, done, part);
        }
    }
}

// An index past the end is poison: extracting gives zero, and inserting changes nothing.
static void access_lane(Machine *machine, const IrInstruction *instruction, Value *result) {
    const IrOperand *operands = instruction->operands;
    const Value *lanes = machine_operand(machine, operands[0]);
    Term index = machine_operand(machine, operands[instruction->operand_count - 1])->bits;
    Value found = {0};
    for (uint64_t i = 0; i < operands[0].type->count; i++) {
        Term hit = trace_equal(machine->trace, index, num_small((int64_t)i));
        if (instruction->opcode == IR_INSERTELEMENT) {
            result[i] =
                value_merge(machine->trace, hit, *machine_operand(machine, operands[1]), lanes[i]);
        } else {
            *result = found = value_merge(machine->trace, hit, lanes[i], found);
        }
    }
}

static void shuffle(Machine *machine, const IrInstruction *instruction, Value *result) {
    uint64_t count = instruction->operands[0].type->count;
    for (uint64_t i = 0; i < instruction->type->count; i++) {
        uint32_t source = instruction->mask[i];
        result[i] =
            source == IR_NONE
                ? (Value){0}
                : machine_operand(machine, instruction->operands[source / count])[source % count];
    }
}

void machine_rearrange(Machine *machine, const IrInstruction *instruction, Value *result) {
    const IrOperand *operands = instruction->operands;
    switch (instruction->opcode) {
    case IR_SELECT:
        select_leaves(machine, instruction, result);
        break;
    case IR_BITCAST:
        bitcast(machine, instruction, result);
        break;
    case IR_EXTRACTELEMENT:
    case IR_INSERTELEMENT:
        access_lane(machine, instruction, result);
        break;
    case IR_SHUFFLEVECTOR:
        shuffle(machine, instruction, result);
        break;
    case IR_EXTRACTVALUE:
        copy_leaves(result, machine_operand(machine, operands[0]) + instruction->offset,
                    instruction->type);
        break;
    case IR_INSERTVALUE:
        copy_leaves(result, machine_operand(machine, operands[0]), instruction->type);
        copy_leaves(result + instruction->offset, machine_operand(machine, operands[1]),
                    operands[1].type);
        break;
    default: // freeze: poison already has a fixed value
        copy_leaves(result, machine_operand(machine, operands[0]), instruction->type);
        break;
    }
}
