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

// A block at a constant address.
typedef struct {
    Allocation *allocation; // NULL for the source of a fill
    uint64_t offset;
} Extent;

// The next piece, of at most `most` bytes. Constants can be cut anywhere, so they follow the values
// that they overwrite.
static Piece next_piece(const Block *block, Extent to, Extent from, uint64_t most) {
    Machine *machine = block->machine;
    Memory *memory = &machine->memory;
    Piece piece = {.condition = NUM_ONE};
    if (!from.allocation) {
        piece.size = memory_run(memory, to.allocation, to.offset, most);
        piece.value = repeat_byte(machine->trace, block->from.bits, piece.size);
        return piece;
    }
    piece.size = memory_run(memory, from.allocation, from.offset, most);
    piece.value = memory_read(memory, from.allocation, machine->guard, from.offset, piece.size);
    if (term_is_constant(piece.value.bits) && num_is(piece.value.origin, 0)) {
        piece.size = memory_run(memory, to.allocation, to.offset, piece.size);
        piece.value.bits = trace_bits(machine->trace, piece.value.bits, 0, 8 * piece.size);
    }
    return piece;
}

// How many bytes are zero already, and would be set to zero.
static uint64_t unchanged_bytes(const Block *block, Extent to, Extent from, uint64_t most) {
    if (from.allocation) {
        most = memory_blank(from.allocation, from.offset, most);
    }
    return from.allocation || num_is(block->from.bits, 0)
               ? memory_blank(to.allocation, to.offset, most)
               : 0;
}

static void move_between_constants(Block *block, uint64_t size) {
    Machine *machine = block->machine;
    Extent from = {0};
    Extent to = {0};
    from.allocation =
        block->is_fill ? NULL : machine_locate(machine, block->from, size, false, &from.offset);
    to.allocation = machine_locate(machine, block->to, size, true, &to.offset);
    for (uint64_t done = 0; to.allocation && done < size && diag_ok(machine->diag);) {
        uint64_t length = unchanged_bytes(block, to, from, size - done);
        if (!length) {
            Piece piece = next_piece(block, to, from, size - done);
            piece.offset = done;
            length = piece.size;
            if (from.allocation == to.allocation) {
                (void)MACHINE_PUSH(machine, &block->pieces, piece);
            } else {
                memory_write(&machine->memory, to.allocation, machine->guard, to.offset, piece.size,
                             piece.value);
            }
        }
        done += length;
        from.offset += length;
        to.offset += length;
    }
}

// The largest power of two, up to `most`, that is known to divide the term.
static uint32_t dividing(const Trace *trace, Term term, uint32_t most) {
    uint32_t zeros = trace_zeros(trace, term);
    return zeros < (uint32_t)__builtin_ctz(most) ? 1U << zeros : most;
}

static void read_in_words(Block *block) {
    Machine *machine = block->machine;
    Trace *trace = machine->trace;
    uint64_t most = machine_extent(machine, block->to);
    if (!block->is_fill) {
        uint64_t room = machine_extent(machine, block->from);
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
