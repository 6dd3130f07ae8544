// The lives of the allocations that outlast a segment. Each has a header, which an access reads.
//
// One answer: an allocation's number comes from the clock, so it is new, and its header and cells
// get their first records just once. An access must end at most at the size, with a range-checked
// guess for the difference; a dead allocation has the size zero.
#include "interp/pools/state.h"

static const char *const OUTSIDE =
    "memory access out of bounds, or to an allocation that has ended";

static CellPlace header_place(Term origin) {
    return (CellPlace){{num_small(SPACE_HEADERS), origin, NUM_ZERO}, {NUM_ZERO, 0, 1}, false};
}

static void need_header(SegmentRun *run, Object *object) {
    if (object && !object->has_header) {
        object->has_header = true;
        object_note_size(run->pools, object);
    }
}

static Term read_header(SegmentRun *run, Term condition, Target target) {
    need_header(run, target.object);
    return cell_read(run, condition, header_place(target.origin), (Shape){0}).bits;
}

static bool may_be_dead(SegmentRun *run, const Object *object) {
    Machine *machine = &run->machine;
    return object->is_always_checked || object->mortal_bit & run_deaths(run, machine->guard) ||
           (object->is_shared && pools_read_mark(run->pools, object->site).has_unknown_owner);
}

uint64_t run_deaths(SegmentRun *run, Guard guard) {
    uint64_t bits = run->may_be_dead;
    for (size_t i = 0; i < run->deaths.count; i++) {
        Death death = run->deaths.items[i];
        if (death.is_undone) {
            bits &= guard_implies(&run->machine.guards, guard, death.guard) ? ~death.bit : bits;
        } else {
            bits |= guard_excluding(&run->machine.guards, guard, death.guard) ? 0 : death.bit;
        }
    }
    machine_spend(&run->machine, run->deaths.count);
    return bits;
}

static void write_header(SegmentRun *run, Term condition, Target target, Term header) {
    enum { MOST_MORTALS = 64 };
    Pools *pools = run->pools;
    Object *object = target.object;
    if (object && !object->mortal_bit && !object->is_always_checked) {
        object->is_always_checked = pools->mortal_count == MOST_MORTALS;
        object->mortal_bit = object->is_always_checked ? 0 : (uint64_t)1 << pools->mortal_count++;
        pools->has_widened |= object->is_always_checked;
    }
    if (object) {
        MACHINE_PUSH(&run->machine, &run->deaths,
                     (Death){object->mortal_bit, run->machine.guard, !num_is(header, 0)});
    }
    need_header(run, object);
    run->rooms.count = 0;
    cell_write(run, condition, header_place(target.origin), (Shape){0}, (Value){header, NUM_ZERO});
}

static bool is_known_room(SegmentRun *run, KnownRoom wanted) {
    enum { MOST_CONSULTED = 32 };
    for (size_t i = run->rooms.count; i-- > 0 && i + MOST_CONSULTED >= run->rooms.count;) {
        KnownRoom room = run->rooms.items[i];
        if (num_equal(room.origin, wanted.origin) && num_equal(room.base, wanted.base) &&
            room.end >= wanted.end && room.is_writable >= wanted.is_writable &&
            guard_implies(&run->machine.guards, wanted.guard, room.guard)) {
            return true;
        }
    }
    return false;
}

static void require_room(SegmentRun *run, Term condition, Term size, Term end) {
    Trace *trace = &run->body->trace;
    Term slack = trace_sub(trace, size, end);
    if (!trace_is_natural(trace, slack)) {
        Term guess = run_guess(run, trace_mul(trace, condition, slack), OFFSET_BITS, GUESS_SIZE,
                               run_guard_set(run, condition));
        run_require_zero(run, condition, trace_sub(trace, slack, guess), OUTSIDE);
    }
}

void header_check(SegmentRun *run, Term condition, Target target, Term size, bool writes) {
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    const Object *object = target.object;
    Term end = trace_add(trace, target.offset, size);
    CellExtent extent = extent_of(trace, end, 0);
    KnownRoom room = {target.origin, extent.base, extent.high, machine->guard, writes};
    if (!machine_is_running(machine) || is_known_room(run, room)) {
        return;
    }
    Term is_constant = NUM_ZERO;
    if (object && !may_be_dead(run, object)) {
        uint64_t capacity = object->allocation->capacity;
        is_constant = num_small(object->allocation->kind == ALLOCATION_CONSTANT);
        // Otherwise the cells themselves end where the object does.
        if (!object_is_banked(object, writes) && capacity % CELL_BYTES) {
            require_room(run, condition, num_small((int64_t)capacity), end);
        }
    } else {
        Term header = read_header(run, condition, target);
        is_constant = trace_not(trace, trace_bits(trace, header, 0, 1));
        require_room(run, condition, trace_bits(trace, header, HEADER_FLAG_BITS, IR_POINTER_BITS),
                     end);
    }
    if (writes) {
        machine_fail_if(machine, trace_and(trace, condition, is_constant),
                        "write to constant memory");
    }
    if (num_is(condition, 1)) {
        MACHINE_PUSH(machine, &run->rooms, room);
    }
}

Term header_size(SegmentRun *run, Value pointer) {
    Trace *trace = &run->body->trace;
    Term exists = trace_not(trace, trace_is_zero(trace, pointer.bits));
    Term header = read_header(run, exists, ram_target(run, exists, pointer));
    return trace_mul(trace, exists, trace_bits(trace, header, HEADER_FLAG_BITS, IR_POINTER_BITS));
}

// A large allocation, or one of unknown size, is sparse: it pays only for the cells that are used.
static Value allocate(SegmentRun *run, AllocationKind kind, Term size) {
    enum { SIZE_BITS = 47 }; // the allocators have failed for more
    Trace *trace = &run->body->trace;
    Pools *pools = run->pools;
    size = trace_bits(trace, size, 0, SIZE_BITS);
    uint64_t known = term_is_constant(size) ? num_low_u64(size) : 0;
    bool is_sparse = term_is_node(size) || known > MOST_DENSE_BYTES;
    pools->largest_size =
        known > pools->largest_size && !(known >> (OFFSET_BITS - 1)) ? known : pools->largest_size;
    pools->has_sparse |= is_sparse;
    Term number = trace_add(trace, trace_shift_left(trace, run_tick(run), 1),
                            num_small(pools->first_inner + is_sparse));
    size_t birth = term_is_node(number) ? term_index(number) : 1;
    int flags = HEADER_WRITABLE | (kind == ALLOCATION_HEAP ? HEADER_HEAP : 0);
    cell_create(run, header_place(number),
                trace_concat(trace, num_small(flags), HEADER_FLAG_BITS, size), birth);
    for (int64_t at = 0; !is_sparse && at < (int64_t)known; at += CELL_BYTES) {
        CellPlace place = {{num_small(SPACE_CELLS), number, num_small(at)},
                           {NUM_ZERO, at, at + CELL_BYTES},
                           false};
        cell_create(run, place, NUM_ZERO, birth);
    }
    return (Value){trace_shift_left(trace, number, OFFSET_BITS), number};
}

bool ram_allocate(Machine *machine, AllocationKind kind, Term size, Value *pointer) {
    SegmentRun *run = machine->segment;
    const IrInstruction *site = machine->instruction;
    if (kind == ALLOCATION_STACK && !pools_read_mark(run->pools, site).is_kept) {
        size_t index = machine->memory.next_number - FIRST_LOCAL;
        if (machine_got_memory(machine, VEC_RESIZE(&run->local_sites, index + 1))) {
            run->local_sites.items[index] = site;
        }
        return false;
    }
    if (site->opcode == IR_ALLOCA &&
        !instruction_is_variable(machine_frame(machine)->flow->function, site)) {
        machine_refuse(machine,
                       "under a budget, an array of variable length cannot be indexed by "
                       "unknown values or outlast a loop that the data steers; use malloc");
    }
    *pointer = allocate(run, kind, guard_resolve(&machine->guards, machine->guard, size));
    return true;
}

bool ram_deallocate(Machine *machine, Value pointer) {
    static const char *const CAUSE =
        "double free, or free of a pointer that no allocation returned";
    SegmentRun *run = machine->segment;
    Trace *trace = machine->trace;
    if (pointer_is_local(machine, pointer)) {
        return false;
    }
    Term exists = guard_simplify(&machine->guards, machine->guard,
                                 trace_not(trace, trace_is_zero(trace, pointer.bits)));
    Target target = ram_target(run, exists, pointer);
    Term is_heap = trace_bits(trace, read_header(run, exists, target), 1, 1);
    machine_fail_if(machine, trace_and(trace, exists, trace_not(trace, is_heap)), CAUSE);
    run_require_zero(run, exists, target.offset, CAUSE);
    write_header(run, exists, target, NUM_ZERO);
    return true;
}

void ram_mark_scope(SegmentRun *run, const IrInstruction *site, Value pointer, uint64_t size) {
    Target target = ram_target(run, NUM_ONE, pointer);
    // A parameter has no site of its own, so all of those share a mark.
    Mark *mark = target.object ? NULL : pools_mark(run->pools, site);
    if (mark && !mark->has_unknown_owner) {
        mark->has_unknown_owner = run->pools->has_widened = true;
    }
    write_header(run, NUM_ONE, target,
                 num_small(size ? (int64_t)size << HEADER_FLAG_BITS | HEADER_WRITABLE : 0));
}

void ram_end_flat_arrays(SegmentRun *run, Term first) {
    Pools *pools = run->pools;
    Machine *top = pools->top;
    Trace *trace = &run->body->trace;
    for (uint64_t number = num_low_u64(trace_range(trace, first).low);
         number < top->memory.next_number && machine_is_running(&run->machine); number++) {
        const Allocation *allocation = number ? memory_find(&top->memory, number) : NULL;
        const ObjectKey *key =
            INTERN_FIND(&pools->objects, &(ObjectKey){.number = (uint32_t)number}, number, number);
        machine_spend(&run->machine, 1);
        // One that has a site is a variable, which ends with its frame.
        if (allocation && allocation->kind == ALLOCATION_STACK && !(key && key->site) &&
            !num_is(guard_resolve(&top->guards, pools->departed, allocation->is_alive), 0)) {
            Term ends = trace_not(trace, trace_less(trace, num_small((int64_t)number), first));
            write_header(run, ends, ram_target(run, ends, allocation_address((uint32_t)number)),
                         NUM_ZERO);
        }
    }
}
