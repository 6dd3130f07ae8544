// The pointer's origin chooses among the targets, and the checks are made once, on the chosen size
// and life. Where that choice is large and made often, as along a list, the cells at one offset of
// all targets become a column: an array of the trace that the origin indexes.
//
// A column is only a cache. It records the term that each element equals, and takes in a cell
// whose bytes hold another. A store goes to both, and the selections that it leaves in the bytes
// cost nothing unless something reads them there.
#include "interp/access/heap.h"

#include "trace/word.h"

enum {
    FEWEST_TARGETS = 4,
    MOST_OFFSETS = 256,
    FEWEST_IN_COLUMN = 48, // choosing among fewer costs less than an access to an array
    CHOICES_PER_COPY = 6,  // of a cell, before it is worth taking into a column
    STEPS_PER_CELL = 2 * STEPS_PER_NODE
};

void reach_free(Reach *reach) {
    VEC_FREE(&reach->targets);
    VEC_FREE(&reach->others);
    VEC_FREE(&reach->cells);
}

// Returns it if it is on the heap. Numbers come in rising order.
static Allocation *add_target(Reach *reach, uint32_t number) {
    Machine *machine = reach->machine;
    Allocation *allocation = memory_find(&machine->memory, number);
    if (!allocation || allocation->kind != ALLOCATION_HEAP) {
        if (number && (!reach->others.count || VEC_LAST(&reach->others) != number)) {
            MACHINE_PUSH(machine, &reach->others, number);
        }
        return NULL;
    }
    if (!reach->targets.count || VEC_LAST(&reach->targets) != allocation) {
        MACHINE_PUSH(machine, &reach->targets, allocation);
    }
    return allocation;
}

static void add_cell(Reach *reach, Allocation *allocation, uint64_t offset) {
    if (offset + reach->size <= allocation->capacity) {
        MACHINE_PUSH(reach->machine, &reach->cells, (HeapCell){offset, allocation});
    } else {
        reach->is_uniform = false;
    }
}

static int compare_cells(const void *first, const void *second) {
    const HeapCell *a = first;
    const HeapCell *b = second;
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return a->allocation->number < b->allocation->number ? -1 : 1;
}

// A link in a list or tree is one of a few addresses, and keeps its offset in each allocation.
static bool reach_addresses(Reach *reach, Term address) {
    Machine *machine = reach->machine;
    NumList addresses = {0};
    candidates_of(&machine->caches.candidates, machine->trace, address, &addresses);
    for (size_t i = 0; i < addresses.count; i++) {
        uint64_t bits = num_low_u64(addresses.items[i]);
        Allocation *allocation = add_target(reach, (uint32_t)(bits >> OFFSET_BITS));
        if (allocation) {
            add_cell(reach, allocation, (uint32_t)bits);
        }
    }
    bool found = addresses.count;
    VEC_FREE(&addresses);
    return found;
}

// False if there are too many, or if they would cut across each other.
static bool list_offsets(Reach *reach, NumList *offsets) {
    Machine *machine = reach->machine;
    candidates_of(&machine->caches.candidates, machine->trace, reach->offset, offsets);
    if (offsets->count) {
        return offsets->count <= MOST_OFFSETS;
    }
    Range range = machine_range(machine, NUM_ONE, reach->offset);
    Congruence known = find_congruence(machine->trace, reach->offset);
    if (known.stride < reach->size || num_width(range.high) > OFFSET_BITS) {
        return false;
    }
    int64_t stride = (int64_t)known.stride;
    for (int64_t at = (known.residue % stride + stride) % stride;
         at <= num_small_value(range.high) && offsets->count <= MOST_OFFSETS &&
         MACHINE_PUSH(machine, offsets, num_small(at));) {
        at += stride;
    }
    return offsets->count <= MOST_OFFSETS;
}

static bool reach_offsets(Reach *reach) {
    NumberList numbers = {0};
    NumList offsets = {0};
    machine_targets(reach->machine, reach->origin, &numbers);
    bool found = numbers.count >= FEWEST_TARGETS && list_offsets(reach, &offsets);
    for (size_t i = 0; found && i < numbers.count; i++) {
        Allocation *allocation = add_target(reach, numbers.items[i]);
        for (size_t k = 0; allocation && k < offsets.count; k++) {
            bool is_offset = trace_fits(reach->machine->trace, offsets.items[k], OFFSET_BITS);
            add_cell(reach, allocation, is_offset ? num_low_u64(offsets.items[k]) : UINT64_MAX / 2);
        }
    }
    VEC_FREE(&numbers);
    VEC_FREE(&offsets);
    return found;
}

static Term start_of(Trace *trace, Term origin) {
    return trace_shift_left(trace, origin, OFFSET_BITS);
}

static void find_offset(Reach *reach, Term address) {
    Trace *trace = reach->machine->trace;
    AddressParts parts = address_parts(reach->machine, address);
    if (is_small_offset(reach->machine, parts.offset)) {
        Term number = word_wrap(trace, parts.number, IR_POINTER_BITS - OFFSET_BITS);
        reach->offset = parts.offset;
        reach->names_origin = num_equal(parts.number, reach->origin);
        reach->is_near = trace_equal(trace, number, reach->origin);
    } else {
        Term exact = trace_sub(trace, address, start_of(trace, reach->origin));
        bool may_wrap = trace_width(trace, exact) >= IR_POINTER_BITS;
        reach->offset = may_wrap ? word_wrap(trace, exact, IR_POINTER_BITS) : exact;
    }
}

bool heap_reach(Machine *machine, Value pointer, uint32_t size, Reach *reach) {
    *reach = (Reach){machine, pointer.origin, .is_near = NUM_ONE, .size = size, .is_uniform = true};
    if (machine->recorder || machine->segment || term_is_constant(pointer.origin)) {
        return false;
    }
    bool has_addresses = reach_addresses(reach, pointer.bits);
    if (has_addresses && reach->targets.count < FEWEST_TARGETS) {
        return false;
    }
    find_offset(reach, pointer.bits);
    if ((!has_addresses && !reach_offsets(reach)) || reach->targets.count < FEWEST_TARGETS ||
        !reach->cells.count) {
        return false;
    }
    HeapCell *cells = reach->cells.items;
    bool is_sorted = true;
    for (size_t i = 0; i < reach->cells.count; i++) {
        is_sorted = is_sorted && cells[i].offset == cells->offset;
        reach->is_uniform =
            reach->is_uniform && is_sorted && term_is_constant(cells[i].allocation->size);
    }
    if (!is_sorted) {
        qsort(cells, reach->cells.count, sizeof *cells, compare_cells);
    }
    machine_spend(machine, reach->cells.count * STEPS_PER_CELL);
    return machine_is_running(machine);
}

static Term is_target(const Reach *reach, const Allocation *allocation) {
    return trace_equal(reach->machine->trace, reach->origin, num_small(allocation->number));
}

static Term is_at(const Reach *reach, uint64_t offset) {
    return trace_equal(reach->machine->trace, reach->offset, num_small((int64_t)offset));
}

// A size of 0 stands for whether the allocation is alive.
static Value read_cell(Machine *machine, Guard guard, HeapCell cell, uint32_t size) {
    if (size) {
        return memory_read(&machine->memory, cell.allocation, guard, cell.offset, size);
    }
    Value life = value_resolve(&machine->guards, guard, (Value){cell.allocation->is_alive, {0}});
    life.bits =
        trace_and(machine->trace, life.bits, machine_has_allocated(machine, cell.allocation));
    return life;
}

static bool value_equal(Value a, Value b) {
    return num_equal(a.bits, b.bits) && num_equal(a.origin, b.origin);
}

// Columns

// What a value is besides the start of its origin: for most links, zero.
static Term remainder_of(Machine *machine, Value value, uint32_t size) {
    Trace *trace = machine->trace;
    if (num_is(value.origin, 0)) {
        return value.bits;
    }
    AddressParts parts = address_parts(machine, value.bits);
    bool is_plain = 8 * size == IR_POINTER_BITS && num_equal(parts.number, value.origin);
    return word_wrap(trace,
                     is_plain ? parts.offset
                              : trace_sub(trace, value.bits, start_of(trace, value.origin)),
                     8 * size);
}

// An array is made when it first holds more than zeros.
static void store_element(Trace *trace, Term *array, Term index, Term value) {
    if (term_is_node(*array) || !num_is(value, 0)) {
        *array =
            trace_store(trace, term_is_node(*array) ? *array : trace_array(trace), index, value);
    }
}

static Term load_element(Trace *trace, Term array, Term index) {
    return term_is_node(array) ? trace_load(trace, array, index) : NUM_ZERO;
}

static void column_store(Machine *machine, HeapColumn *column, Term index, Value value) {
    store_element(machine->trace, &column->origins, index, value.origin);
    store_element(machine->trace, &column->remainders, index,
                  remainder_of(machine, value, column->size));
}

static Value column_load(Machine *machine, const HeapColumn *column, Term index) {
    Trace *trace = machine->trace;
    Term origin = load_element(trace, column->origins, index);
    Term remainder = load_element(trace, column->remainders, index);
    if (num_is(origin, 0)) {
        return (Value){remainder, NUM_ZERO};
    }
    Term whole = trace_add(trace, start_of(trace, origin), remainder);
    return (Value){word_wrap(trace, whole, 8 * column->size), origin};
}

// Notes that the column's element equals the cell's bytes as they are now. True if that is news.
static bool match_element(Machine *machine, HeapColumn *column, Allocation *allocation,
                          bool notes) {
    HeapElement now = {
        allocation->number,
        read_cell(machine, NO_GUARD, (HeapCell){column->offset, allocation}, column->size)};
    HeapElement *old = INTERN_FIND(&column->elements, &now, number, number);
    if (value_equal(old ? old->value : (Value){0}, now.value)) {
        return false;
    }
    old = notes ? INTERN(&column->elements, &now, number, number) : NULL;
    if (notes && machine_got_memory(machine, old)) {
        old->value = now.value;
    }
    return true;
}

// The column of the cells, or of their lives, brought up to date. NULL if choosing is cheaper.
static HeapColumn *open_column(const Reach *reach, uint32_t size) {
    Machine *machine = reach->machine;
    size_t count = reach->targets.count;
    if (!reach->is_uniform || count < FEWEST_IN_COLUMN || machine->memory.has_made_up_pointer) {
        return NULL;
    }
    HeapColumn wanted = {.offset = size ? (uint32_t)reach->cells.items->offset : 0, .size = size};
    HeapColumn *column = INTERN(&machine->caches.columns, &wanted, offset, size);
    if (!machine_got_memory(machine, column)) {
        return NULL;
    }
    uint64_t changed = 0;
    for (size_t i = 0; i < count; i++) {
        changed += match_element(machine, column, reach->targets.items[i], false);
    }
    column->choices += count;
    if (column->choices < changed * CHOICES_PER_COPY) {
        return NULL;
    }
    column->choices = 0;
    for (size_t i = 0; changed && i < count; i++) {
        Allocation *target = reach->targets.items[i];
        if (match_element(machine, column, target, true)) {
            column_store(machine, column, num_small(target->number),
                         read_cell(machine, NO_GUARD, (HeapCell){column->offset, target}, size));
        }
    }
    return column;
}

// After the cells have changed in the same way. No allocation has number 0, so a store that does
// not happen goes there.
static void store_in_column(const Reach *reach, HeapColumn *column, Term condition, Value value) {
    Machine *machine = reach->machine;
    Term happens = trace_and(machine->trace, machine_guard(machine), condition);
    column_store(machine, column, trace_select(machine->trace, happens, reach->origin, NUM_ZERO),
                 value);
    for (size_t i = 0; i < reach->targets.count; i++) {
        match_element(machine, column, reach->targets.items[i], true);
    }
}

// Loads

// A column holds links that these cells do not, and knowing so ends a walk along a list. Any thread
// that has this origin gets the same node, so the cells must follow from the origin alone.
static void note_links(const Reach *reach, Value loaded) {
    Machine *machine = reach->machine;
    TermList links = {0};
    if (num_is(loaded.origin, 0) || !reach->names_origin) {
        return;
    }
    for (size_t i = 0; i < reach->cells.count; i++) {
        Value link = read_cell(machine, NO_GUARD, reach->cells.items[i], reach->size);
        MACHINE_PUSH(machine, &links, link.bits);
    }
    candidates_among(&machine->caches.candidates, machine->trace, loaded.bits, &links);
    VEC_FREE(&links);
}

// Of cells at one offset, the value of the one that the origin names.
static Value load_chosen(const Reach *reach, const HeapCell *cells, size_t count, uint32_t size) {
    Machine *machine = reach->machine;
    ValueList values = {0};
    bool differ = false;
    for (size_t i = 0; i < count; i++) {
        if (!MACHINE_PUSH(machine, &values, read_cell(machine, machine->guard, cells[i], size))) {
            VEC_FREE(&values);
            return (Value){0};
        }
        differ = differ || !value_equal(values.items[i], values.items[0]);
    }
    Value chosen = count ? values.items[0] : (Value){0};
    const HeapColumn *column = differ ? open_column(reach, size) : NULL;
    for (size_t i = 1; differ && !column && i < count; i++) {
        chosen = value_merge(machine->trace, is_target(reach, cells[i].allocation), values.items[i],
                             chosen);
    }
    if (column) {
        chosen = column_load(machine, column, reach->origin);
        note_links(reach, chosen);
    }
    VEC_FREE(&values);
    return chosen;
}

static Term chosen_life(const Reach *reach) {
    VEC(HeapCell) lives = {0};
    for (size_t i = 0; i < reach->targets.count; i++) {
        MACHINE_PUSH(reach->machine, &lives, (HeapCell){0, reach->targets.items[i]});
    }
    Term is_alive = load_chosen(reach, lives.items, lives.count, 0).bits;
    VEC_FREE(&lives);
    return is_alive;
}

static Term chosen_size(const Reach *reach) {
    Term size = reach->targets.items[0]->size;
    for (size_t i = 1; i < reach->targets.count; i++) {
        const Allocation *target = reach->targets.items[i];
        size = trace_merge(reach->machine->trace, is_target(reach, target), target->size, size);
    }
    return size;
}

// An origin is only ever selected or loaded from numbers that allocations have had, so it is one of
// those listed, or 0. One that is made up from an integer may be anything, and is compared with
// each.
static Term find_is_on_heap(const Reach *reach) {
    Trace *trace = reach->machine->trace;
    Term hits = NUM_ZERO;
    if (reach->is_uniform && !reach->machine->memory.has_made_up_pointer) {
        hits = trace_is_zero(trace, reach->origin);
        for (size_t i = 0; i < reach->others.count; i++) {
            hits = trace_or(trace, hits,
                            trace_equal(trace, reach->origin, num_small(reach->others.items[i])));
        }
        return trace_not(trace, hits);
    }
    for (size_t i = 0; i < reach->targets.count; i++) {
        hits = trace_add(trace, hits, is_target(reach, reach->targets.items[i]));
    }
    return trace_not(trace, trace_is_zero(trace, hits));
}

// The number of cells, from this one on, that have its offset.
static size_t run_from(const Reach *reach, size_t first) {
    size_t end = first;
    while (end < reach->cells.count &&
           reach->cells.items[end].offset == reach->cells.items[first].offset) {
        end++;
    }
    return end - first;
}

// An address that is listed and within its allocation's size is one of the cells.
static Term is_outside(const Reach *reach) {
    Trace *trace = reach->machine->trace;
    Term hits = NUM_ZERO;
    Term end = NUM_ZERO;
    for (size_t i = 0; i < reach->cells.count; i += run_from(reach, i)) {
        uint64_t offset = reach->cells.items[i].offset;
        hits = trace_add(trace, hits, is_at(reach, offset));
        end = trace_merge(trace, i ? is_at(reach, offset) : NUM_ONE,
                          num_small((int64_t)(offset + reach->size)), end);
    }
    Term is_short = reach->is_uniform ? NUM_ZERO : trace_less(trace, chosen_size(reach), end);
    return trace_or(trace, trace_or(trace, trace_is_zero(trace, hits), is_short),
                    trace_not(trace, reach->is_near));
}

// Returns where the access is on the heap.
static Term check(Reach *reach, Term condition) {
    Machine *machine = reach->machine;
    Trace *trace = machine->trace;
    reach->is_on_heap = find_is_on_heap(reach);
    condition = trace_and(trace, condition, reach->is_on_heap);
    machine_fail_if(machine, trace_and(trace, condition, trace_not(trace, chosen_life(reach))),
                    "use after free");
    machine_fail_if(machine, trace_and(trace, condition, is_outside(reach)),
                    "memory access out of bounds");
    return condition;
}

Value heap_load(Reach *reach, Term condition) {
    Machine *machine = reach->machine;
    Value value = {0};
    check(reach, condition);
    for (size_t i = 0, count = 0; i < reach->cells.count && machine_is_running(machine);
         i += count) {
        const HeapCell *cells = &reach->cells.items[i];
        count = run_from(reach, i);
        value = value_merge(machine->trace, i ? is_at(reach, cells->offset) : NUM_ONE,
                            load_chosen(reach, cells, count, reach->size), value);
    }
    return value;
}

void heap_store(Reach *reach, Term condition, Value value) {
    Machine *machine = reach->machine;
    Trace *trace = machine->trace;
    Term happens = check(reach, condition);
    HeapColumn *column = machine_is_running(machine) ? open_column(reach, reach->size) : NULL;
    for (size_t i = 0; i < reach->cells.count && machine_is_running(machine); i++) {
        HeapCell cell = reach->cells.items[i];
        Term is_here = reach->is_uniform ? NUM_ONE : is_at(reach, cell.offset);
        Term hit = trace_and(trace, trace_and(trace, condition, is_here),
                             is_target(reach, cell.allocation));
        if (!num_is(cell.allocation->is_alive, 0)) {
            Value old = read_cell(machine, machine->guard, cell, reach->size);
            memory_write(&machine->memory, cell.allocation, machine->guard, cell.offset,
                         reach->size, value_merge(trace, hit, value, old));
        }
    }
    if (column) {
        store_in_column(reach, column, happens, value);
    }
}

void heap_release(Reach *reach, Term condition) {
    Machine *machine = reach->machine;
    Trace *trace = machine->trace;
    Term is_start = trace_and(trace, reach->is_near, is_at(reach, 0));
    reach->is_on_heap = find_is_on_heap(reach);
    Term happens = trace_and(trace, condition, reach->is_on_heap);
    machine_fail_if(machine, trace_and(trace, happens, trace_not(trace, is_start)),
                    "free of a pointer that no allocation returned");
    machine_fail_if(machine, trace_and(trace, happens, trace_not(trace, chosen_life(reach))),
                    "double free");
    HeapColumn *column = machine_is_running(machine) ? open_column(reach, 0) : NULL;
    for (size_t i = 0; i < reach->targets.count && machine_is_running(machine); i++) {
        Allocation *target = reach->targets.items[i];
        machine_end_life(machine, target, trace_and(trace, condition, is_target(reach, target)));
    }
    if (column) {
        store_in_column(reach, column, happens, (Value){0});
    }
}
