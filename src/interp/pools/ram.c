// A load or store in a segment, unless it is of the segment's own variables.
//
// A cell is named by origin and offset, so no offset leads into another allocation. An offset that
// is negative or misaligned names no cell. Each bank has an origin of its own, so no offset leads
// out of one either, to cells of another size.
#include "interp/pools/state.h"

static const char *const NULL_POINTER = "null pointer dereference";
static const Shape WHOLE_CELL = {.kind = SHAPE_NUMBER, .bits = 8 * CELL_BYTES};

bool pointer_is_local(Machine *machine, Value pointer) {
    if (term_is_constant(pointer.origin)) {
        return num_is(pointer.origin, 0) || term_count(pointer.origin) >= FIRST_LOCAL;
    }
    Origins origins = origins_of(machine, pointer.origin);
    bool is_local = !origins.may_be_unknown &&
                    (!origins.numbers.count || origins.numbers.items[0] >= FIRST_LOCAL);
    VEC_FREE(&origins.numbers);
    return is_local;
}

CellExtent extent_of(const Trace *trace, Term offset, int64_t size) {
    enum { WIDEST_STEP = 61 };
    Node node =
        term_is_node(offset) ? trace_node(trace, offset) : (Node){.op = OP_ADD, .b = offset};
    if (node.op == OP_ADD && term_is_constant(node.b) && num_width(node.b) <= WIDEST_STEP) {
        return (CellExtent){node.a, num_small_value(node.b), num_small_value(node.b) + size};
    }
    return (CellExtent){offset, 0, size};
}

// Where the address may have wrapped, the prover says how often: with any other number of times,
// the offset is too far from zero to name a cell. A small step from just any pointer wraps only if
// that led nowhere, but an unsigned one from a known object may wrap back into it.
Term ram_offset(SegmentRun *run, Term address, Term origin) {
    enum { HARMLESS_BITS = 40, WIDEST_ADDRESS = WIDEST_OFFSET - 4 };
    Trace *trace = &run->body->trace;
    NumPool *numbers = trace->numbers;
    Term exact = pointer_unwrapped(trace, address);
    exact = trace_width(trace, exact) <= WIDEST_ADDRESS ? exact : address;
    Range range = trace_range(trace, exact);
    Num excess = num_sub(numbers, range.high, num_power_of_two(numbers, IR_POINTER_BITS));
    bool is_any_pointer = trace_width(trace, origin) == IR_POINTER_BITS - OFFSET_BITS;
    if (num_width(num_min(range.low, NUM_ZERO)) > HARMLESS_BITS ||
        num_width(num_max(excess, NUM_ZERO)) > (is_any_pointer ? HARMLESS_BITS : 0)) {
        Num fewest = num_shift_right(numbers, range.low, IR_POINTER_BITS);
        Term natural = trace_sub(trace, exact, num_shift_left(numbers, fewest, IR_POINTER_BITS));
        uint32_t bits = trace_width(trace, natural) - IR_POINTER_BITS;
        Term wraps = trace_bits(trace, natural, IR_POINTER_BITS, bits);
        wraps = run_guess(run, wraps, bits, GUESS_PLAIN, run_guard_set(run, NUM_ONE));
        exact = trace_sub(trace, natural, trace_shift_left(trace, wraps, IR_POINTER_BITS));
    }
    return trace_sub(trace, exact, trace_shift_left(trace, origin, OFFSET_BITS));
}

static Target shared_target(SegmentRun *run, Term condition, Value pointer) {
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    origin_escapes(machine, pointer.origin);
    CellExtent extent = extent_of(trace, pointer_unwrapped(trace, pointer.bits), 0);
    if (!trace_is(trace, pointer.origin, OP_BITS) ||
        !num_equal(trace_node(trace, pointer.origin).a, extent.base) ||
        llabs(extent.low) >> TRAVEL_BITS) {
        machine_fail_if(machine,
                        trace_and(trace, condition, origin_has_strayed(machine, pointer.origin)),
                        "memory access out of bounds");
    }
    return (Target){pointer.origin, ram_offset(run, pointer.bits, pointer.origin), NULL};
}

Target ram_target(SegmentRun *run, Term condition, Value pointer) {
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    Origins origins = origins_of(machine, pointer.origin);
    bool is_known = origins.numbers.count == 1 && !origins.may_be_unknown;
    Target target = {.object =
                         is_known ? pools_object(run->pools, origins.numbers.items[0]) : NULL};
    if (target.object) {
        target.origin = num_small(target.object->number);
        machine_fail_if(machine, trace_and(trace, condition, trace_is_zero(trace, pointer.origin)),
                        NULL_POINTER);
        target.offset = ram_offset(run, pointer.bits, target.origin);
    } else {
        if (is_known) {
            machine_allocation(machine, origins.numbers.items[0]); // refuses an undefined variable
        }
        target = shared_target(run, condition, pointer);
    }
    VEC_FREE(&origins.numbers);
    return target;
}

typedef struct {
    SegmentRun *run;
    Trace *trace;
    Term condition;
    Target target;
    uint32_t size;
    uint32_t alignment; // a power of two, up to CELL_BYTES
    bool writes;
    Value value;
} Access;

static uint32_t lowest_bit(uint64_t number) {
    return (uint32_t)(number & -number);
}

static void access_bank_cell(Access *access, Bank *bank, uint32_t at) {
    SegmentRun *run = access->run;
    Trace *trace = access->trace;
    uint32_t bits = 8 * bank->cell_bytes;
    Term offset = trace_add(trace, access->target.offset, num_small(at));
    bool is_whole = bank->cell_bytes == access->size;
    Value value = {trace_bits(trace, access->value.bits, 8 * at, bits),
                   is_whole ? access->value.origin : NUM_ZERO};
    if (access->writes) {
        run->pools->has_widened |=
            shape_widen(&run->machine, &bank->shape, value, bits) || !bank->is_written;
        bank->is_written = true;
    }
    bool is_fixed = term_is_constant(offset);
    CellPlace place = {{num_small(bank->is_written ? SPACE_CELLS : SPACE_TABLES),
                        bank_origin(access->target.object, bank), offset},
                       extent_of(trace, offset, bank->cell_bytes),
                       true};
    value =
        access->writes || !is_fixed || bank->is_written
            ? value
            : object_read(run->pools, access->target.object, num_low_u64(offset), bank->cell_bytes);
    if (is_fixed && bank->shape.kind == SHAPE_CONSTANT) {
        value = bank->shape.constant;
    } else if (access->writes) {
        value = shape_encode(&run->machine, bank->shape, value, bits);
        bank->is_opened = true;
        cell_write(run, access->condition, place, bank->shape, value);
    } else if (!is_fixed || bank->is_written || term_is_node(value.bits) ||
               term_is_node(value.origin)) {
        bank->is_opened = true;
        value = shape_decode(&run->machine, bank->shape, &(IrType){.bits = bits},
                             cell_read(run, access->condition, place, bank->shape));
    }
    if (!access->writes) {
        access->value.bits = trace_concat(trace, access->value.bits, 8 * at, value.bits);
        access->value.origin = is_whole ? value.origin : NUM_ZERO;
        if (!is_whole) {
            value_release(&run->machine, value);
        }
    }
}

static void access_bank(Access *access) {
    Object *object = access->target.object;
    Range range = trace_range(access->trace, access->target.offset);
    uint64_t cell = lowest_bit(access->size | access->alignment);
    Num last = num_small((int64_t)object->allocation->capacity - access->size);
    range = (Range){num_max(range.low, NUM_ZERO), num_min(range.high, last)};
    ByteRange bytes = {(num_low_u64(range.low) + cell - 1) / cell * cell,
                       num_low_u64(range.high) / cell * cell + access->size};
    if (num_compare(range.low, range.high) > 0 || bytes.start + access->size > bytes.end) {
        machine_fail_if(&access->run->machine, access->condition, "memory access out of bounds");
        return;
    }
    Bank *bank = object_bank(access->run->pools, object, bytes, (uint32_t)cell);
    if (bank && !access->writes && !bank->is_read) {
        bank->is_read = true;
        access->run->pools->has_widened |= bank->is_written;
    }
    if (bank && !bank->is_read && term_is_constant(access->target.offset)) {
        bank->is_written = true;
        return;
    }
    if (bank && access->writes && bank->cell_bytes != access->size) {
        value_release(&access->run->machine, access->value);
    }
    for (uint32_t at = 0; bank && at < access->size && machine_is_running(&access->run->machine);
         at += bank->cell_bytes) {
        access_bank_cell(access, bank, at);
    }
}

enum { POSITION_BITS = 3, WINDOW_CELLS = 2 };

// The two cells that a short access may touch, in lanes as large as its size and alignment allow.
typedef struct {
    Term position;          // of the access in the first cell
    Term is_at[CELL_BYTES]; // by position
    Term is_used[WINDOW_CELLS];
    CellPlace places[WINDOW_CELLS];
    uint32_t lane_bytes;
    Term lanes[WINDOW_CELLS * CELL_BYTES]; // by the byte at which each starts
} Window;

// The prover gives the position: with any other, the first cell would be misaligned.
static Window open_window(const Access *access, Term length) {
    SegmentRun *run = access->run;
    Trace *trace = access->trace;
    Target target = access->target;
    uint32_t known = (uint32_t)__builtin_ctz(access->alignment);
    Term high = trace_bits(trace, target.offset, known, POSITION_BITS - known);
    high = run_guess(run, high, POSITION_BITS - known, GUESS_PLAIN, run_guard_set(run, NUM_ONE));
    Window window = {.position = trace_shift_left(trace, high, known),
                     .lane_bytes = lowest_bit(access->size | access->alignment)};
    for (uint32_t at = 0; at < CELL_BYTES; at += access->alignment) {
        window.is_at[at] = NUM_ONE;
        for (uint32_t i = POSITION_BITS - known; i-- > 0;) {
            Term bit = trace_bits(trace, high, i, 1);
            window.is_at[at] = trace_and(trace, window.is_at[at],
                                         at >> known >> i & 1 ? bit : trace_not(trace, bit));
        }
    }
    Term crosses =
        trace_less(trace, num_small(CELL_BYTES), trace_add(trace, window.position, length));
    for (uint32_t i = 0; i < WINDOW_CELLS; i++) {
        Term start = trace_add(trace, target.offset, num_small((int64_t)i * CELL_BYTES));
        Term offset = trace_sub(trace, start, window.position);
        Range position = trace_range(trace, window.position);
        CellExtent extent = extent_of(trace, start, CELL_BYTES);
        extent.low -= num_small_value(position.high);
        extent.high -= num_small_value(position.low);
        window.places[i] =
            (CellPlace){{num_small(SPACE_CELLS), target.origin, offset}, extent, false};
        window.is_used[i] = trace_and(trace, access->condition, i ? crosses : NUM_ONE);
        Term cell = cell_read(run, window.is_used[i], window.places[i], WHOLE_CELL).bits;
        for (uint32_t at = 0; at < CELL_BYTES; at += window.lane_bytes) {
            window.lanes[i * CELL_BYTES + at] =
                trace_bits(trace, cell, 8 * at, 8 * window.lane_bytes);
        }
    }
    return window;
}

static Term read_lane(Trace *trace, const Window *window, uint32_t at) {
    Term lane = window->lanes[at];
    for (uint32_t position = 1; position < CELL_BYTES; position++) {
        lane = trace_merge(trace, window->is_at[position], window->lanes[at + position], lane);
    }
    return lane;
}

static void write_lanes(const Access *access, Window *window, const Term *lanes) {
    Trace *trace = access->trace;
    for (uint32_t position = 0; position < CELL_BYTES; position++) {
        for (uint32_t at = 0; at < access->size; at += window->lane_bytes) {
            Term *lane = &window->lanes[position + at];
            *lane = trace_merge(trace, window->is_at[position], lanes[at], *lane);
        }
    }
    for (uint32_t i = 0; i < WINDOW_CELLS; i++) {
        Term cell = NUM_ZERO;
        for (uint32_t at = 0; at < CELL_BYTES; at += window->lane_bytes) {
            cell = trace_concat(trace, cell, 8 * at, window->lanes[i * CELL_BYTES + at]);
        }
        cell_write(access->run, window->is_used[i], window->places[i], WHOLE_CELL,
                   (Value){cell, NUM_ZERO});
    }
}

// Of the access's size, which is at most a cell's, only the first `length` bytes are touched.
static void access_window(Access *access, Term length) {
    Trace *trace = access->trace;
    Window window = open_window(access, length);
    Term lanes[CELL_BYTES] = {0};
    Term loaded = NUM_ZERO;
    for (uint32_t at = 0; at < access->size; at += window.lane_bytes) {
        Term old = read_lane(trace, &window, at);
        Term given = trace_bits(trace, access->value.bits, 8 * at, 8 * window.lane_bytes);
        lanes[at] = trace_merge(trace, trace_less(trace, num_small(at), length), given, old);
        loaded = trace_concat(trace, loaded, 8 * at, old);
    }
    if (access->writes) {
        write_lanes(access, &window, lanes);
    } else {
        access->value.bits = loaded;
    }
}

static void access_shared(Access *access) {
    Trace *trace = access->trace;
    Term whole = access->writes ? value_release(&access->run->machine, access->value) : NUM_ZERO;
    for (uint32_t at = 0; at < access->size && machine_is_running(&access->run->machine);
         at += CELL_BYTES) {
        Access part = *access;
        part.size = access->size - at < CELL_BYTES ? access->size - at : CELL_BYTES;
        part.target.offset = trace_add(trace, access->target.offset, num_small(at));
        part.value = (Value){trace_bits(trace, whole, 8 * at, 8 * part.size), NUM_ZERO};
        access_window(&part, num_small(part.size));
        whole = access->writes ? whole : trace_concat(trace, whole, 8 * at, part.value.bits);
    }
    access->value = (Value){whole, NUM_ZERO};
}

// The instruction's promise is checked where it is used, as a misaligned offset names no cell.
static uint32_t find_alignment(const Trace *trace, Term offset, uint64_t promised) {
    uint32_t zeros = trace_zeros(trace, offset);
    uint64_t shown = (uint64_t)1 << (zeros < POSITION_BITS ? zeros : POSITION_BITS);
    promised = term_is_constant(offset) ? 1 : lowest_bit(promised | CELL_BYTES);
    return (uint32_t)(promised > shown ? promised : shown);
}

static bool reads_constant(const Access *access) {
    const Object *object = access->target.object;
    return object && object->allocation->kind == ALLOCATION_CONSTANT &&
           term_is_constant(access->target.offset) && !access->writes &&
           trace_fits(access->trace, access->target.offset, OFFSET_BITS) &&
           num_low_u64(access->target.offset) + access->size <= object->allocation->capacity;
}

static void access_target(Access *access, Value pointer, uint64_t alignment) {
    SegmentRun *run = access->run;
    Machine *machine = &run->machine;
    access->target = ram_target(run, access->condition, pointer);
    Object *object = access->target.object;
    access->alignment = find_alignment(access->trace, access->target.offset, alignment);
    machine_spend(machine, (uint64_t)STEPS_PER_INSTRUCTION * (access->size + CELL_BYTES));
    if (reads_constant(access)) {
        access->value =
            object_read(run->pools, object, num_low_u64(access->target.offset), access->size);
        return;
    }
    header_check(run, access->condition, access->target, num_small(access->size), access->writes);
    if (machine_is_running(machine) && object && object_is_banked(object, access->writes)) {
        access_bank(access);
    } else if (machine_is_running(machine)) {
        access_shared(access);
    }
}

// Where no arm is shared, each object keeps its banks, and the arms then share their guesses.
static bool has_banked_arms(SegmentRun *run, Value pointer) {
    Origins origins = origins_of(&run->machine, pointer.origin);
    bool has_banks = false;
    for (size_t i = 0; i < origins.numbers.count; i++) {
        const Object *object = pools_object(run->pools, origins.numbers.items[i]);
        has_banks |= !object || !object->is_shared;
    }
    bool has_few = !origins.may_be_unknown && origins.numbers.count <= MOST_ARMS;
    VEC_FREE(&origins.numbers);
    return has_banks && has_few;
}

// Arms in one object are told apart if they are, for instance, different members.
static bool are_apart(const Trace *trace, Node selection, Term origin) {
    enum { NEAR_BITS = 6 };
    Range first = trace_range(trace, selection.b);
    Range second = trace_range(trace, selection.c);
    Num gap =
        num_sub(trace->numbers, num_max(first.low, second.low), num_min(first.high, second.high));
    return term_is_node(origin) || (num_sign(gap) > 0 && num_width(gap) > NEAR_BITS);
}

static void access_arms(Access *access, Value pointer, uint64_t alignment, int *budget) {
    Machine *machine = &access->run->machine;
    Trace *trace = access->trace;
    Term addend = NUM_ZERO;
    Term address = address_selection(trace, pointer.bits, &addend);
    Node node = term_is_node(address) ? trace_node(trace, address) : (Node){0};
    if (node.op == OP_SELECT && are_apart(trace, node, pointer.origin) && --*budget >= 0) {
        Access arms[2] = {*access, *access};
        for (int is_set = 0; is_set < 2 && machine_is_running(machine); is_set++) {
            Value arm = {is_set ? node.b : node.c,
                         trace_arm(trace, pointer.origin, node.a, is_set)};
            arms[is_set].condition =
                trace_and(trace, access->condition, is_set ? node.a : trace_not(trace, node.a));
            access_arms(&arms[is_set], pointer_add(trace, arm, addend), alignment, budget);
        }
        // A null arm fails, so what it gives is of no account.
        bool is_null[] = {num_is(node.c, 0), num_is(node.b, 0)};
        access->value = value_merge(trace, node.a, arms[!is_null[1]].value, arms[is_null[0]].value);
    } else if (!pointer_is_local(machine, pointer)) {
        access_target(access, pointer, alignment);
    } else if (access->writes) {
        machine_store_bytes(machine, access->condition, pointer, access->size, alignment,
                            access->value);
    } else {
        access->value =
            machine_load_bytes(machine, access->condition, pointer, access->size, alignment);
    }
}

// `*(uint32_t *)(bytes + i)` is undefined, but common, and works natively.
static bool steps_in_bytes(const Machine *machine, uint64_t alignment) {
    const IrInstruction *access = machine->instruction;
    if (!machine->stack.frames.count || (access->opcode != IR_LOAD && access->opcode != IR_STORE)) {
        return false;
    }
    IrOperand pointer = access->operands[access->opcode == IR_STORE];
    const IrInstruction *step =
        pointer.is_constant ? NULL
                            : machine_frame(machine)->flow->registers[pointer.index].definition;
    bool is_finer = step && step->opcode == IR_GETELEMENTPTR && step->offset % alignment;
    for (uint32_t i = 1; step && step->opcode == IR_GETELEMENTPTR && i < step->operand_count; i++) {
        is_finer |= step->scales[i] % alignment != 0;
    }
    return is_finer;
}

bool ram_access(Machine *machine, Term condition, Value pointer, uint32_t size, uint64_t alignment,
                bool writes, Value *value) {
    if (pointer_is_local(machine, pointer)) {
        return false;
    }
    Access access = {.run = machine->segment,
                     .trace = machine->trace,
                     .condition = condition,
                     .size = size,
                     .writes = writes};
    access.value = writes ? *value : access.value;
    int budget = has_banked_arms(access.run, pointer) ? 2 * MOST_ARMS : 0;
    alignment = lowest_bit(alignment | CELL_BYTES);
    access_arms(&access, pointer, steps_in_bytes(machine, alignment) ? 1 : alignment, &budget);
    *value = access.value;
    return true;
}

static void access_bytes(Machine *machine, Value pointer, Term length, bool writes, Value *value) {
    Trace *trace = machine->trace;
    for (uint32_t at = 0; at < CELL_BYTES; at++) {
        Term is_touched = trace_less(trace, num_small(at), length);
        Value place = pointer_add(trace, pointer, num_small(at));
        if (writes) {
            machine_store_bytes(machine, is_touched, place, 1, 1,
                                (Value){trace_bits(trace, value->bits, 8 * at, 8), NUM_ZERO});
        } else {
            Term byte =
                value_release(machine, machine_load_bytes(machine, is_touched, place, 1, 1));
            value->bits = trace_concat(trace, value->bits, 8 * at, byte);
        }
    }
}

void ram_access_short(SegmentRun *run, Value pointer, Term length, bool writes, Value *value) {
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    if (has_banked_arms(run, pointer)) {
        access_bytes(machine, pointer, length, writes, value);
        return;
    }
    Term condition = trace_not(trace, trace_is_zero(trace, length));
    Access access = {.run = run,
                     .trace = trace,
                     .condition = condition,
                     .target = shared_target(run, condition, pointer),
                     .size = CELL_BYTES,
                     .alignment = 1,
                     .writes = writes,
                     .value = *value};
    header_check(run, condition, access.target, length, writes);
    if (machine_is_running(machine)) {
        access_window(&access, length);
    }
    *value = access.value;
}
