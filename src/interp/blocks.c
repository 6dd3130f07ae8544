// Copying and filling blocks of bytes. Stored values move whole wherever they can.
#include "interp/machine.h"

enum { WORD_BYTES = 8 };

typedef struct {
    uint64_t offset;
    uint32_t size;
    Value value;
    Term condition;
} Piece;

// A fill has no source; `from.bits` is then its byte.
typedef struct {
    Machine *machine;
    bool is_fill;
    Value to;
    Value from;
    Term size;
    VEC(Piece) pieces; // all are read before any is written, since the blocks may overlap
} Block;

static Value repeat_byte(Trace *trace, Term byte, uint32_t size) {
    Num ones =
        num_div(trace->numbers, num_all_ones(trace->numbers, 8 * size), num_small(UINT8_MAX));
    return (Value){trace_mul(trace, byte, ones), NUM_ZERO};
}

static void move_between_constants(Block *block, uint64_t size) {
    Machine *machine = block->machine;
    Memory *memory = &machine->memory;
    uint64_t to = 0;
    uint64_t from = 0;
    Allocation *source =
        block->is_fill ? NULL : machine_locate(machine, block->from, size, false, &from);
    Allocation *target = machine_locate(machine, block->to, size, true, &to);
    for (uint64_t done = 0;
         target && (source || block->is_fill) && done < size && diag_ok(machine->diag);) {
        uint64_t blank = num_is(block->from.bits, 0) ? size - done : 0;
        blank = source ? memory_blank(source, from + done, size - done) : blank;
        blank = memory_blank(target, to + done, blank);
        if (blank) {
            done += blank;
            continue;
        }
        // Constants can be cut anywhere, so they follow what they overwrite.
        uint32_t length = source ? memory_run(memory, source, from + done, size - done) : 0;
        Value value =
            source ? memory_read(memory, source, machine->guard, from + done, length) : (Value){0};
        if (term_is_constant(value.bits) && num_is(value.origin, 0)) {
            length = memory_run(memory, target, to + done, source ? length : size - done);
            value = source
                        ? (Value){trace_bits(machine->trace, value.bits, 0, 8 * length), NUM_ZERO}
                        : repeat_byte(machine->trace, block->from.bits, length);
        }
        if (source == target) {
            (void)MACHINE_PUSH(machine, &block->pieces, (Piece){done, length, value, NUM_ONE});
        } else {
            memory_write(memory, target, machine->guard, to + done, length, value);
        }
        done += length;
    }
}

// No more can be moved than the largest allocation behind the pointer holds.
static uint64_t room_behind(Machine *machine, Value pointer) {
    NumberList targets = {0};
    uint64_t room = 0;
    machine_targets(machine, machine_origin(machine, pointer), &targets);
    for (size_t i = 0; i < targets.count; i++) {
        const Allocation *allocation = memory_find(&machine->memory, targets.items[i]);
        room = allocation && allocation->capacity > room ? allocation->capacity : room;
    }
    VEC_FREE(&targets);
    return room;
}

// The largest power of two, up to `most`, that is known to divide the term.
static uint32_t dividing(const Trace *trace, Term term, uint32_t most) {
    uint32_t zeros = trace_zeros(trace, term);
    return zeros < (uint32_t)__builtin_ctz(most) ? 1U << zeros : most;
}

static void read_in_words(Block *block) {
    Machine *machine = block->machine;
    Trace *trace = machine->trace;
    uint64_t most = room_behind(machine, block->to);
    if (!block->is_fill) {
        uint64_t room = room_behind(machine, block->from);
        most = room < most ? room : most;
    }
    machine_fail_if(machine, trace_less(trace, num_small((int64_t)most), block->size),
                    "memory access out of bounds");
    most = num_low_u64(num_min(num_small((int64_t)most), trace_range(trace, block->size).high));
    uint32_t step = dividing(trace, block->to.bits, dividing(trace, block->size, WORD_BYTES));
    step = block->is_fill ? step : dividing(trace, block->from.bits, step);
    // Each piece needs only a zero test on top of the one before, rather than a comparison.
    Term condition = NUM_ONE;
    for (uint64_t done = 0; done + step <= most && machine_is_running(machine); done += step) {
        Num offset = num_small((int64_t)done);
        condition =
            trace_and(trace, condition, trace_not(trace, trace_equal(trace, block->size, offset)));
        Value value = block->is_fill
                          ? repeat_byte(trace, block->from.bits, step)
                          : machine_load_bytes(machine, condition,
                                               pointer_add(trace, block->from, offset), step, 1);
        (void)MACHINE_PUSH(machine, &block->pieces, (Piece){done, step, value, condition});
    }
}

static bool is_constant_pointer(Value pointer) {
    return term_is_constant(pointer.bits) && term_is_constant(pointer.origin);
}

static void move_block(Block block) {
    Machine *machine = block.machine;
    if (!machine_is_running(machine)) {
        return;
    }
    block.size = guard_resolve(&machine->guards, machine->guard, block.size);
    block.to = value_resolve(&machine->guards, machine->guard, block.to);
    block.from = value_resolve(&machine->guards, machine->guard, block.from);
    if (num_is(block.size, 0)) {
        return;
    }
    if (term_is_constant(block.size) && is_constant_pointer(block.to) &&
        (block.is_fill || is_constant_pointer(block.from))) {
        move_between_constants(&block,
                               num_width(block.size) < 64 ? num_low_u64(block.size) : UINT64_MAX);
    } else {
        read_in_words(&block);
    }
    for (size_t i = 0; i < block.pieces.count; i++) {
        Piece piece = block.pieces.items[i];
        Value at = pointer_add(machine->trace, block.to, num_small((int64_t)piece.offset));
        machine_store_bytes(machine, piece.condition, at, piece.size, 1, piece.value);
    }
    VEC_FREE(&block.pieces);
}

void machine_copy(Machine *machine, Value to, Value from, Term size) {
    move_block((Block){.machine = machine, .to = to, .from = from, .size = size});
}

void machine_fill(Machine *machine, Value to, Term byte, Term size) {
    move_block(
        (Block){.machine = machine, .is_fill = true, .to = to, .from.bits = byte, .size = size});
}
