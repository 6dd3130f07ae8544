// One allocation holds the saved registers and then the arguments on the stack. The registers in
// use are the last of their kind, so that reading an argument too many leaves the allocation.
#include "interp/run/run.h"

enum { INTEGER_REGISTERS, VECTOR_REGISTERS, STACK };
enum { WORD_BYTES = 8, VECTOR_BYTES = 16, INTEGERS_END = 48, VECTORS_END = 176 };

static const uint64_t REGISTERS_END[] = {INTEGERS_END, VECTORS_END};

// The next free offset in each of the three parts.
typedef struct {
    uint64_t next[STACK + 1];
} Cursor;

static uint64_t round_up(uint64_t size, uint64_t unit) {
    return (size + unit - 1) / unit * unit;
}

// Clang has already cut small structs into scalars, and marked the others `byval`.
static int part_for(const IrType *type) {
    enum { X87_BITS = 80 };
    if (type->size > VECTOR_BYTES) {
        return STACK;
    }
    if (type->kind == IR_TYPE_INTEGER || type->kind == IR_TYPE_POINTER) {
        return INTEGER_REGISTERS;
    }
    return type->kind == IR_TYPE_VECTOR || (type->kind == IR_TYPE_FLOAT && type->bits != X87_BITS)
               ? VECTOR_REGISTERS
               : STACK;
}

static uint64_t place_argument(Cursor *cursor, const IrInstruction *call, uint32_t index) {
    const IrType *byval = call->byval ? call->byval[index] : NULL;
    const IrType *type = byval ? byval : call->operands[index].type;
    int part = byval ? STACK : part_for(type);
    uint64_t size = round_up(type->size, part == VECTOR_REGISTERS ? VECTOR_BYTES : WORD_BYTES);
    if (part == STACK || cursor->next[part] + size > REGISTERS_END[part]) {
        part = STACK;
        size = round_up(type->size, WORD_BYTES);
        cursor->next[STACK] = round_up(cursor->next[STACK], type->alignment ? type->alignment : 1);
    }
    cursor->next[part] += size;
    return cursor->next[part] - size;
}

static Cursor place_arguments(Cursor cursor, const IrInstruction *call, uint32_t first,
                              uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        place_argument(&cursor, call, i);
    }
    return cursor;
}

void variadic_receive(Machine *machine, const IrInstruction *call, const Value *arguments) {
    NumPool *numbers = machine->trace->numbers;
    uint32_t first = machine_frame(machine)->flow->function->parameter_count;
    uint32_t count = call->operand_count - 1;
    Cursor cursor = place_arguments((Cursor){{0, INTEGERS_END, 0}}, call, 0, first);
    cursor.next[STACK] = VECTORS_END;
    Cursor end = place_arguments(cursor, call, first, count);
    for (int part = 0; part < STACK; part++) {
        cursor.next[part] += REGISTERS_END[part] - end.next[part];
        machine_frame(machine)->register_offsets[part] = (uint8_t)cursor.next[part];
    }
    Value area =
        machine_allocate(machine, ALLOCATION_STACK, num_from_u64(numbers, end.next[STACK]));
    machine_frame(machine)->variadic = area;
    for (uint32_t i = 0; i < count; arguments += call->operands[i++].type->leaves) {
        if (i < first || !machine_is_running(machine)) {
            continue;
        }
        Value at = pointer_add(machine->trace, area,
                               num_from_u64(numbers, place_argument(&cursor, call, i)));
        if (call->byval && call->byval[i]) {
            machine_copy(machine, at, *arguments, num_from_u64(numbers, call->byval[i]->size));
        } else {
            machine_store(machine, at, call->operands[i].type, 1, arguments);
        }
    }
}

// A va_list is two offsets of 32 bits into the saved registers, and pointers to both areas.
void variadic_start(Machine *machine, Value list) {
    const Frame *frame = machine_frame(machine);
    int64_t offsets = (int64_t)frame->register_offsets[VECTOR_REGISTERS] << 32 |
                      frame->register_offsets[INTEGER_REGISTERS];
    const Value words[] = {{num_small(offsets), NUM_ZERO},
                           pointer_add(machine->trace, frame->variadic, num_small(VECTORS_END)),
                           frame->variadic};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        Value at = pointer_add(machine->trace, list, num_small((int64_t)(i * WORD_BYTES)));
        machine_store_bytes(machine, NUM_ONE, at, WORD_BYTES, 1, words[i]);
    }
}
