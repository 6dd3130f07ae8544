// A segment's accesses to the memory that all share. A cell stays open until another access might
// mean the same one, so that using it again costs nothing.
//
// One answer: closing a cell takes the record (place, old value, earlier time) and offers (place,
// new value, now), at most once. A place gets its first record once, when its allocation is made,
// and no two closings have the same time. So the first closing can only take the first record, and
// each later one only what the one before it offered. A table's records never change, and may be
// taken any number of times. A place without a record cannot be accessed at all.
#include "interp/pools/state.h"

static bool is_fixed(const CellKey *key) {
    return term_is_constant(key->origin) && term_is_constant(key->offset);
}

// No pointer that was known before an allocation was made leads to it.
static bool is_younger(const Cell *cell, Term origin) {
    return cell->birth && (term_is_constant(origin) || term_index(origin) < cell->birth);
}

static bool may_be_one_allocation(Trace *trace, const Cell *a, const Cell *b) {
    Term first = a->place.key.origin;
    Term second = b->place.key.origin;
    return !is_younger(a, second) && !is_younger(b, first) &&
           (term_is_node(first) || term_is_node(second)) &&
           (!a->birth || !b->birth || num_is(trace_sub(trace, first, second), 0));
}

static bool may_alias(Trace *trace, const Cell *a, const Cell *b) {
    const CellPlace *x = &a->place;
    const CellPlace *y = &b->place;
    if (!num_equal(x->key.space, y->key.space) || x->is_in_bank != y->is_in_bank) {
        return false;
    }
    if (!num_equal(x->key.origin, y->key.origin)) {
        return may_be_one_allocation(trace, a, b);
    }
    return !num_equal(x->extent.base, y->extent.base) ||
           (x->extent.low < y->extent.high && y->extent.low < x->extent.high);
}

static Term arm_where(const Trace *trace, Term term, Term condition) {
    bool is_negated = trace_is(trace, condition, OP_NOT);
    return trace_arm(trace, term, is_negated ? trace_node(trace, condition).a : condition,
                     !is_negated);
}

static void close_cell(SegmentRun *run, Cell *cell) {
    Body *body = run->body;
    Trace *trace = &body->trace;
    CellKey key = cell->place.key;
    const GuardSet *set = &body->guard_sets.items[cell->guard_set];
    Term value = cell->value.bits;
    value = set->count == 1 ? guard_resolve(&body->guards, set->cases[0].guard, value) : value;
    value = set->count == 1 ? arm_where(trace, value, set->cases[0].condition) : value;
    bool is_table = num_is(key.space, SPACE_TABLES);
    Term now = is_table ? NUM_ZERO : run_tick(run);
    Term arguments[] = {
        cell->is_used, key.space, key.origin, key.offset, value, now, num_small(cell->birth != 0)};
    Term advice = run_action(run, SCOUT_CLOSE, arguments, COUNT_OF(arguments));
    Term taken = trace_sub(trace, NUM_ZERO, cell->is_used);
    cell->is_open = false;
    if (is_table) {
        entries_add_cell(&body->entries, trace, taken, key, cell->old, NUM_ZERO);
        return;
    }
    if (!cell->birth) {
        Term latest = trace_sub(trace, now, NUM_ONE);
        Term age = trace_sub(trace, latest, trace_pick(trace, advice, 0, 0, TICK_BITS));
        age = run_guess(run, age, TICK_BITS, GUESS_TICK, cell->guard_set);
        entries_add_cell(&body->entries, trace, taken, key, cell->old,
                         trace_sub(trace, latest, age));
    }
    Term is_read =
        run_guess(run, trace_pick(trace, advice, 1, 0, 1), 1, GUESS_PLAIN, cell->guard_set);
    entries_add_cell(&body->entries, trace, trace_and(trace, cell->is_used, is_read), key, value,
                     now);
}

// Of two open cells that may be the same, neither is ever dirty.
static void close_aliases(SegmentRun *run, NumberList *open, const Cell *accessed, bool writes) {
    size_t kept = 0;
    machine_spend(&run->machine, open->count);
    for (size_t i = 0; i < open->count; i++) {
        Cell *cell = &run->cells.items[open->items[i]];
        if (cell != accessed && (writes || cell->is_dirty) &&
            may_alias(&run->body->trace, cell, accessed)) {
            close_cell(run, cell);
        } else {
            open->items[kept++] = open->items[i];
        }
    }
    open->count = kept;
}

static void close_all_aliases(SegmentRun *run, const Cell *accessed, bool writes) {
    if (!num_is(accessed->place.key.space, SPACE_TABLES)) {
        close_aliases(run, &run->moving_cells, accessed, writes);
        if (!is_fixed(&accessed->place.key)) {
            close_aliases(run, &run->fixed_cells, accessed, writes);
        }
    }
}

static Cell *add_cell(SegmentRun *run, Cell cell) {
    Machine *machine = &run->machine;
    CellName *name = INTERN(&run->cell_names, &(CellName){.key = cell.place.key}, key, key);
    NumberList *open = is_fixed(&cell.place.key) ? &run->fixed_cells : &run->moving_cells;
    uint32_t index = (uint32_t)run->cells.count;
    if (!machine_got_memory(machine, name) || !diag_ok(machine->diag) ||
        !MACHINE_PUSH(machine, &run->cells, cell)) {
        return NULL;
    }
    name->cell = index;
    if (!num_is(cell.place.key.space, SPACE_TABLES)) {
        MACHINE_PUSH(machine, open, index);
    }
    return &run->cells.items[index];
}

static Cell *open_cell(SegmentRun *run, Term condition, CellPlace place, Shape shape) {
    Trace *trace = &run->body->trace;
    Cell cell = {.place = place, .is_open = true, .scope = run->body->guard};
    close_all_aliases(run, &cell, false);
    Term advice = run_action(run, SCOUT_PEEK,
                             (Term[]){place.key.space, place.key.origin, place.key.offset}, 3);
    Term real = trace_pick(trace, advice, 0, 0, 8 * CELL_BYTES);
    cell.guard_set = run_guard_set(run, condition);
    cell.value = num_is(place.key.space, SPACE_HEADERS)
                     ? (Value){run_guess(run, real, OFFSET_BITS + HEADER_FLAG_BITS, GUESS_HEADER,
                                         cell.guard_set),
                               NUM_ZERO}
                     : shape_guess(run, shape, NULL, real, cell.guard_set);
    cell.old = cell.value.bits;
    cell.exists = trace_pick(trace, advice, 1, 0, 1);
    cell.is_matched = trace_equal(trace, cell.old, real);
    return add_cell(run, cell);
}

static void use_cell(SegmentRun *run, Cell *cell, Term condition) {
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    Case now = {machine->guard, condition};
    const GuardSet *set = &run->body->guard_sets.items[cell->guard_set];
    if (cell->birth || (cell->latest.guard && case_implies(&machine->guards, now, cell->latest))) {
        return;
    }
    bool covers_earlier_uses = true;
    for (uint32_t i = 0; i < set->count; i++) {
        covers_earlier_uses &= case_implies(&machine->guards, set->cases[i], now);
    }
    Term here = trace_and(trace, machine_guard(machine), condition);
    cell->is_used = covers_earlier_uses ? here : trace_or(trace, cell->is_used, here);
    cell->latest = now;
    run_extend_guard_set(run, cell->guard_set, now);
    run_expect_not(run, trace_and(trace, condition, trace_not(trace, cell->exists)),
                   num_is(cell->place.key.space, SPACE_HEADERS)
                       ? "null pointer dereference, or memory access out of bounds"
                       : "memory access out of bounds, or misaligned");
    run_expect_not(
        run, trace_and(trace, condition, trace_not(trace, cell->is_matched)),
        "a pointer lies far outside its allocation, or an allocation is larger than 4 GB");
}

static Cell *find_cell(SegmentRun *run, Term condition, CellPlace place, Shape shape) {
    if (num_is(condition, 0) || !machine_is_running(&run->machine)) {
        return NULL;
    }
    const CellName *name = INTERN_FIND(&run->cell_names, &(CellName){.key = place.key}, key, key);
    Cell *cell = name && run->cells.items[name->cell].is_open
                     ? &run->cells.items[name->cell]
                     : open_cell(run, condition, place, shape);
    if (cell) {
        use_cell(run, cell, condition);
    }
    return cell;
}

Value cell_read(SegmentRun *run, Term condition, CellPlace place, Shape shape) {
    const Cell *cell = find_cell(run, condition, place, shape);
    Value value =
        cell ? value_resolve(&run->machine.guards, run->machine.guard, cell->value) : (Value){0};
    return (Value){arm_where(&run->body->trace, value.bits, condition),
                   arm_where(&run->body->trace, value.origin, condition)};
}

void cell_write(SegmentRun *run, Term condition, CellPlace place, Shape shape, Value value) {
    Machine *machine = &run->machine;
    Cell *cell = find_cell(run, condition, place, shape);
    if (cell) {
        close_all_aliases(run, cell, true);
        value = value_merge(machine->trace, condition, value,
                            value_resolve(&machine->guards, machine->guard, cell->value));
        cell->value =
            value_assign(&machine->guards, machine->guard, cell->scope, value, cell->value);
        cell->is_dirty = true;
    }
}

void cell_create(SegmentRun *run, CellPlace place, Term value, size_t birth) {
    add_cell(run, (Cell){.place = place,
                         .is_open = true,
                         .is_dirty = true,
                         .birth = birth,
                         .scope = run->machine.guard,
                         .guard_set = run_guard_set(run, NUM_ONE),
                         .is_used = machine_guard(&run->machine),
                         .value.bits = value});
}

void cells_close(SegmentRun *run) {
    for (size_t i = 0; i < run->cells.count && diag_ok(run->machine.diag); i++) {
        if (run->cells.items[i].is_open) {
            close_cell(run, &run->cells.items[i]);
        }
    }
}
