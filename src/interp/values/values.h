// Operands, and what is computed from them without touching the bytes of memory.
#ifndef ASSIGNER_INTERP_VALUES_VALUES_H
#define ASSIGNER_INTERP_VALUES_VALUES_H

#include "interp/machine/machine.h"

// constants.c

const Value *machine_constant(Machine *machine, uint32_t index);

// A number of this type, as a constant stores it.
Value value_from_bytes(Machine *machine, const uint8_t *bytes, const IrType *type);

// registers.c

static inline Value *machine_slots(const Machine *machine, uint32_t slot) {
    return machine->stack.registers.items + machine_frame(machine)->first_register + slot;
}

// A register of a loop that the thread has left.
const Value *machine_kept_operand(Machine *machine, IrOperand operand);

// The leaves of an operand, valid until the next call of a function.
static inline const Value *machine_operand(Machine *machine, IrOperand operand) {
    if (operand.is_constant) {
        const Value *known = machine->caches.constants[operand.index];
        return known ? known : machine_constant(machine, operand.index);
    }
    const Frame *frame = machine_frame(machine);
    const FlowRegister *source = &frame->flow->registers[operand.index];
    if (source->kept != IR_NONE &&
        !loop_contains(&frame->flow->loops[source->loop], frame->position)) {
        return machine_kept_operand(machine, operand);
    }
    return machine_slots(machine, source->slot);
}

// Sets a leaf of such a register's copy, for the current thread.
void machine_keep(Machine *machine, Value *kept, Value value, const IrType *type);

// Completes an instruction whose result, if it has one, is in its register.
void machine_commit(Machine *machine, const IrInstruction *instruction);

// Wider integers would take too long to multiply.
enum { MAX_INTEGER_BITS = 1 << 16, MAX_VECTOR_BITS = 1 << 24 };

bool machine_accepts_unusual(Machine *machine, const IrType *type);

// Whether we can compute with the type; if not, refuses it.
static inline bool machine_accepts(Machine *machine, const IrType *type) {
    return (type->kind <= IR_TYPE_POINTER && type->bits <= MAX_INTEGER_BITS) ||
           machine_accepts_unusual(machine, type);
}

// operations.c and vectors.c: instructions that only compute a value.

void machine_compute(Machine *machine, const IrInstruction *instruction, Value *result);
void machine_rearrange(Machine *machine, const IrInstruction *instruction, Value *result);

// fields.c: any prime field, with the checks that belong to it.

// The prime of a field type.
Num machine_modulus(Machine *machine, const IrType *type);

// Fails if b is zero.
Term machine_divide(Machine *machine, Term a, Term b, Num prime);

// Fails unless some r has r * b = a. If both are zero, the prover chooses.
Term machine_ratio(Machine *machine, Term a, Term b, Num prime);

// pointer.c

// Gives an integer without an origin the one that its address suggests.
Value pointer_from_integer(Machine *machine, Value integer);

// A bit that is clear where the thread has named an allocation of a branch that was not taken.
Term machine_has_allocated(Machine *machine, const Allocation *allocation);

// The allocation numbers that an origin may have, in increasing order and without 0.
void machine_targets(Machine *machine, Term origin, NumberList *targets);

// At least the number of bytes from the pointer to the end of its allocation.
uint64_t machine_extent(Machine *machine, Value pointer);

// Follows the selections and sums that made the address. What it cannot follow is in the offset.
AddressParts address_parts(Machine *machine, Term address);

// Whether it is within 2^30 of zero, for the current thread.
bool is_small_offset(Machine *machine, Term offset);

// A stride of 0 means that the term is the residue.
typedef struct {
    uint64_t stride;
    int64_t residue;
} Congruence;

Congruence find_congruence(const Trace *trace, Term term);

// a - b with a small range, if both are known to be near the start of the same allocation.
bool pointer_distance(Machine *machine, Value a, Value b, Term *distance);

// An address before its wrap to 64 bits, if that is in sight.
Term pointer_unwrapped(const Trace *trace, Term address);

// Replaces both by their offsets, which may be negative, if that is all that they differ in.
bool pointer_offsets(Machine *machine, Value *a, Value *b);

Value pointer_add(Trace *trace, Value pointer, Term offset);

#endif
