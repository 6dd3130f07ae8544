// Pointers that pass between segments: into a few objects, or else into any shared allocation.
#include "interp/pools/state.h"
#include "support/sort.h"

enum { MOST_STEPS = 128, LEAST_STRAY_BITS = 6 };

typedef struct {
    Term origin;
} Seen;

Origins origins_of(Machine *machine, Term origin) {
    Trace *trace = machine->trace;
    Origins origins = {0};
    INTERNED(Seen) seen = {0};
    NumberList found = {0};
    bool done = INTERN(&seen, &(Seen){origin}, origin, origin);
    for (size_t i = 0; done && i < seen.count && diag_ok(machine->diag); i++) {
        Term next = seen.items[i].origin;
        machine_spend(machine, STEPS_PER_NODE);
        if (trace_is(trace, next, OP_SELECT)) {
            Node node = trace_node(trace, next);
            done = INTERN(&seen, &(Seen){node.b}, origin, origin) &&
                   INTERN(&seen, &(Seen){node.c}, origin, origin);
        } else if (term_is_constant(next)) {
            origins.may_be_null |= num_is(next, 0);
            done = num_is(next, 0) || VEC_PUSH(&origins.numbers, term_count(next));
        } else {
            origins.may_be_unknown = true;
            // The flat run has arrays of origins, and segments have none.
            if (!machine->segment) {
                machine_targets(machine, next, &found);
            }
            for (size_t k = 0; done && k < found.count; k++) {
                done = VEC_PUSH(&origins.numbers, found.items[k]);
            }
        }
    }
    machine_got_memory(machine, done);
    origins.numbers.count =
        origins.numbers.items ? sort_distinct(origins.numbers.items, origins.numbers.count) : 0;
    INTERN_FREE(&seen);
    VEC_FREE(&found);
    return origins;
}

void origin_escapes(Machine *machine, Term origin) {
    Origins origins = origins_of(machine, origin);
    for (size_t i = 0; i < origins.numbers.count; i++) {
        allocation_escapes(machine, origins.numbers.items[i]);
    }
    VEC_FREE(&origins.numbers);
}

bool origin_is_at_hand(Machine *machine, Term origin) {
    Origins origins = origins_of(machine, origin);
    bool is_at_hand = !origins.may_be_unknown;
    for (size_t i = 0; is_at_hand && i < origins.numbers.count; i++) {
        uint32_t number = origins.numbers.items[i];
        const Allocation *allocation = memory_find(&machine->memory, number);
        is_at_hand = number >= FIRST_LOCAL || numbered_function(machine->module, number) ||
                     (allocation && allocation->kind == ALLOCATION_CONSTANT);
    }
    VEC_FREE(&origins.numbers);
    return is_at_hand;
}

Term address_selection(Trace *trace, Term address, Term *addend) {
    enum { MOST_ADDENDS = 8 };
    for (int step = 0; step < MOST_ADDENDS; step++) {
        address = pointer_unwrapped(trace, address);
        if (!trace_is(trace, address, OP_ADD)) {
            break;
        }
        // The pointer is the operand with a positive lower bound, or else the older one.
        Node sum = trace_node(trace, address);
        bool is_second = term_is_node(sum.b) &&
                         num_compare(trace_range(trace, sum.b).low,
                                     num_max(trace_range(trace, sum.a).low, NUM_ZERO)) > 0;
        *addend = trace_add(trace, *addend, is_second ? sum.a : sum.b);
        address = is_second ? sum.b : sum.a;
    }
    return address;
}

static Term find_origin(Machine *machine, Term bits, Term addend, Term origin, int *budget) {
    Trace *trace = machine->trace;
    Term address = address_selection(trace, bits, &addend);
    if (trace_is(trace, origin, OP_SELECT) && --*budget >= 0) {
        Node node = trace_node(trace, origin);
        Term if_set =
            find_origin(machine, trace_arm(trace, address, node.a, true), addend, node.b, budget);
        return trace_merge(
            trace, node.a, if_set,
            find_origin(machine, trace_arm(trace, address, node.a, false), addend, node.c, budget));
    }
    if (!num_is(origin, 0) && !trace_is(trace, origin, OP_SELECT)) {
        return origin;
    }
    Value bare = {num_is(address, 0) ? address
                                     : pointer_add(trace, (Value){address, NUM_ZERO}, addend).bits,
                  NUM_ZERO};
    return trace_select(trace, trace_is_zero(trace, origin),
                        pointer_from_integer(machine, bare).origin, origin);
}

Term pointer_find_origin(Machine *machine, Value integer) {
    int budget = MOST_STEPS;
    return find_origin(machine, integer.bits, NUM_ZERO, integer.origin, &budget);
}

// Makes the arms of the object one that may point anywhere in it.
static void loosen(Arms *arms, uint32_t origin) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < arms->count; i++) {
        arms->items[kept] = arms->items[i];
        kept += arms->items[i].origin != origin;
    }
    arms->items[kept] = (Arm){.origin = origin};
    arms->count = kept + 1;
}

// Addresses close together are those of a cursor, and more will follow.
static bool arms_add(Pools *pools, Arms *arms, Arm arm) {
    enum { NEAR = 64 };
    const Object *object = pools_object(pools, arm.origin);
    bool has_object = false;
    bool is_cursor = !arm.is_fixed;
    for (uint32_t i = 0; i < arms->count; i++) {
        Arm known = arms->items[i];
        if (known.origin == arm.origin &&
            (!known.is_fixed || (arm.is_fixed && num_equal(known.address, arm.address)))) {
            return true;
        }
        has_object |= known.origin == arm.origin;
        is_cursor |=
            object && known.origin == arm.origin &&
            num_low_u64(known.address) - num_low_u64(arm.address) + NEAR <= 2 * (uint64_t)NEAR;
    }
    bool is_full = arms->count == MOST_ARMS;
    if (arm.origin >= FIRST_LOCAL || (!object && (is_cursor || is_full)) ||
        (is_full && !has_object)) {
        return false;
    }
    if (is_cursor || is_full) {
        loosen(arms, arm.origin);
    } else {
        arms->items[arms->count++] = arm;
    }
    return true;
}

static bool add_loose_arms(Machine *machine, Arms *arms, Term origin) {
    Origins origins = origins_of(machine, origin);
    bool fits = !origins.may_be_unknown && !origins.may_be_null;
    for (size_t i = 0; fits && i < origins.numbers.count; i++) {
        fits = arms_add(machine->pools, arms, (Arm){.origin = origins.numbers.items[i]});
    }
    VEC_FREE(&origins.numbers);
    return fits;
}

static bool add_arms(Machine *machine, Arms *arms, Value value, Term addend, int *budget) {
    Trace *trace = machine->trace;
    Term address = address_selection(trace, value.bits, &addend);
    if (trace_is(trace, address, OP_SELECT) && --*budget >= 0) {
        Node node = trace_node(trace, address);
        return add_arms(machine, arms,
                        (Value){node.b, trace_arm(trace, value.origin, node.a, true)}, addend,
                        budget) &&
               add_arms(machine, arms,
                        (Value){node.c, trace_arm(trace, value.origin, node.a, false)}, addend,
                        budget);
    }
    if (term_is_node(address) || term_is_node(addend) || term_is_node(value.origin)) {
        return add_loose_arms(machine, arms, value.origin);
    }
    address = trace_bits(trace, trace_add(trace, address, addend), 0, IR_POINTER_BITS);
    return arms_add(machine->pools, arms, (Arm){term_count(value.origin), true, address});
}

bool arms_add_value(Machine *machine, Arms *arms, Value value) {
    int budget = MOST_STEPS;
    return add_arms(machine, arms, value, NUM_ZERO, &budget);
}

// A pointer may lie as far before its object as that is long, and twice as far beyond.
static uint32_t stray_bits(Pools *pools, const Arms *arms) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < arms->count; i++) {
        const Object *object =
            arms->items[i].is_fixed ? NULL : pools_object(pools, arms->items[i].origin);
        uint64_t size = object ? object->allocation->capacity | ((1 << LEAST_STRAY_BITS) - 1) : 0;
        bits =
            num_width(num_small((int64_t)size)) > bits ? num_width(num_small((int64_t)size)) : bits;
    }
    return bits;
}

// The prover picks an arm, and for a loose one an offset. The record has the address that they
// give.
Value arms_guess(SegmentRun *run, const Arms *arms, Term real, uint32_t set) {
    Trace *trace = &run->body->trace;
    uint32_t bits = stray_bits(run->pools, arms);
    Num starts[MOST_ARMS];
    Term index = NUM_ZERO;
    Term distance = NUM_ZERO;
    for (uint32_t i = 0; i < arms->count; i++) {
        Arm arm = arms->items[i];
        starts[i] = arm.is_fixed ? arm.address
                                 : trace_sub(trace, allocation_address(arm.origin).bits,
                                             num_power_of_two(trace->numbers, bits));
        Term past = trace_sub(trace, real, starts[i]);
        Term is_here =
            trace_is_zero(trace, arm.is_fixed ? past : trace_halves(trace, past, bits + 2).high);
        index = trace_select(trace, is_here, num_small(i), index);
        distance = arm.is_fixed ? distance : trace_select(trace, is_here, past, distance);
    }
    index = run_guess(run, index, num_width(num_small(arms->count - 1)), GUESS_PLAIN, set);
    distance = run_guess(run, distance, bits + 2, GUESS_PLAIN, set);
    Value values[MOST_ARMS] = {0};
    for (uint32_t i = 0; i < arms->count; i++) {
        Arm arm = arms->items[i];
        values[i] = (Value){arm.is_fixed ? starts[i] : trace_add(trace, distance, starts[i]),
                            num_small(arm.origin)};
    }
    for (uint32_t step = 1, bit = 0; step < arms->count; step *= 2, bit++) {
        for (uint32_t i = 0; i + step < arms->count; i += 2 * step) {
            values[i] =
                value_merge(trace, trace_bits(trace, index, bit, 1), values[i + step], values[i]);
        }
    }
    return values[0];
}

typedef struct {
    Term origin;
    Term has_strayed;
} Stray;

typedef INTERNED(Stray) StraySet;

// A choice must already be in the set.
static Term has_strayed(Trace *trace, const StraySet *choices, Term origin) {
    if (trace_is(trace, origin, OP_BITS)) {
        return trace_bits(trace, trace_node(trace, origin).a, OFFSET_BITS - 1, 1);
    }
    const Stray *known = INTERN_FIND(choices, &(Stray){.origin = origin}, origin, origin);
    return known ? known->has_strayed : NUM_ZERO;
}

// Choices nest to any depth, so those that wait for their arms are on a stack of its own.
Term origin_has_strayed(Machine *machine, Term origin) {
    Trace *trace = machine->trace;
    StraySet choices = {0};
    TermList waiting = {0};
    if (trace_is(trace, origin, OP_SELECT)) {
        MACHINE_PUSH(machine, &waiting, origin);
    }
    while (waiting.count && diag_ok(machine->diag)) {
        Node node = trace_node(trace, VEC_LAST(&waiting));
        size_t count = waiting.count;
        for (int i = 0; i < 2; i++) {
            Stray arm = {.origin = i ? node.b : node.c};
            if (trace_is(trace, arm.origin, OP_SELECT) &&
                !INTERN_FIND(&choices, &arm, origin, origin)) {
                MACHINE_PUSH(machine, &waiting, arm.origin);
            }
        }
        if (waiting.count == count) {
            Term if_set = has_strayed(trace, &choices, node.b);
            Stray stray = {
                waiting.items[--waiting.count],
                trace_select(trace, node.a, if_set, has_strayed(trace, &choices, node.c))};
            machine_got_memory(machine, INTERN(&choices, &stray, origin, origin));
        }
        machine_spend(machine, STEPS_PER_NODE);
    }
    Term bit = has_strayed(trace, &choices, origin);
    INTERN_FREE(&choices);
    VEC_FREE(&waiting);
    return bit;
}

// A pointer that was made from its bits leads back to its origin. One a few bytes on needs no check
// either, but its step counts towards the limit on travel.
static bool shows_origin(Machine *machine, Value value) {
    enum { STEP_BITS = 10 };
    const Trace *trace = machine->trace;
    Term address = pointer_unwrapped(trace, value.bits);
    int64_t step = 0;
    if (trace_is(trace, address, OP_ADD) && term_is_constant(trace_node(trace, address).b) &&
        num_width(trace_node(trace, address).b) <= STEP_BITS) {
        step = num_small_value(trace_node(trace, address).b);
        address = trace_node(trace, address).a;
    }
    bool shows = trace_is(trace, value.origin, OP_BITS) &&
                 num_equal(trace_node(trace, value.origin).a, address);
    if (shows && machine->segment) {
        machine->segment->body->travel += (uint64_t)llabs(step);
    }
    return shows || num_is(value.origin, 0);
}

static void note_sizes(Machine *machine, Term origin) {
    Origins origins = origins_of(machine, origin);
    for (size_t i = 0; i < origins.numbers.count; i++) {
        const Object *object = pools_object(machine->pools, origins.numbers.items[i]);
        if (object) {
            object_note_size(machine->pools, object);
        }
    }
    VEC_FREE(&origins.numbers);
}

static void require_near_origin(Machine *machine, Term condition, Value value, int depth) {
    enum { MOST_DEPTH = 4 };
    static const char *const CAUSE = "a pointer lies far outside its allocation";
    Trace *trace = machine->trace;
    if (shows_origin(machine, value) || !machine_is_running(machine)) {
        return;
    }
    Term offset = trace_sub(trace, pointer_unwrapped(trace, value.bits),
                            trace_shift_left(trace, value.origin, OFFSET_BITS));
    if (trace_width(trace, offset) < OFFSET_BITS &&
        num_width(num_min(trace_range(trace, offset).low, NUM_ZERO)) <= BEFORE_BITS) {
        return;
    }
    Term addend = NUM_ZERO;
    Term selection = address_selection(trace, value.bits, &addend);
    if (depth < MOST_DEPTH && trace_is(trace, selection, OP_SELECT)) {
        Term bit = trace_node(trace, selection).a;
        for (int is_set = 0; is_set < 2; is_set++) {
            Value arm = {pointer_add(trace,
                                     (Value){trace_arm(trace, selection, bit, is_set), NUM_ZERO},
                                     addend)
                             .bits,
                         trace_arm(trace, value.origin, bit, is_set)};
            Term here = trace_and(trace, condition, is_set ? bit : trace_not(trace, bit));
            require_near_origin(machine, here, arm, depth + 1);
        }
        return;
    }
    condition = trace_and(trace, condition, trace_not(trace, trace_is_zero(trace, value.origin)));
    SegmentRun *run = machine->segment;
    if (!run) {
        Term raised = trace_add(trace, offset, num_small((int64_t)1 << BEFORE_BITS));
        Term high = trace_bits(trace, raised, OFFSET_BITS, IR_POINTER_BITS - OFFSET_BITS);
        machine_fail_if(machine,
                        trace_and(trace, condition, trace_not(trace, trace_is_zero(trace, high))),
                        CAUSE);
        return;
    }
    machine_fail_if(machine, trace_and(trace, condition, origin_has_strayed(machine, value.origin)),
                    CAUSE);
    note_sizes(machine, value.origin);
    offset = ram_offset(run, value.bits, value.origin);
    uint32_t set = run_guard_set(run, NUM_ONE);
    Term is_below = trace_less(trace, offset, NUM_ZERO);
    Term distance = trace_select(trace, is_below, trace_sub(trace, NUM_ZERO, offset), offset);
    distance = run_guess(run, trace_mul(trace, condition, distance), BEFORE_BITS, GUESS_SIZE, set);
    Term sign =
        trace_select(trace, run_guess(run, is_below, 1, GUESS_PLAIN, set), num_small(-1), NUM_ONE);
    run_require_zero(run, condition, trace_sub(trace, offset, trace_mul(trace, sign, distance)),
                     CAUSE);
}

void pointer_require_near(Machine *machine, Value value) {
    // Fewer bits are part of a pointer, and more are several.
    if (!trace_fits(machine->trace, value.bits, OFFSET_BITS) &&
        trace_fits(machine->trace, value.bits, IR_POINTER_BITS)) {
        require_near_origin(machine, NUM_ONE, value, 0);
    }
}

Term value_release(Machine *machine, Value value) {
    if (!num_is(value.origin, 0)) {
        origin_escapes(machine, value.origin);
        pointer_require_near(machine, value);
    }
    return value.bits;
}
