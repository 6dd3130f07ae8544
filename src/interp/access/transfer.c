// Moving typed values and blocks of bytes to and from memory.
#include "interp/access/access.h"
#include "trace/modular.h"

typedef struct {
    Machine *machine;
    Value base;
    uint64_t alignment;
    bool stores;
    Value *loaded;
    const Value *stored;
} Transfer;

static uint64_t alignment_at(uint64_t alignment, uint64_t offset) {
    uint64_t both = alignment | offset;
    return both ? both & -both : 1;
}

// Lanes that are not whole bytes lie bit after bit, so they move as one number.
static void transfer_lanes(Transfer *transfer, uint64_t offset, const IrType *lane, uint64_t count,
                           uint32_t size) {
    Machine *machine = transfer->machine;
    Trace *trace = machine->trace;
    Value pointer = pointer_add(trace, transfer->base, num_small((int64_t)offset));
    uint64_t alignment = alignment_at(transfer->alignment, offset);
    if (transfer->stores) {
        Value whole = *transfer->stored++;
        for (uint32_t i = 1; i < count; i++) {
            whole.bits = trace_concat(trace, whole.bits, i * lane->bits, transfer->stored++->bits);
        }
        machine_store_bytes(machine, NUM_ONE, pointer, size, alignment, whole);
        return;
    }
    Value whole = machine_load_bytes(machine, NUM_ONE, pointer, size, alignment);
    for (uint32_t i = 0; i < count; i++) {
        Term bits = trace_bits(trace, whole.bits, i * lane->bits, lane->bits);
        if (term_is_node(bits)) {
            assertions_note_load(machine, bits, lane);
        }
        Value leaf = {lane->kind == IR_TYPE_FIELD
                          ? trace_mod_reduce(trace, bits, machine_modulus(machine, lane))
                          : bits,
                      whole.origin};
        bool is_bare_address =
            lane->kind == IR_TYPE_POINTER &&
            (num_is(leaf.origin, 0) || (machine->segment && term_is_node(leaf.origin)));
        *transfer->loaded++ = is_bare_address ? pointer_from_integer(machine, leaf) : leaf;
    }
}

static void transfer_type(Transfer *transfer, uint64_t offset, const IrType *type) {
    bool is_vector = type->kind == IR_TYPE_VECTOR;
    if (type->kind == IR_TYPE_STRUCT) {
        for (uint64_t i = 0; i < type->count; i++) {
            transfer_type(transfer, offset + type->offsets[i], type->members[i]);
        }
    } else if (type->kind == IR_TYPE_ARRAY || (is_vector && type->element->bits % 8 == 0)) {
        uint64_t stride = is_vector ? type->element->store_size : type->element->size;
        for (uint64_t i = 0; type->leaves && i < type->count; i++) {
            transfer_type(transfer, offset + i * stride, type->element);
        }
    } else {
        transfer_lanes(transfer, offset, is_vector ? type->element : type, type->leaves,
                       (uint32_t)type->store_size);
    }
}

void machine_load(Machine *machine, Value pointer, const IrType *type, uint64_t alignment,
                  Value *leaves) {
    transfer_type(&(Transfer){machine, pointer, alignment, .loaded = leaves}, 0, type);
}

void machine_store(Machine *machine, Value pointer, const IrType *type, uint64_t alignment,
                   const Value *leaves) {
    transfer_type(&(Transfer){machine, pointer, alignment, .stores = true, .stored = leaves}, 0,
                  type);
}

bool machine_read_string(Machine *machine, Value pointer, size_t most, Text *text) {
    for (size_t i = 0; i < most && machine_is_running(machine); i++) {
        machine_spend(machine, STEPS_PER_INSTRUCTION);
        Value at = pointer_add(machine->trace, pointer, num_small((int64_t)i));
        Term byte = machine_load_bytes(machine, NUM_ONE, at, 1, 1).bits;
        if (term_is_node(byte) || num_is(byte, 0)) {
            return term_is_constant(byte);
        }
        char character = (char)num_small_value(byte);
        text_append(text, &character, 1);
    }
    return true;
}
