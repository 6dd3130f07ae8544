// What is known of the values that pass between segments, and how each is guessed and recorded.
//
// A shape can only cost completeness. What is sent is recorded with its true bounds, and what is
// guessed is range-checked, so a guess that is too narrow matches no record.
#include "interp/pools/state.h"
#include "support/sort.h"
#include "trace/modular.h"

// A number that keeps growing takes its type's width after this many steps.
enum { MOST_WIDENINGS = 3, PIECE_BITS = 128, LEAST_STRAY_BITS = 6 };

typedef struct {
    Term bits;
    Term origin;
} Arm;

// Follows the selections of a value and of its origin together. If an arm without an origin may be
// anything but zero, sets `has_number`.
static Origins follow_origin(Machine *machine, Value value, bool *has_number) {
    Trace *trace = machine->trace;
    Origins origins = {0};
    INTERNED(Arm) arms = {0};
    NumberList found = {0};
    bool done = INTERN(&arms, (&(Arm){value.bits, value.origin}), bits, origin);
    for (size_t i = 0; done && i < arms.count && diag_ok(machine->diag); i++) {
        Arm arm = arms.items[i];
        machine_spend(machine, STEPS_PER_NODE);
        if (trace_is(trace, arm.origin, OP_SELECT)) {
            Node node = trace_node(trace, arm.origin);
            Arm set = {trace_arm(trace, arm.bits, node.a, true), node.b};
            Arm clear = {trace_arm(trace, arm.bits, node.a, false), node.c};
            done = INTERN(&arms, &set, bits, origin) && INTERN(&arms, &clear, bits, origin);
        } else if (num_is(arm.origin, 0)) {
            origins.may_be_null = true;
            *has_number |= !num_is(arm.bits, 0);
        } else if (term_is_constant(arm.origin)) {
            done = VEC_PUSH(&origins.numbers, term_count(arm.origin));
        } else {
            origins.may_be_unknown = true;
            // The flat run has arrays of origins, and segments have none.
            found.count = 0;
            if (!machine->segment) {
                machine_targets(machine, arm.origin, &found);
                *has_number = true;
            }
            for (size_t k = 0; done && k < found.count; k++) {
                done = VEC_PUSH(&origins.numbers, found.items[k]);
            }
        }
    }
    machine_got_memory(machine, done);
    origins.numbers.count =
        origins.numbers.items ? sort_distinct(origins.numbers.items, origins.numbers.count) : 0;
    INTERN_FREE(&arms);
    VEC_FREE(&found);
    return origins;
}

Origins origins_of(Machine *machine, Term origin) {
    bool has_number = false;
    return follow_origin(machine, (Value){NUM_ZERO, origin}, &has_number);
}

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

static Shape general_shape(Machine *machine, Value value) {
    if (num_is(value.origin, 0)) {
        return (Shape){.kind = SHAPE_NUMBER, .bits = trace_width(machine->trace, value.bits)};
    }
    bool has_number = false;
    Origins origins = follow_origin(machine, value, &has_number);
    Shape shape = {.kind = SHAPE_OBJECT, .may_be_null = origins.may_be_null};
    if (origins.numbers.count == 1 && !origins.may_be_unknown && !has_number &&
        pools_object(machine->pools, origins.numbers.items[0])) {
        shape.object = origins.numbers.items[0];
    } else {
        shape = (Shape){.kind = SHAPE_POINTER};
        for (size_t i = 0; i < origins.numbers.count; i++) {
            allocation_escapes(machine, origins.numbers.items[i]);
        }
    }
    VEC_FREE(&origins.numbers);
    return shape;
}

static bool is_null(Shape shape) {
    return shape.kind == SHAPE_NUMBER && shape.bits == 0;
}

static Shape join(Machine *machine, Shape a, Shape b) {
    if (a.kind == SHAPE_NUMBER && b.kind == SHAPE_NUMBER) {
        a.bits = a.bits > b.bits ? a.bits : b.bits;
        return a;
    }
    if (is_null(a) || is_null(b)) {
        Shape other = is_null(a) ? b : a;
        other.may_be_null = other.kind == SHAPE_OBJECT;
        return other;
    }
    if (a.kind == SHAPE_OBJECT && b.kind == SHAPE_OBJECT && a.object == b.object) {
        a.may_be_null |= b.may_be_null;
        return a;
    }
    allocation_escapes(machine, a.object);
    allocation_escapes(machine, b.object);
    return a.kind == SHAPE_NUMBER || b.kind == SHAPE_NUMBER
               ? (Shape){.kind = SHAPE_NUMBER, .bits = IR_POINTER_BITS}
               : (Shape){.kind = SHAPE_POINTER};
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
    if (takes_as_counter(machine, shape, value, bits)) {
        return old.kind != SHAPE_COUNTER ||
               old.counting.may_be_negative != shape->counting.may_be_negative;
    }
    old = old.kind == SHAPE_COUNTER ? (Shape){.kind = SHAPE_NUMBER, .bits = bits} : old;
    Shape wider = general_shape(machine, value);
    if (old.kind != SHAPE_NONE) {
        wider =
            join(machine, old.kind == SHAPE_CONSTANT ? general_shape(machine, old.constant) : old,
                 wider);
    }
    // Part of a pointer, or a wider number that holds one.
    if (bits != IR_POINTER_BITS && wider.kind != SHAPE_NUMBER) {
        allocation_escapes(machine, wider.object);
        wider = (Shape){.kind = SHAPE_NUMBER, .bits = bits};
    }
    bool has_changed =
        wider.kind != shape->kind || wider.bits != old.bits || wider.may_be_null != old.may_be_null;
    if (wider.kind == SHAPE_NUMBER) {
        wider.widenings = (uint8_t)(old.widenings + (has_changed && machine->segment));
        wider.bits = wider.widenings > MOST_WIDENINGS || wider.bits > bits ? bits : wider.bits;
    }
    *shape = wider;
    return has_changed;
}

// A pointer that was made from its bits leads back to its origin, and so does one a few bytes on:
// it would take more steps than there are instances to stray into another allocation so.
static bool shows_origin(const Trace *trace, Value value) {
    enum { FARTHEST_STEP = 1024 };
    Term address = pointer_unwrapped(trace, value.bits);
    if (trace_is(trace, address, OP_ADD) && term_is_constant(trace_node(trace, address).b) &&
        num_width(trace_node(trace, address).b) <= num_width(num_small(FARTHEST_STEP - 1))) {
        address = trace_node(trace, address).a;
    }
    return num_is(value.origin, 0) || (trace_is(trace, value.origin, OP_BITS) &&
                                       num_equal(trace_node(trace, value.origin).a, address));
}

static void require_near_origin(Machine *machine, Term condition, Value value, int depth) {
    enum { MOST_DEPTH = 4 };
    static const char *const CAUSE = "a pointer lies far outside its allocation";
    Trace *trace = machine->trace;
    if (shows_origin(trace, value) || !machine_is_running(machine)) {
        return;
    }
    Term offset = trace_sub(trace, pointer_unwrapped(trace, value.bits),
                            trace_shift_left(trace, value.origin, OFFSET_BITS));
    if (trace_width(trace, offset) < OFFSET_BITS) {
        return;
    }
    if (depth < MOST_DEPTH && trace_is(trace, value.bits, OP_SELECT)) {
        Term bit = trace_node(trace, value.bits).a;
        for (int is_set = 0; is_set < 2; is_set++) {
            Value arm = {trace_arm(trace, value.bits, bit, is_set),
                         trace_arm(trace, value.origin, bit, is_set)};
            Term here = trace_and(trace, condition, is_set ? bit : trace_not(trace, bit));
            require_near_origin(machine, here, arm, depth + 1);
        }
        return;
    }
    condition = trace_and(trace, condition, trace_not(trace, trace_is_zero(trace, value.origin)));
    SegmentRun *run = machine->segment;
    if (!run) {
        Term raised = trace_add(trace, offset, num_small((int64_t)1 << (OFFSET_BITS - 1)));
        Term high = trace_bits(trace, raised, OFFSET_BITS, IR_POINTER_BITS - OFFSET_BITS);
        machine_fail_if(machine,
                        trace_and(trace, condition, trace_not(trace, trace_is_zero(trace, high))),
                        CAUSE);
        return;
    }
    offset = ram_offset(run, value.bits, value.origin);
    uint32_t set = run_guard_set(run);
    Term is_below = trace_less(trace, offset, NUM_ZERO);
    Term distance = trace_select(trace, is_below, trace_sub(trace, NUM_ZERO, offset), offset);
    distance =
        run_guess(run, trace_mul(trace, condition, distance), OFFSET_BITS - 1, GUESS_SIZE, set);
    Term sign =
        trace_select(trace, run_guess(run, is_below, 1, GUESS_PLAIN, set), num_small(-1), NUM_ONE);
    run_require_zero(run, condition, trace_sub(trace, offset, trace_mul(trace, sign, distance)),
                     CAUSE);
}

Term value_release(Machine *machine, Value value) {
    if (num_is(value.origin, 0)) {
        return value.bits;
    }
    Origins origins = origins_of(machine, value.origin);
    for (size_t i = 0; i < origins.numbers.count; i++) {
        allocation_escapes(machine, origins.numbers.items[i]);
    }
    VEC_FREE(&origins.numbers);
    // Fewer bits are part of a pointer, and more are several.
    if (!trace_fits(machine->trace, value.bits, OFFSET_BITS) &&
        trace_fits(machine->trace, value.bits, IR_POINTER_BITS)) {
        require_near_origin(machine, NUM_ONE, value, 0);
    }
    return value.bits;
}

// A pointer may lie as far before its object as that is long, and twice as far beyond.
static Value guess_in_object(SegmentRun *run, Shape shape, Term real, uint32_t set) {
    Trace *trace = &run->body->trace;
    const Object *object = pools_object(run->pools, shape.object);
    uint32_t bits = num_width(num_small(object ? (int64_t)object->allocation->capacity : 0));
    bits = bits > LEAST_STRAY_BITS ? bits : LEAST_STRAY_BITS;
    Value start = allocation_address(shape.object);
    Num lowest = num_sub(trace->numbers, start.bits, num_power_of_two(trace->numbers, bits));
    Term offset = run_guess(run, trace_sub(trace, real, lowest), bits + 2, GUESS_PLAIN, set);
    Value value = {trace_add(trace, offset, lowest), start.origin};
    if (shape.may_be_null) {
        Term is_null = run_guess(run, trace_is_zero(trace, real), 1, GUESS_PLAIN, set);
        value = value_merge(trace, is_null, (Value){0}, value);
    }
    return value;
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
    if (shape.kind == SHAPE_OBJECT) {
        return guess_in_object(run, shape, real, set);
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
    if (shape.kind == SHAPE_OBJECT) {
        run_expect_not(run, trace_not(trace, trace_equal(trace, guess, real)),
                       "a pointer lies far outside its allocation");
    }
}

Value shape_encode(Machine *machine, Shape shape, Value value, uint32_t bits) {
    if (shape.kind == SHAPE_COUNTER) {
        return (Value){counter_encode(machine->trace, value.bits, bits), NUM_ZERO};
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
        } else if (shape.kind == SHAPE_OBJECT || shape.kind == SHAPE_POINTER) {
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
