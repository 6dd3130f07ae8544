// Which allocations a pointer may point into.
#include "interp/values/values.h"
#include "support/sort.h"
#include "trace/word.h"

Term pointer_unwrapped(const Trace *trace, Term address) {
    if (trace_is(trace, address, OP_BITS) && num_is(trace_node(trace, address).b, 0) &&
        num_is(trace_node(trace, address).c, IR_POINTER_BITS) &&
        trace_width(trace, trace_node(trace, address).a) < 2 * IR_POINTER_BITS) {
        return trace_node(trace, address).a;
    }
    return address;
}

// One wrap at the end serves a whole chain of offsets.
Value pointer_add(Trace *trace, Value pointer, Term offset) {
    if (num_is(offset, 0)) {
        return pointer;
    }
    Term address = pointer_unwrapped(trace, pointer.bits);
    return (Value){word_wrap(trace, trace_add(trace, address, offset), IR_POINTER_BITS),
                   pointer.origin};
}

// The origin is settled when an integer becomes a pointer, before any offset can lead it into
// another allocation. A constant that has left its allocation far behind, as a self-relative
// pointer does on its way, starts afresh.
Value pointer_from_integer(Machine *machine, Value integer) {
    Trace *trace = machine->trace;
    bool has_strayed = false;
    if (machine->segment && trace_is(trace, integer.origin, OP_SELECT)) {
        return (Value){integer.bits, machine->pooler->find_origin(machine, integer)};
    }
    if (term_is_constant(integer.bits) && term_is_constant(integer.origin)) {
        uint64_t start = num_low_u64(integer.origin) << OFFSET_BITS;
        has_strayed =
            num_low_u64(integer.bits) - start + INT32_MAX > (uint64_t)UINT32_MAX + INT32_MAX;
    }
    if (!num_is(integer.origin, 0) && !has_strayed) {
        return integer;
    }
    Term number = trace_bits(trace, integer.bits, OFFSET_BITS, IR_POINTER_BITS - OFFSET_BITS);
    if (term_is_constant(number) && term_count(number) >= MAX_ALLOCATIONS) {
        number = NUM_ZERO;
    }
    machine->memory.has_made_up_pointer |= !num_is(number, 0);
    return (Value){integer.bits, number};
}

// Any other pointer to it exists only where it was made.
Term machine_has_allocated(Machine *machine, const Allocation *allocation) {
    Guards *guards = &machine->guards;
    return !machine->memory.has_made_up_pointer ||
                   guard_implies(guards, machine->guard, allocation->birth)
               ? NUM_ONE
               : guard_term(guards, allocation->birth);
}

static void add_all_within(Machine *machine, Range range, NumberList *targets) {
    uint64_t low = num_low_u64(range.low);
    uint64_t high = num_low_u64(range.high);
    machine_spend(machine, machine->memory.allocations.count + machine->module->global_count +
                               machine->module->function_count);
    for (size_t i = 0; i < machine->memory.allocations.count; i++) {
        const Allocation *allocation = machine->memory.allocations.items[i];
        if (allocation->number >= low && allocation->number <= high &&
            !allocation->needs_initializer) {
            MACHINE_PUSH(machine, targets, allocation->number);
        }
    }
    for (uint32_t i = 0; i < machine->module->global_count; i++) {
        if (global_number(i) >= low && global_number(i) <= high &&
            machine->module->globals[i].initializer != IR_NONE) {
            MACHINE_PUSH(machine, targets, global_number(i));
        }
    }
    for (uint32_t i = 0; i < machine->module->function_count; i++) {
        uint32_t number = function_number(machine->module, i);
        if (number >= low && number <= high && machine->module->functions[i].block_count) {
            MACHINE_PUSH(machine, targets, number);
        }
    }
}

// An origin is made of selections and of arrays of origins, or else is guessed from an address.
static void visit_origin(Machine *machine, Term origin, TermList *stack, NumberList *targets) {
    if (term_is_constant(origin)) {
        if (!num_is(origin, 0)) {
            MACHINE_PUSH(machine, targets, term_count(origin));
        }
        return;
    }
    if (machine->caches.marks.items[term_index(origin)] == machine->caches.mark) {
        return;
    }
    machine->caches.marks.items[term_index(origin)] = machine->caches.mark;
    Node node = trace_node(machine->trace, origin);
    if (node.op == OP_SELECT || node.op == OP_STORE || node.op == OP_LOAD) {
        MACHINE_PUSH(machine, stack, node.op == OP_SELECT ? node.b : node.a);
        MACHINE_PUSH(machine, stack, node.c);
    } else if (node.op != OP_ARRAY) {
        add_all_within(machine, node.range, targets);
    }
}

void machine_targets(Machine *machine, Term origin, NumberList *targets) {
    TermList stack = {0};
    targets->count = 0;
    machine->caches.mark++;
    if (VEC_RESIZE(&machine->caches.marks, machine->trace->nodes.count) ||
        diag_out_of_memory(machine->diag)) {
        visit_origin(machine, origin, &stack, targets);
    }
    while (stack.count && diag_ok(machine->diag)) {
        machine_spend(machine, 2);
        visit_origin(machine, stack.items[--stack.count], &stack, targets);
    }
    VEC_FREE(&stack);
    // That pays for sorting them, and for the caller's look at each.
    machine_spend(machine, targets->count * STEPS_PER_INSTRUCTION);
    targets->count = targets->items ? sort_distinct(targets->items, targets->count) : 0;
    for (size_t i = 0; machine->recorder && i < targets->count; i++) {
        Allocation *allocation = memory_find(&machine->memory, targets->items[i]);
        if (allocation) {
            allocation->is_measured = true;
        }
    }
}

uint64_t machine_extent(Machine *machine, Value pointer) {
    NumberList targets = {0};
    uint64_t lowest = num_low_u64(trace_range(machine->trace, pointer.bits).low);
    uint64_t extent = 0;
    machine_targets(machine, pointer.origin, &targets);
    for (size_t i = 0; i < targets.count; i++) {
        const Allocation *allocation = memory_find(&machine->memory, targets.items[i]);
        uint64_t start = (uint64_t)targets.items[i] << OFFSET_BITS;
        uint64_t end = start + (allocation ? allocation->capacity : 0);
        start = lowest > start ? lowest : start;
        extent = end > start && end - start > extent ? end - start : extent;
    }
    VEC_FREE(&targets);
    return extent;
}

static uint64_t greatest_divisor(uint64_t a, uint64_t b) {
    return b ? greatest_divisor(b, a % b) : a;
}

static Congruence congruence_of(const Trace *trace, Term term, int depth) {
    enum { MOST_DEPTH = 6, MOST_BITS = 61 };
    uint32_t zeros = trace_zeros(trace, term);
    Congruence plain = {(uint64_t)1 << (zeros < OFFSET_BITS ? zeros : OFFSET_BITS), 0};
    if (term_is_constant(term)) {
        return num_width(term) <= MOST_BITS ? (Congruence){0, num_small_value(term)} : plain;
    }
    Node node = trace_node(trace, term);
    if (depth > MOST_DEPTH || (node.op != OP_ADD && node.op != OP_MUL && node.op != OP_SELECT)) {
        return plain;
    }
    Congruence a = congruence_of(trace, node.op == OP_SELECT ? node.c : node.a, depth + 1);
    Congruence b = congruence_of(trace, node.b, depth + 1);
    Congruence result = {greatest_divisor(a.stride, b.stride), a.residue};
    bool overflows = false;
    if (node.op == OP_ADD) {
        result.residue += b.residue;
    } else if (node.op == OP_SELECT) {
        result.stride = greatest_divisor(result.stride, (uint64_t)llabs(a.residue - b.residue));
    } else {
        overflows = b.stride ||
                    __builtin_mul_overflow(a.stride, llabs(b.residue), &result.stride) ||
                    __builtin_mul_overflow(a.residue, b.residue, &result.residue);
    }
    if (overflows || result.stride == 0 || result.stride >> MOST_BITS) {
        return plain;
    }
    return (Congruence){result.stride, result.residue % (int64_t)result.stride};
}

Congruence find_congruence(const Trace *trace, Term term) {
    return congruence_of(trace, term, 0);
}

static bool is_wrap(Node node) {
    return node.op == OP_BITS && num_is(node.b, 0) && num_is(node.c, IR_POINTER_BITS);
}

static bool is_start(Node node) {
    return node.op == OP_MUL && num_is(node.b, (int64_t)1 << OFFSET_BITS);
}

// False if they have yet to be worked out.
static bool find_parts(Machine *machine, Term address, AddressParts *parts) {
    Trace *trace = machine->trace;
    if (term_is_constant(address)) {
        parts->offset =
            num_signed(trace->numbers, word_wrap(trace, address, OFFSET_BITS), OFFSET_BITS);
        parts->number =
            num_shift_right(trace->numbers, trace_sub(trace, address, parts->offset), OFFSET_BITS);
        return true;
    }
    Node node = trace_node(trace, address);
    *parts = is_start(node) ? (AddressParts){node.a, NUM_ZERO} : (AddressParts){NUM_ZERO, address};
    if (trace_width(trace, address) < OFFSET_BITS ||
        (node.op != OP_SELECT && node.op != OP_ADD && !is_wrap(node))) {
        return true;
    }
    const KnownAddress *known = INTERN_FIND(
        &machine->caches.addresses, (&(KnownAddress){.address = address}), address, address);
    *parts = known ? known->parts : *parts;
    return known;
}

AddressParts address_parts(Machine *machine, Term address) {
    Trace *trace = machine->trace;
    AddressParts parts = {0};
    TermList stack = {0};
    while (!find_parts(machine, address, &parts) && diag_ok(machine->diag)) {
        Term top = stack.count ? VEC_LAST(&stack) : address;
        Node node = trace_node(trace, top);
        Term first = node.op == OP_SELECT ? node.c : node.a;
        AddressParts a;
        AddressParts b;
        machine_spend(machine, STEPS_PER_NODE);
        bool has_first = find_parts(machine, first, &a);
        if (!has_first || !find_parts(machine, node.b, &b)) {
            MACHINE_PUSH(machine, &stack, has_first ? node.b : first);
            continue;
        }
        KnownAddress known = {top, a};
        if (node.op == OP_SELECT) {
            known.parts = (AddressParts){trace_merge(trace, node.a, b.number, a.number),
                                         trace_merge(trace, node.a, b.offset, a.offset)};
        } else if (node.op == OP_ADD) {
            known.parts = (AddressParts){trace_add(trace, a.number, b.number),
                                         trace_add(trace, a.offset, b.offset)};
        }
        machine_got_memory(machine, INTERN(&machine->caches.addresses, &known, address, address));
        stack.count -= stack.count != 0;
    }
    VEC_FREE(&stack);
    return parts;
}

bool is_small_offset(Machine *machine, Term offset) {
    if (trace_width(machine->trace, offset) < OFFSET_BITS - 1) {
        return true;
    }
    Range range = machine_range(machine, NUM_ONE, offset);
    return num_width(range.low) < OFFSET_BITS - 1 && num_width(range.high) < OFFSET_BITS - 1;
}

// The low half of an address, if that is small.
static bool small_offset(Machine *machine, Term address, Term *offset) {
    *offset =
        guard_narrowest(&machine->guards, machine->guard, address_parts(machine, address).offset);
    if (is_small_offset(machine, *offset)) {
        return true;
    }
    NumList addresses = {0};
    uint32_t all = 0;
    candidates_of(&machine->caches.candidates, machine->trace, address, &addresses);
    for (size_t i = 0; i < addresses.count; i++) {
        all |= (uint32_t)num_low_u64(addresses.items[i]);
    }
    bool is_small = addresses.count && all <= INT32_MAX;
    *offset = all ? trace_bits(machine->trace, address, 0, num_width(num_small(all))) : NUM_ZERO;
    VEC_FREE(&addresses);
    return is_small;
}

bool pointer_distance(Machine *machine, Value a, Value b, Term *distance) {
    Trace *trace = machine->trace;
    Term to;
    Term from;
    a = value_resolve(&machine->guards, machine->guard, a);
    b = value_resolve(&machine->guards, machine->guard, b);
    if (term_is_constant(a.origin) || term_is_constant(b.origin) ||
        !guard_makes_equal(&machine->guards, machine->guard, a.origin, b.origin) ||
        !small_offset(machine, a.bits, &to) || !small_offset(machine, b.bits, &from)) {
        return false;
    }
    Term exact = trace_sub(trace, to, from);
    machine_fail_if(machine,
                    trace_not(trace, trace_equal(trace, trace_sub(trace, a.bits, b.bits), exact)),
                    "subtraction of a pointer that has left its allocation");
    *distance = word_wrap(trace, exact, IR_POINTER_BITS);
    return true;
}

bool pointer_offsets(Machine *machine, Value *a, Value *b) {
    if (term_is_constant(a->origin) || term_is_constant(b->origin)) {
        return false;
    }
    AddressParts x = address_parts(machine, a->bits);
    AddressParts y = address_parts(machine, b->bits);
    if (!guard_makes_equal(&machine->guards, machine->guard, x.number, y.number) ||
        !is_small_offset(machine, x.offset) || !is_small_offset(machine, y.offset)) {
        return false;
    }
    *a = (Value){x.offset, NUM_ZERO};
    *b = (Value){y.offset, NUM_ZERO};
    return true;
}
