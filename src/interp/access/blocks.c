// Copying and filling blocks of bytes. Stored values move whole wherever they can.
#include "interp/access/access.h"

// A value of WIDE_BYTES or more is likely a field element, and cutting that is dear.
enum { WORD_BYTES = 8, WIDE_BYTES = 32, SAMPLES = 4 };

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

static bool is_plain_constant(Value value) {
    return term_is_constant(value.bits) && num_is(value.origin, 0);
}

// The next piece, of at most `most` bytes. Constants can be cut and joined anywhere, so they follow
// the values that they overwrite.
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
    if (!is_plain_constant(piece.value)) {
        return piece;
    }
    uint32_t old_size = memory_run(memory, to.allocation, to.offset, most);
    bool follows = old_size < piece.size ? piece.size < WIDE_BYTES : old_size >= WIDE_BYTES;
    if (follows) {
        Value value = memory_read(memory, from.allocation, machine->guard, from.offset, old_size);
        piece = is_plain_constant(value) ? (Piece){0, old_size, value, NUM_ONE} : piece;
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

static void count_piece(Machine *machine, uint64_t size) {
    enum { INSTRUCTIONS_PER_PIECE = 2, BLANK_BYTES_PER_INSTRUCTION = 32 * PAGE_BYTES };
    machine_spend(machine, (INSTRUCTIONS_PER_PIECE + size / BLANK_BYTES_PER_INSTRUCTION) *
                               STEPS_PER_INSTRUCTION);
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
                MACHINE_PUSH(machine, &block->pieces, piece);
            } else {
                memory_write(&machine->memory, to.allocation, machine->guard, to.offset, piece.size,
                             piece.value);
            }
        }
        count_piece(machine, length);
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

// One address that the term might be, taking every index as `guess`. A wrong one only costs.
static uint64_t sample_address(const Trace *trace, Term term, uint32_t guess, int *budget) {
    if (term_is_constant(term)) {
        return num_low_u64(term);
    }
    Node node = trace_node(trace, term);
    if (--*budget < 0) {
        return guess;
    }
    if (node.op == OP_ADD || node.op == OP_MUL) {
        uint64_t a = sample_address(trace, node.a, guess, budget);
        uint64_t b = sample_address(trace, node.b, guess, budget);
        return node.op == OP_ADD ? a + b : a * b;
    }
    if (node.op == OP_SELECT) {
        return sample_address(trace, guess % 2 ? node.b : node.c, guess / 2, budget);
    }
    bool is_wrap = node.op == OP_BITS && num_is(node.b, 0) && num_is(node.c, IR_POINTER_BITS);
    return is_wrap ? sample_address(trace, node.a, guess, budget) : guess;
}

// The size of a wide value that may lie `offset` bytes past the pointer, or 0.
static uint32_t wide_value_at(Machine *machine, Value pointer, uint64_t offset, uint64_t most) {
    enum { MOST_NODES = 32 };
    uint32_t samples = term_is_constant(pointer.bits) ? 1 : SAMPLES;
    for (uint32_t guess = 0; most >= WIDE_BYTES && guess < samples; guess++) {
        int budget = MOST_NODES;
        uint64_t address = sample_address(machine->trace, pointer.bits, guess, &budget) + offset;
        Allocation *allocation = memory_find(&machine->memory, address >> OFFSET_BITS);
        uint64_t at = (uint32_t)address;
        uint32_t size = allocation && at + most <= allocation->capacity
                            ? memory_run(&machine->memory, allocation, at, most)
                            : 0;
        if (size >= WIDE_BYTES) {
            return size;
        }
    }
    return 0;
}

// A copy of a known size at an unknown address, such as `x = table[i]`, keeps wide values whole.
static uint32_t piece_size(const Block *block, uint64_t offset, uint64_t most, uint32_t step) {
    if (term_is_node(block->size)) {
        return step;
    }
    uint32_t size = block->is_fill ? 0 : wide_value_at(block->machine, block->from, offset, most);
    size = size ? size : wide_value_at(block->machine, block->to, offset, most);
    return size && size % step == 0 ? size : step;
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
    most = num_low_u64(
        num_min(num_small((int64_t)most), machine_range(machine, NUM_ONE, block->size).high));
    uint32_t step = dividing(trace, block->to.bits, dividing(trace, block->size, WORD_BYTES));
    step = block->is_fill ? step : dividing(trace, block->from.bits, step);
    // Each piece needs only a zero test on top of the one before, rather than a comparison.
    Term condition = NUM_ONE;
    for (uint64_t done = 0; done + step <= most && machine_is_running(machine);) {
        uint32_t size = piece_size(block, done, most - done, step);
        Num offset = num_small((int64_t)done);
        condition =
            trace_and(trace, condition, trace_not(trace, trace_equal(trace, block->size, offset)));
        Value value = block->is_fill
                          ? repeat_byte(trace, block->from.bits, size)
                          : machine_load_bytes(machine, condition,
                                               pointer_add(trace, block->from, offset), size, 1);
        MACHINE_PUSH(machine, &block->pieces, (Piece){done, size, value, condition});
        count_piece(machine, size);
        done += size;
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
    if (num_is(block.size, 0) ||
        (machine->segment &&
         machine->pooler->move(machine, block.to, block.is_fill ? NULL : &block.from,
                               block.from.bits, block.size))) {
        return;
    }
    if (term_is_constant(block.size) && is_constant_pointer(block.to) &&
        (block.is_fill || is_constant_pointer(block.from))) {
        move_between_constants(&block,
                               num_width(block.size) < 64 ? num_low_u64(block.size) : UINT64_MAX);
    } else {
        read_in_words(&block);
    }
    for (size_t i = 0; i < block.pieces.count && diag_ok(machine->diag); i++) {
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
