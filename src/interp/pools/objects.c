// The allocations of the flat run that segments reach, and how each is laid out for them.
#include "interp/pools/state.h"

static void keep_site(Pools *pools, const IrInstruction *site) {
    Mark *mark = site ? pools_mark(pools, site) : NULL;
    if (mark && !mark->is_kept) {
        mark->is_kept = true;
        pools->needs_new_search = true;
    }
}

static Term resolve(const Pools *pools, Term term) {
    return guard_resolve(&pools->top->guards, pools->departed, term);
}

static Term is_alive(const Pools *pools, const Allocation *allocation) {
    Trace *trace = pools->top->trace;
    return trace_and(trace, resolve(pools, allocation->is_alive),
                     trace_not(trace, resolve(pools, allocation->is_out_of_scope)));
}

Object *pools_object(Pools *pools, uint64_t number) {
    Machine *top = pools->top;
    Allocation *allocation = number ? memory_find(&top->memory, number) : NULL;
    if (!allocation || (allocation->kind <= ALLOCATION_GLOBAL &&
                        top->module->globals[number - global_number(0)].initializer == IR_NONE)) {
        return NULL;
    }
    ObjectKey *key =
        INTERN(&pools->objects, &(ObjectKey){.number = allocation->number}, number, number);
    if (key && !key->object && (key->object = malloc(sizeof(Object)))) {
        *key->object = (Object){.number = key->number, .allocation = allocation, .site = key->site};
        key->object->is_always_checked =
            !num_is(is_alive(pools, allocation), 1) ||
            !num_is(resolve(pools, allocation->size), (int64_t)allocation->capacity);
        // Its frame could no longer make it again.
        keep_site(pools, key->site);
    }
    return machine_got_memory(top, key && key->object) ? key->object : NULL;
}

void objects_forget(Pools *pools) {
    for (size_t i = 0; i < pools->objects.count; i++) {
        Object **object = &pools->objects.items[i].object;
        if (*object) {
            VEC_FREE(&(*object)->banks);
        }
        free(*object);
        *object = NULL;
    }
    pools->has_sparse = false;
    pools->mortal_count = 0;
    pools->largest_size = 0;
}

Value object_read(const Pools *pools, const Object *object, uint64_t offset, uint32_t size) {
    Machine *top = pools->top;
    uint64_t left = object->allocation->capacity - offset;
    machine_allocation(top, object->number);
    machine_spend(top, STEPS_PER_INSTRUCTION);
    return memory_read(&top->memory, object->allocation, pools->departed, offset,
                       left < size ? (uint32_t)left : size);
}

// A pointer that was made from an integer could name one of a branch that was not taken.
Term object_header(const Pools *pools, const Object *object) {
    Machine *top = pools->top;
    Trace *trace = top->trace;
    const Allocation *allocation = object->allocation;
    int flags = (allocation->kind != ALLOCATION_CONSTANT ? HEADER_WRITABLE : 0) |
                (allocation->kind == ALLOCATION_HEAP ? HEADER_HEAP : 0);
    Term size = trace_bits(trace, resolve(pools, allocation->size), 0, OFFSET_BITS);
    Term exists = trace_and(trace, is_alive(pools, allocation),
                            resolve(pools, guard_term(&top->guards, allocation->birth)));
    return trace_select(trace, exists,
                        trace_concat(trace, num_small(flags), HEADER_FLAG_BITS, size), NUM_ZERO);
}

void object_note_size(Pools *pools, const Object *object) {
    uint64_t capacity = object->allocation->capacity;
    pools->largest_size = capacity > pools->largest_size ? capacity : pools->largest_size;
}

static void share(Pools *pools, Object *object, NumberList *waiting) {
    Machine *top = pools->top;
    uint64_t capacity = object->allocation->capacity;
    object->is_shared = object->has_header = pools->has_widened = true;
    object->is_always_checked |= object->allocation->kind == ALLOCATION_HEAP;
    object_note_size(pools, object);
    for (uint64_t at = 0; at < capacity && diag_ok(top->diag); at += CELL_BYTES) {
        Origins origins = origins_of(top, object_read(pools, object, at, CELL_BYTES).origin);
        for (size_t i = 0; i < origins.numbers.count; i++) {
            MACHINE_PUSH(top, waiting, origins.numbers.items[i]);
        }
        VEC_FREE(&origins.numbers);
    }
}

void allocation_escapes(Machine *machine, uint32_t number) {
    Pools *pools = machine->pools;
    const SegmentRun *run = machine->segment;
    if (run && number >= FIRST_LOCAL && number - FIRST_LOCAL < run->local_sites.count) {
        keep_site(pools, run->local_sites.items[number - FIRST_LOCAL]);
        return;
    }
    NumberList waiting = {0};
    MACHINE_PUSH(machine, &waiting, number);
    while (waiting.count && diag_ok(machine->diag)) {
        Object *object = pools_object(pools, waiting.items[--waiting.count]);
        if (object && !object->is_shared) {
            share(pools, object, &waiting);
        }
    }
    VEC_FREE(&waiting);
}

static bool overlaps(ByteRange a, ByteRange b) {
    return a.start < b.end && b.start < a.end;
}

Bank *object_bank(Pools *pools, Object *object, ByteRange bytes, uint32_t cell_bytes) {
    Machine *top = pools->top;
    Bank merged = {.bytes = bytes, .cell_bytes = cell_bytes};
    size_t kept = 0;
    machine_spend(top, object->banks.count / SCANNED_PER_STEP);
    for (size_t i = 0; i < object->banks.count; i++) {
        Bank *bank = &object->banks.items[i];
        if (bank->bytes.start <= bytes.start && bytes.end <= bank->bytes.end &&
            bank->cell_bytes <= cell_bytes) {
            return bank;
        }
    }
    // Banks begin and end at multiples of their cells, and so of any smaller ones.
    for (size_t i = 0; i < object->banks.count; i++) {
        Bank bank = object->banks.items[i];
        if (!overlaps(bank.bytes, bytes)) {
            object->banks.items[kept++] = bank;
            continue;
        }
        merged.bytes.start =
            bank.bytes.start < merged.bytes.start ? bank.bytes.start : merged.bytes.start;
        merged.bytes.end = bank.bytes.end > merged.bytes.end ? bank.bytes.end : merged.bytes.end;
        merged.cell_bytes =
            bank.cell_bytes < merged.cell_bytes ? bank.cell_bytes : merged.cell_bytes;
        merged.is_written |= bank.is_written;
        merged.is_read |= bank.is_read;
        pools->has_widened = true;
    }
    object->banks.count = kept;
    for (uint64_t at = merged.bytes.start; at < merged.bytes.end && diag_ok(top->diag);
         at += merged.cell_bytes) {
        shape_widen(top, &merged.shape, object_read(pools, object, at, merged.cell_bytes),
                    8 * merged.cell_bytes);
    }
    return MACHINE_PUSH(top, &object->banks, merged) && diag_ok(top->diag)
               ? &VEC_LAST(&object->banks)
               : NULL;
}

// It is even, and wider than the number of any allocation.
Term bank_origin(const Object *object, const Bank *bank) {
    int64_t ordinal = bank - object->banks.items + 1;
    return num_small(ordinal << (IR_POINTER_BITS - OFFSET_BITS) | 2 * (int64_t)object->number);
}
