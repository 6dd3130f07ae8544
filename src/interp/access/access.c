// One load or store, checked. An unknown pointer is taken apart into cases, each with an allocation
// and an offset, which is then a constant, one of a few, or an index.
#include "interp/access/heap.h"
#include "interp/memory/indexed.h"
#include "trace/word.h"

enum { FEW_CASES = 4, MOST_CASES = 32, MOST_POSITIONS = 8, STEPS_PER_CASE = 4 * STEPS_PER_NODE };

static const char *const OUT_OF_BOUNDS = "memory access out of bounds";

typedef struct {
    Machine *machine;
    uint32_t size;
    uint64_t alignment;
    bool writes;
    bool has_value; // for a load: whether any case has been read yet
    Value value;
    int cases_left;
    bool is_possible; // in some case
    bool skips_heap;  // heap.c has made those cases
} Access;

// The checks that need no offset. They apply where `condition` is set.
static void check_allocation(Machine *machine, Term condition, uint64_t number,
                             const Allocation *allocation, bool writes) {
    const char *cause = NULL;
    if (machine->memory.has_made_up_pointer && allocation && machine_is_running(machine)) {
        Term is_absent = trace_not(machine->trace, machine_has_allocated(machine, allocation));
        machine_fail_if(machine, trace_and(machine->trace, condition, is_absent),
                        "null or invalid pointer dereference");
    }
    if (allocation && !num_is(allocation->is_out_of_scope, 0) && machine_is_running(machine)) {
        Term has_left =
            guard_resolve(&machine->guards, machine->guard, allocation->is_out_of_scope);
        machine_fail_if(machine, trace_and(machine->trace, condition, has_left),
                        "use of a local variable after its block has ended");
    }
    if (!machine_is_running(machine)) {
        return;
    }
    if (!allocation && number == 0) {
        cause = "null pointer dereference";
    } else if (!allocation) {
        cause = number < machine->memory.next_number && !numbered_function(machine->module, number)
                    ? "use of a local variable after its function has returned"
                    : "memory access through an invalid pointer";
    } else if (writes && allocation->kind == ALLOCATION_CONSTANT) {
        cause = "write to constant memory";
    } else if (!num_is(allocation->is_alive, 1)) {
        Term is_alive = guard_resolve(&machine->guards, machine->guard, allocation->is_alive);
        condition = trace_and(machine->trace, condition, trace_not(machine->trace, is_alive));
        cause = allocation->kind == ALLOCATION_HEAP
                    ? "use after free"
                    : "use of a local variable after its function has returned";
    }
    if (cause) {
        machine_fail_if(machine, condition, cause);
    }
}

// False if no thread can make this access.
static bool check_constant_offset(Machine *machine, Term condition, Allocation *allocation,
                                  uint64_t offset, uint64_t size) {
    bool fits = size <= allocation->capacity && offset <= allocation->capacity - size;
    if (fits && num_is(allocation->size, (int64_t)allocation->capacity)) {
        return machine_is_running(machine) && !num_is(allocation->is_alive, 0);
    }
    allocation->is_measured = true;
    Term outside =
        fits ? trace_less(machine->trace, allocation->size, num_small((int64_t)(offset + size)))
             : NUM_ONE;
    if (!fits && num_is(condition, 1)) {
        bounds_overrun(machine);
    }
    machine_fail_if(machine, trace_and(machine->trace, condition, outside), OUT_OF_BOUNDS);
    return fits && machine_is_running(machine) && !num_is(allocation->is_alive, 0);
}

Allocation *machine_locate(Machine *machine, Value pointer, uint64_t size, bool writes,
                           uint64_t *offset) {
    if (term_is_node(pointer.bits) || term_is_node(pointer.origin) ||
        !machine_is_running(machine)) {
        return NULL;
    }
    uint64_t number = num_low_u64(pointer.origin);
    Allocation *allocation = machine_allocation(machine, number);
    check_allocation(machine, NUM_ONE, number, allocation, writes);
    *offset = num_low_u64(pointer.bits) - (number << OFFSET_BITS);
    return allocation && check_constant_offset(machine, NUM_ONE, allocation, *offset, size)
               ? allocation
               : NULL;
}

static void add_loaded(Access *access, Term condition, Value value) {
    access->value = access->has_value
                        ? value_merge(access->machine->trace, condition, value, access->value)
                        : value;
    access->has_value = true;
}

static void access_at(Access *access, Term condition, Allocation *allocation, uint64_t offset) {
    Machine *machine = access->machine;
    Memory *memory = &machine->memory;
    access->is_possible = true;
    if (!access->writes) {
        add_loaded(access, condition,
                   memory_read(memory, allocation, machine->guard, offset, access->size));
    } else if (num_is(condition, 1)) {
        memory_write(memory, allocation, machine->guard, offset, access->size, access->value);
    } else {
        Value old = memory_read(memory, allocation, machine->guard, offset, access->size);
        memory_write(memory, allocation, machine->guard, offset, access->size,
                     value_merge(machine->trace, condition, access->value, old));
    }
}

// Checks the bounds, and returns an offset that is small and natural even where they fail.
static Offset check_offset(Access *access, Term condition, const Allocation *allocation, Term exact,
                           bool trusts_alignment) {
    Machine *machine = access->machine;
    Trace *trace = machine->trace;
    Congruence known = find_congruence(trace, exact);
    if (trace_width(trace, exact) >= IR_POINTER_BITS) {
        exact = word_wrap(trace, exact, IR_POINTER_BITS);
        known.stride &= -known.stride; // only a power of two survives wrapping
    }
    Range range = machine_range(machine, condition, exact);
    Num most = num_small((int64_t)(allocation->capacity - access->size));
    most = num_max(num_min(most, range.high), NUM_ZERO);
    Halves halves = trace_halves(trace, exact, num_width(most));
    Term last = trace_sub(trace, allocation->size, num_small(access->size));
    Term outside = trace_or(trace, trace_not(trace, trace_is_zero(trace, halves.high)),
                            trace_less(trace, last, halves.low));
    machine_fail_if(machine, trace_and(trace, condition, outside), OUT_OF_BOUNDS);
    if (trusts_alignment && known.stride < access->alignment) {
        Term low = trace_bits(trace, halves.low, 0, (uint32_t)__builtin_ctzll(access->alignment));
        machine_fail_if(machine,
                        trace_and(trace, condition, trace_not(trace, trace_is_zero(trace, low))),
                        "misaligned memory access");
        known = (Congruence){access->alignment, 0};
    }
    int64_t stride = known.stride ? (int64_t)known.stride : 1;
    Offset offset = {.term = halves.low,
                     .stride = (uint64_t)stride,
                     .residue = (uint64_t)((known.residue % stride + stride) % stride)};
    Range own = trace_range(trace, offset.term);
    offset.first = num_low_u64(num_min(num_max(range.low, own.low), num_small(UINT32_MAX)));
    offset.first += (offset.residue + offset.stride - offset.first % offset.stride) % offset.stride;
    offset.last = num_low_u64(num_min(most, own.high));
    return offset;
}

static void access_unknown_offset(Access *access, Term condition, Allocation *allocation,
                                  Offset offset) {
    Machine *machine = access->machine;
    Trace *trace = machine->trace;
    uint64_t first = offset.first;
    uint64_t last = offset.last;
    if (first > last) {
        return;
    }
    access->is_possible = true;
    machine_spend(machine, STEPS_PER_CASE + access->size);
    uint64_t positions = (last - first) / offset.stride + 1;
    if (positions == 1 || (positions <= MOST_POSITIONS && !allocation->indexed)) {
        for (uint64_t at = first; at <= last; at += offset.stride) {
            machine_spend(machine, STEPS_PER_CASE);
            Term hit =
                positions == 1 ? NUM_ONE : trace_equal(trace, offset.term, num_small((int64_t)at));
            access_at(access, trace_and(trace, condition, hit), allocation, at);
        }
    } else if (machine->segment) {
        machine->pooler->keep(machine, allocation->number); // it will be in the pools' memory
    } else if (machine->recorder) {
        machine->wants_restart = true; // a unit has no arrays
    } else if (access->writes) {
        Term thread = guard_implies(&machine->guards, allocation->birth, machine->guard)
                          ? NUM_ONE
                          : machine_guard(machine);
        indexed_write(&machine->memory, allocation, trace_and(trace, thread, condition), offset,
                      access->size, access->value);
    } else {
        add_loaded(access, condition,
                   indexed_read(&machine->memory, allocation, offset, access->size));
    }
}

// `address` need only be congruent to the real one.
static void access_allocation(Access *access, Term condition, uint32_t number, Term address,
                              bool trusts_alignment) {
    Machine *machine = access->machine;
    Allocation *allocation = machine_allocation(machine, number);
    machine_spend(machine, STEPS_PER_CASE);
    check_allocation(machine, condition, number, allocation, access->writes);
    if (!allocation || !machine_is_running(machine) || num_is(allocation->is_alive, 0) ||
        (access->writes && allocation->kind == ALLOCATION_CONSTANT)) {
        return;
    }
    allocation->is_measured = true;
    Term exact = trace_sub(machine->trace, address, allocation_address(number).bits);
    if (term_is_constant(exact) || access->size > allocation->capacity) {
        uint64_t offset = term_is_constant(exact) ? num_low_u64(exact) : 0;
        if (check_constant_offset(machine, condition, allocation, offset, access->size)) {
            access_at(access, condition, allocation, offset);
        }
        return;
    }
    Offset offset = check_offset(access, condition, allocation, exact, trusts_alignment);
    if (machine_is_running(machine)) {
        access_unknown_offset(access, condition, allocation, offset);
    }
}

static bool is_left(const Access *access, uint32_t number) {
    const Allocation *allocation = machine_allocation(access->machine, number);
    return !access->skips_heap || !allocation || allocation->kind != ALLOCATION_HEAP;
}

// A link in a list or tree is one of a few addresses, and keeps its offset in each allocation.
static bool access_candidates(Access *access, Term condition, Term address, Term origin) {
    Machine *machine = access->machine;
    Trace *trace = machine->trace;
    NumList addresses = {0};
    candidates_of(&machine->caches.candidates, trace, address, &addresses);
    Term missed = condition;
    for (size_t i = 0; i < addresses.count && machine_is_running(machine); i++) {
        machine_spend(machine, STEPS_PER_CASE);
        Term number = trace_bits(trace, addresses.items[i], OFFSET_BITS, OFFSET_BITS);
        if (machine_allocation(machine, term_count(number)) &&
            is_left(access, term_count(number))) {
            Term hit = trace_and(trace, trace_equal(trace, address, addresses.items[i]),
                                 trace_equal(trace, origin, number));
            missed = trace_and(trace, missed, trace_not(trace, hit));
            hit = trace_and(trace, condition, hit);
            if (!num_is(hit, 0)) {
                access_allocation(access, hit, term_count(number), addresses.items[i], false);
            }
        }
    }
    bool found = addresses.count;
    if (found) {
        machine_fail_if(machine, missed, "null or invalid pointer dereference");
    }
    VEC_FREE(&addresses);
    return found;
}

// A pointer that came from memory shows nothing of its offset; there, the alignment that the
// instruction promises is checked and then used.
static void access_targets(Access *access, Term condition, Term address, Term origin) {
    Machine *machine = access->machine;
    Trace *trace = machine->trace;
    bool trusts_alignment = !trace_is(trace, origin, OP_BITS);
    if (term_is_constant(origin)) {
        access_allocation(access, condition, term_count(origin), address, false);
        return;
    }
    if (trusts_alignment && access_candidates(access, condition, address, origin)) {
        return;
    }
    NumberList targets = {0};
    machine_targets(machine, origin, &targets);
    Term missed = condition;
    for (size_t i = 0; i < targets.count && machine_is_running(machine); i++) {
        if (!is_left(access, targets.items[i])) {
            continue;
        }
        Term hit = trace_equal(trace, origin, num_small(targets.items[i]));
        missed = trace_and(trace, missed, trace_not(trace, hit));
        access_allocation(access, trace_and(trace, condition, hit), targets.items[i], address,
                          trusts_alignment);
    }
    machine_fail_if(machine, missed, "null or invalid pointer dereference");
    VEC_FREE(&targets);
}

// A short string's pointer leads into the string itself, behind its length. Taking the pointer's
// own candidates keeps an index from it out of what lies before. False, with nothing done, if some
// is far from the start of its allocation.
static bool access_bases(Access *access, Term condition, Term base, Term addend, Term origin) {
    Machine *machine = access->machine;
    Trace *trace = machine->trace;
    NumList bases = {0};
    if (term_is_node(addend) && is_small_offset(machine, addend)) {
        candidates_of(&machine->caches.candidates, trace, base, &bases);
    }
    bool suits = bases.count;
    for (size_t i = 0; suits && i < bases.count; i++) {
        suits = is_small_offset(machine, word_wrap(trace, bases.items[i], OFFSET_BITS));
    }
    Term missed = condition;
    for (size_t i = 0; suits && i < bases.count && machine_is_running(machine); i++) {
        Term number = trace_bits(trace, bases.items[i], OFFSET_BITS, OFFSET_BITS);
        if (!num_is(number, 0) && is_left(access, term_count(number))) {
            Term hit = trace_and(trace, trace_equal(trace, base, bases.items[i]),
                                 trace_equal(trace, origin, number));
            missed = trace_and(trace, missed, trace_not(trace, hit));
            access_allocation(access, trace_and(trace, condition, hit), term_count(number),
                              trace_add(trace, bases.items[i], addend), false);
        }
    }
    if (suits) {
        machine_fail_if(machine, missed, "null or invalid pointer dereference");
    }
    VEC_FREE(&bases);
    return suits;
}

// False, with nothing done, unless the pointer has many targets on the heap.
static bool access_heap(Access *access, Term condition, Term base, Term addend, Term origin) {
    Machine *machine = access->machine;
    Trace *trace = machine->trace;
    Term address = trace_add(trace, base, addend);
    Reach reach;
    if (!heap_reach(machine, (Value){address, origin}, access->size, &reach)) {
        reach_free(&reach);
        return false;
    }
    access->is_possible = true;
    if (access->writes) {
        heap_store(&reach, condition, access->value);
    } else {
        add_loaded(access, condition, heap_load(&reach, condition));
    }
    condition = trace_and(trace, condition, trace_not(trace, reach.is_on_heap));
    if (reach.others.count && machine_is_running(machine)) {
        access->skips_heap = true;
        if (!access_bases(access, condition, base, addend, origin)) {
            access_targets(access, condition, address, origin);
        }
    } else {
        machine_fail_if(machine, condition, "null or invalid pointer dereference");
    }
    reach_free(&reach);
    return true;
}

static bool selects_address(const Trace *trace, Term term) {
    return trace_is(trace, term, OP_SELECT) && trace_width(trace, term) > OFFSET_BITS &&
           trace_width(trace, term) < IR_POINTER_BITS;
}

// Takes the wrap and any offsets off an address that is a selection plus something.
static Term find_selection(Trace *trace, Term address, Term *addend) {
    enum { MOST_STEPS = 8 };
    for (int step = 0; step < MOST_STEPS && term_is_node(address); step++) {
        Node node = trace_node(trace, address);
        if (node.op == OP_BITS && num_is(node.b, 0) && num_is(node.c, IR_POINTER_BITS)) {
            address = node.a;
        } else if (node.op == OP_ADD &&
                   (term_is_constant(node.b) || selects_address(trace, node.a))) {
            *addend = trace_add(trace, *addend, node.b);
            address = node.a;
        } else if (node.op == OP_ADD && selects_address(trace, node.b)) {
            *addend = trace_add(trace, *addend, node.a);
            address = node.b;
        } else {
            break;
        }
    }
    return address;
}

static void access_cases(Access *access, Term condition, Term address, Term addend, Term origin) {
    Machine *machine = access->machine;
    Trace *trace = machine->trace;
    if (num_is(condition, 0) || !machine_is_running(machine)) {
        return;
    }
    address =
        find_selection(trace, guard_resolve(&machine->guards, machine->guard, address), &addend);
    origin = guard_resolve(&machine->guards, machine->guard, origin);
    if (access->cases_left <= 0 || !selects_address(trace, address)) {
        access_targets(access, condition, trace_add(trace, address, addend), origin);
        return;
    }
    Node node = trace_node(trace, address);
    access->cases_left--;
    access_cases(access, trace_and(trace, condition, trace_not(trace, node.a)), node.c, addend,
                 trace_arm(trace, origin, node.a, false));
    access_cases(access, trace_and(trace, condition, node.a), node.b, addend,
                 trace_arm(trace, origin, node.a, true));
}

// Whether following the selections ends within the budget. If not, cases would only multiply.
static bool has_few_cases(Trace *trace, Term address, int *budget) {
    Term addend = NUM_ZERO;
    address = find_selection(trace, address, &addend);
    return !selects_address(trace, address) ||
           (--*budget >= 0 && has_few_cases(trace, trace_node(trace, address).b, budget) &&
            has_few_cases(trace, trace_node(trace, address).c, budget));
}

static void perform(Access *access, Term condition, Value pointer) {
    Machine *machine = access->machine;
    uint64_t offset = 0;
    if (!machine_is_running(machine) || access->size == 0) {
        return;
    }
    pointer = value_resolve(&machine->guards, machine->guard, pointer);
    if (machine->segment &&
        machine->pooler->access(machine, condition, pointer, access->size, access->alignment,
                                access->writes, &access->value)) {
        return;
    }
    if (term_is_constant(pointer.bits) && term_is_constant(pointer.origin) &&
        num_is(condition, 1)) {
        Allocation *allocation =
            machine_locate(machine, pointer, access->size, access->writes, &offset);
        if (allocation) {
            access_at(access, condition, allocation, offset);
        }
        return;
    }
    int budget = MOST_CASES;
    access->cases_left = has_few_cases(machine->trace, pointer.bits, &budget) ? MOST_CASES : 0;
    Term addend = NUM_ZERO;
    Term base = find_selection(machine->trace, pointer.bits, &addend);
    bool is_simple = selects_address(machine->trace, base) && MOST_CASES - budget < FEW_CASES;
    if (is_simple || term_is_constant(pointer.origin) ||
        !access_heap(access, condition, base, addend, pointer.origin)) {
        access_cases(access, condition, pointer.bits, NUM_ZERO, pointer.origin);
    }
    // Each case has failed under its own condition. Saying so for all ends a loop that overruns.
    if (!access->is_possible) {
        machine_fail_if(machine, condition, OUT_OF_BOUNDS);
    }
}

Value machine_load_bytes(Machine *machine, Term condition, Value pointer, uint32_t size,
                         uint64_t alignment) {
    Access access = {.machine = machine, .size = size, .alignment = alignment};
    perform(&access, condition, pointer);
    return access.value;
}

void machine_store_bytes(Machine *machine, Term condition, Value pointer, uint32_t size,
                         uint64_t alignment, Value value) {
    Access access = {machine, size, alignment, .writes = true, .value = value};
    perform(&access, condition, pointer);
}
