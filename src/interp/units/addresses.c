// A loan's address may be moved, offset, followed, and compared where the answer is the same for
// the address that it stands in for. Any other use of it ends the recording.
#include <string.h>

#include "interp/units/recorder.h"

// An origin that is not a constant may be a loan's.
static bool may_move(const Machine *machine, Term origin) {
    if (term_is_node(origin) || num_is(origin, 0)) {
        return term_is_node(origin);
    }
    const Allocation *allocation = memory_find(&machine->memory, term_count(origin));
    return allocation && allocation->is_borrowed &&
           allocation->number > machine->module->global_count;
}

static bool reads_moving_address(Machine *machine, IrOperand operand) {
    if (operand.is_constant || !operand.type->leaves || !machine_accepts(machine, operand.type)) {
        return false;
    }
    const Value *leaves = machine_operand(machine, operand);
    for (uint64_t i = 0; i < operand.type->leaves; i++) {
        if (may_move(machine, leaves[i].origin)) {
            return true;
        }
    }
    return false;
}

// Only an intrinsic can look at a pointer, and of those only one does.
static bool passes_on(const Machine *machine, const IrInstruction *call, IrOperand argument) {
    const IrFunction *callee = ir_direct_callee(machine->module, call);
    if (callee && callee->block_count) {
        return true;
    }
    return argument.type->kind == IR_TYPE_POINTER &&
           (!callee || strncmp(callee->name, "llvm.ptrmask", strlen("llvm.ptrmask")) != 0);
}

static bool only_moves(const Machine *machine, const IrInstruction *instruction, uint32_t operand) {
    switch (instruction->opcode) {
    case IR_LOAD:
    case IR_STORE:
    case IR_PHI:
    case IR_SELECT:
    case IR_FREEZE:
    case IR_EXTRACTVALUE:
    case IR_INSERTVALUE:
    case IR_RETURN:
        return true;
    case IR_PTRTOINT:
    case IR_INTTOPTR:
    case IR_BITCAST:
        return instruction->type->kind <= IR_TYPE_POINTER &&
               instruction->type->bits == IR_POINTER_BITS &&
               instruction->operands[0].type->leaves == 1;
    case IR_GETELEMENTPTR:
        return operand == 0;
    case IR_CALL:
        return passes_on(machine, instruction, instruction->operands[operand]);
    default:
        return false;
    }
}

static bool is_null(Value value) {
    return num_is(value.bits, 0) && num_is(value.origin, 0);
}

static bool is_relative(Machine *machine, const IrInstruction *instruction) {
    if ((instruction->opcode != IR_ICMP && instruction->opcode != IR_SUB) ||
        instruction->operands[0].type->kind == IR_TYPE_VECTOR) {
        return false;
    }
    Value a = *machine_operand(machine, instruction->operands[0]);
    Value b = *machine_operand(machine, instruction->operands[1]);
    if (term_is_node(a.origin) || term_is_node(b.origin)) {
        return false;
    }
    if (num_equal(a.origin, b.origin)) {
        return true;
    }
    // If these are one allocation, another recording may do with one loan for both.
    Allocation *first = memory_find(&machine->memory, term_count(a.origin));
    Allocation *second = memory_find(&machine->memory, term_count(b.origin));
    if (first && second && first->is_borrowed && second->is_borrowed) {
        first->is_compared = true;
        second->is_compared = true;
    }
    bool are_pointers = !num_is(a.origin, 0) && !num_is(b.origin, 0);
    return instruction->opcode == IR_ICMP && instruction->predicate <= IR_NE &&
           (are_pointers || is_null(a) || is_null(b));
}

bool addresses_stay_hidden(Machine *machine, const IrInstruction *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (!only_moves(machine, instruction, i) &&
            reads_moving_address(machine, instruction->operands[i])) {
            return is_relative(machine, instruction);
        }
    }
    return true;
}
