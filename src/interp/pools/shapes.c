// What is known of the values that pass between segments, and how each is guessed and recorded.
//
// A shape can only cost completeness. What is sent is recorded with its true bounds, and what is
// guessed is range-checked, so a guess that is too narrow matches no record.
#include "interp/pools/state.h"
#include "trace/modular.h"

// A number that keeps growing takes its type's width after this many steps.
enum { MOST_WIDENINGS = 3, PIECE_BITS = 128 };

void passage_init(Pools *pools, Passage *passage, size_t head, size_t count) {
    *passage = (Passage){.kind = FIRST_PASSAGE_KIND + pools->kind_count++,
                         .types = ARENA_NEW(&pools->arena, const IrType *, head + count),
                         .shapes = ARENA_NEW(&pools->arena, Shape, head + count)};
    if (machine_got_memory(pools->top, passage->types && passage->shapes)) {
        passage->count = head + count;
    }
    for (size_t i = 0; i < head && i < passage->count; i++) {
        passage->shapes[i].kind = SHAPE_TICK;
    }
    if (passage->kind >= RECORD_KINDS) {
        diag_report_code(pools->top->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                         "the program needs more than %d pools, which is the limit", RECORD_KINDS);
    }
}

static bool may_be_pointer(Shape shape) {
    return shape.kind == SHAPE_ARMS || shape.kind == SHAPE_POINTER ||
           !num_is(shape.constant.origin, 0);
}

static bool is_null(Shape shape) {
    return shape.kind == SHAPE_NONE ||
           (shape.kind == SHAPE_CONSTANT && num_is(shape.constant.bits, 0));
}

static bool takes_as_arms(Machine *machine, Shape *shape, Value value) {
    Arms arms = shape->arms;
    bool suits =
        (shape->kind == SHAPE_NONE || shape->kind == SHAPE_CONSTANT || shape->kind == SHAPE_ARMS) &&
        (may_be_pointer(*shape) || !num_is(value.origin, 0)) &&
        (shape->kind != SHAPE_CONSTANT || arms_add_value(machine, &arms, shape->constant)) &&
        arms_add_value(machine, &arms, value);
    if (suits) {
        *shape = (Shape){.kind = SHAPE_ARMS, .arms = arms};
    }
    return suits;
}

static bool have_same_arms(const Arms *a, const Arms *b) {
    bool are_same = a->count == b->count;
    for (uint32_t i = 0; are_same && i < a->count; i++) {
        are_same = a->items[i].origin == b->items[i].origin &&
                   a->items[i].is_fixed == b->items[i].is_fixed;
    }
    return are_same;
}

// The value and all before it will pass without their origins.
static void take_as_bits(Machine *machine, Shape *shape, Value value, uint32_t bits) {
    Trace *trace = machine->trace;
    bool had_number = !is_null(*shape) && !may_be_pointer(*shape);
    bool is_number = num_is(value.origin, 0) && !num_is(value.bits, 0);
    bool has_pointer = may_be_pointer(*shape) || !num_is(value.origin, 0);
    origin_escapes(machine, value.origin);
    origin_escapes(machine, shape->constant.origin);
    for (uint32_t i = 0; i < shape->arms.count; i++) {
        allocation_escapes(machine, shape->arms.items[i].origin);
        had_number |= !shape->arms.items[i].origin && !num_is(shape->arms.items[i].address, 0);
    }
    if (has_pointer && !had_number && !is_number && bits == IR_POINTER_BITS) {
        *shape = (Shape){.kind = SHAPE_POINTER};
        return;
    }
    uint32_t had = shape->kind == SHAPE_NUMBER ? shape->bits : num_width(shape->constant.bits);
    uint32_t width =
        has_pointer || shape->kind == SHAPE_COUNTER ? bits : trace_width(trace, value.bits);
    uint8_t widenings = (uint8_t)(shape->widenings + (width > had && machine->segment));
    width = width > had ? width : had;
    *shape = (Shape){.kind = SHAPE_NUMBER,
                     .bits = widenings > MOST_WIDENINGS || width > bits ? bits : width,
                     .widenings = widenings};
}

static bool stays_constant(Machine *machine, const Shape *shape, Value value) {
    if (term_is_node(value.bits) || term_is_node(value.origin) ||
        term_count(value.origin) >= FIRST_LOCAL) {
        return false;
    }
    pools_object(machine->pools, term_count(value.origin));
    return shape->kind == SHAPE_NONE ||
           (shape->kind == SHAPE_CONSTANT && num_equal(shape->constant.bits, value.bits) &&
            num_equal(shape->constant.origin, value.origin));
}

// Small numbers stay numbers, until they keep growing.
static bool takes_as_counter(Machine *machine, Shape *shape, Value value, uint32_t bits) {
    Trace *trace = machine->trace;
    Counting counting = shape->counting;
    Term earlier = shape->kind == SHAPE_NUMBER ? num_all_ones(trace->numbers, shape->bits)
                                               : shape->constant.bits;
    bool is_full = shape->kind == SHAPE_NUMBER && shape->bits >= bits - 1;
    if (shape->kind > SHAPE_COUNTER || is_full || !num_is(value.origin, 0) ||
        !num_is(shape->constant.origin, 0) || !counter_follow(trace, earlier, bits, &counting) ||
        !counter_follow(trace, value.bits, bits, &counting)) {
        return false;
    }
    bool keeps_growing =
        shape->widenings == MOST_WIDENINGS && trace_width(trace, value.bits) > shape->bits;
    if (shape->kind != SHAPE_COUNTER && !counting.has_counter && !counting.may_be_negative &&
        !keeps_growing) {
        return false;
    }
    *shape = (Shape){.kind = SHAPE_COUNTER, .counting = counting};
    return true;
}

bool shape_widen(Machine *machine, Shape *shape, Value value, uint32_t bits) {
    Shape old = *shape;
    if (stays_constant(machine, shape, value)) {
        *shape = (Shape){.kind = SHAPE_CONSTANT, .constant = value};
        return old.kind == SHAPE_NONE;
    }
    if (!bits) {
        shape->kind = SHAPE_TICK;
        return old.kind != SHAPE_TICK;
    }
    if (!takes_as_counter(machine, shape, value, bits) &&
        (bits != IR_POINTER_BITS || !takes_as_arms(machine, shape, value))) {
        take_as_bits(machine, shape, value, bits);
    }
    return shape->kind != old.kind || shape->bits != old.bits ||
           !have_same_arms(&shape->arms, &old.arms) ||
           shape->counting.may_be_negative != old.counting.may_be_negative;
}

static bool is_own_field(Machine *machine, const IrType *type) {
    return type && type->kind == IR_TYPE_FIELD &&
           num_equal(machine_modulus(machine, type), machine->trace->modulus);
}

Value shape_guess(SegmentRun *run, Shape shape, const IrType *type, Term real, uint32_t set) {
    Machine *machine = &run->machine;
    Value value = {0};
    if (shape.kind == SHAPE_CONSTANT) {
        return shape.constant;
    }
    if (shape.kind == SHAPE_ARMS) {
        return arms_guess(run, &shape.arms, real, set);
    }
    if (shape.kind == SHAPE_TICK) {
        value.bits = run_guess(run, real, TICK_BITS, GUESS_TICK, set);
    } else if (shape.kind == SHAPE_COUNTER) {
        value.bits = counter_guess(run, shape.counting, real, set);
    } else if (shape.kind == SHAPE_POINTER) {
        value.bits = run_guess(run, real, IR_POINTER_BITS, GUESS_POINTER, set);
    } else if (is_own_field(machine, type) && shape.bits > trace_capacity(machine->trace)) {
        value.bits = run_guess(run, real, 0, GUESS_ELEMENT, set);
    } else {
        value.bits = run_guess(run, real, shape.bits, GUESS_PLAIN, set);
    }
    if (type && type->kind == IR_TYPE_FIELD) {
        value.bits = trace_require_below(machine->trace, value.bits, machine_modulus(machine, type),
                                         FAILURE_INTERNAL);
    }
    return value;
}

void shape_expect(SegmentRun *run, Shape shape, Term guess, Term real) {
    Trace *trace = &run->body->trace;
    if (shape.kind == SHAPE_ARMS) {
        run_expect_not(run, trace_not(trace, trace_equal(trace, guess, real)),
                       "a pointer lies far outside its allocation");
    }
}

Value shape_encode(Machine *machine, Shape shape, Value value, uint32_t bits) {
    if (shape.kind == SHAPE_COUNTER) {
        return (Value){counter_encode(machine->trace, value.bits, bits), NUM_ZERO};
    }
    // Among several objects, the address alone tells the next segment which.
    if (shape.kind == SHAPE_ARMS && shape.arms.count > 1) {
        pointer_require_near(machine, value);
    }
    return shape.kind == SHAPE_NUMBER || shape.kind == SHAPE_POINTER
               ? (Value){value_release(machine, value), NUM_ZERO}
               : value;
}

Value shape_decode(Machine *machine, Shape shape, const IrType *type, Value code) {
    if (shape.kind == SHAPE_COUNTER) {
        code.bits = counter_decode(machine->trace, code.bits, type->bits);
    }
    return type && type->kind == IR_TYPE_POINTER && num_is(code.origin, 0)
               ? pointer_from_integer(machine, code)
               : code;
}

static void add_field(EntryList *entries, const Trace *trace, Term field, Range range) {
    if (!VEC_PUSH(&entries->fields, field) || !VEC_PUSH(&entries->ranges, range)) {
        diag_out_of_memory(trace->diag);
    }
}

static void end_entry(EntryList *entries, const Trace *trace, Term count, uint32_t kind,
                      size_t first) {
    if (diag_ok(trace->diag) && !num_is(count, 0) &&
        !VEC_PUSH(entries, (Entry){count, kind, first, entries->fields.count - first})) {
        diag_out_of_memory(trace->diag);
    }
}

static void add_number(EntryList *entries, Trace *trace, Term number, uint32_t bits) {
    uint32_t step = bits <= trace_capacity(trace) ? bits : PIECE_BITS;
    for (uint32_t at = 0; at < bits; at += step) {
        add_field(entries, trace, step == bits ? number : trace_bits(trace, number, at, step),
                  (Range){NUM_ZERO, num_all_ones(trace->numbers, step)});
    }
}

// A constant is left out: the search has ended only once every sender has that very one.
void entries_add_passage(EntryList *entries, Machine *machine, Term count, const Passage *passage,
                         const Value *values) {
    Trace *trace = machine->trace;
    size_t first = entries->fields.count;
    for (size_t i = 0; i < passage->count; i++) {
        Shape shape = passage->shapes[i];
        if (shape.kind == SHAPE_TICK) {
            add_number(entries, trace, values[i].bits, TICK_BITS + 1);
        } else if (shape.kind == SHAPE_COUNTER) {
            add_number(entries, trace, values[i].bits, COUNTER_BITS + 3);
        } else if (shape.kind == SHAPE_ARMS || shape.kind == SHAPE_POINTER) {
            add_number(entries, trace, values[i].bits, IR_POINTER_BITS);
        } else if (shape.kind == SHAPE_NUMBER && is_own_field(machine, passage->types[i])) {
            add_field(entries, trace, values[i].bits, (Range){NUM_ZERO, trace->last_residue});
        } else if (shape.kind == SHAPE_NUMBER) {
            add_number(entries, trace, values[i].bits, shape.bits);
        }
    }
    end_entry(entries, trace, count, passage->kind, first);
}

void entries_add_cell(EntryList *entries, Trace *trace, Term count, CellKey key, Term value,
                      Term time) {
    enum { ORIGIN_BITS = 52 };
    NumPool *numbers = trace->numbers;
    size_t first = entries->fields.count;
    Num farthest = num_power_of_two(numbers, WIDEST_OFFSET);
    Num latest = num_power_of_two(numbers, TICK_BITS + 1);
    add_number(entries, trace, key.origin, ORIGIN_BITS);
    add_field(entries, trace, key.offset, (Range){num_negate(numbers, farthest), farthest});
    add_number(entries, trace, value, 8 * CELL_BYTES);
    add_field(entries, trace, time, (Range){num_negate(numbers, latest), latest});
    end_entry(entries, trace, count, term_count(key.space), first);
}

void entry_list_free(EntryList *entries) {
    VEC_FREE(entries);
    VEC_FREE(&entries->fields);
    VEC_FREE(&entries->ranges);
}
