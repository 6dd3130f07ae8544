// The threads of a sweep, and their order.
#include "interp/run/sweep.h"

enum {
    MOST_PASSES = 8,
    MOST_TURNS_PER_POINT = 32, // in one stage
    OVERSHOOT = 256,           // how far a cursor may go past its array without reading
    MOST_STARTS = 1 << 16,     // values of an unknown cursor, before the array is known
    LENGTHS_SPANNED = 4, // by the range of one, which each plain loop before widens by a length
    MOST_SUMMANDS = 1 << 18,
    SHORT_STEP = 4,
    KNOWLEDGE_CONSULTED = 16,
    MOST_SCOPES = 128
};

#define BEFORE_START INT64_MIN
#define AFTER_END INT64_MAX

static int compare_numbers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

// The order in which the blocks would stand if the calls were inlined.
static int compare_points(const Point *a, const Point *b) {
    if (a == b) {
        return 0;
    }
    while (a->call != b->call) {
        if (a->call && (!b->call || a->depth > b->depth)) {
            a = a->call;
        } else {
            b = b->call;
        }
    }
    return a->position != b->position ? compare_numbers(a->position, b->position)
                                      : compare_numbers(a->next - b->next, 0);
}

static int compare_turns(const Turn *a, const Turn *b) {
    int order = compare_numbers(a->stage, b->stage);
    order = order ? order : compare_numbers(a->pass, b->pass);
    order = order ? order : compare_points(a->point, b->point);
    order = order ? order : compare_numbers(a->cursor, b->cursor);
    return order ? order : compare_numbers((int64_t)a->constants, (int64_t)b->constants);
}

static void free_thread(Thread *thread) {
    VEC_FREE(&thread->values);
    free(thread);
}

void sweep_free(Sweep *sweep) {
    for (size_t i = 0; i < sweep->waiting.count; i++) {
        free_thread(sweep->waiting.items[i]);
    }
    VEC_FREE(&sweep->waiting);
    VEC_FREE(&sweep->entry_registers);
    INTERN_FREE(&sweep->points);
    INTERN_FREE(&sweep->locals);
    VEC_FREE(&sweep->cells);
    VEC_FREE(&sweep->cursors);
    VEC_FREE(&sweep->caller_values);
    VEC_FREE(&sweep->knowledge);
    arena_free(&sweep->arena);
    free(sweep);
}

// That of any guard that this one implies is true of it too.
static const Knowledge *knowledge_under(Machine *machine, Guard guard) {
    const Sweep *sweep = machine_sweep(machine);
    size_t count = sweep->knowledge.count;
    for (size_t i = count - 1; i > 0 && count - i <= KNOWLEDGE_CONSULTED; i--) {
        if (guard_implies(&machine->guards, guard, sweep->knowledge.items[i].guard)) {
            return &sweep->knowledge.items[i].knowledge;
        }
    }
    return &sweep->knowledge.items[0].knowledge;
}

static void remember(Machine *machine, Guard guard, const Knowledge *knowledge) {
    Sweep *sweep = machine_sweep(machine);
    if (sweep->knowledge.count > (size_t)2 * KNOWLEDGE_CONSULTED) {
        GuardKnowledge *items = sweep->knowledge.items;
        sweep->knowledge.count -= KNOWLEDGE_CONSULTED;
        memmove(items + 1, items + 1 + KNOWLEDGE_CONSULTED,
                (sweep->knowledge.count - 1) * sizeof *items);
    }
    MACHINE_PUSH(machine, &sweep->knowledge, (GuardKnowledge){guard, *knowledge});
}

GuardPair sweep_split(Machine *machine, Guard guard, Term condition) {
    Guards *guards = &machine->guards;
    if (term_is_constant(condition)) {
        return guard_split(guards, guard, condition);
    }
    Knowledge if_set = *knowledge_under(machine, guard);
    Knowledge if_clear = if_set;
    if (!knowledge_assume(&if_set, guards, guard, condition, true)) {
        return (GuardPair){NO_GUARD, guard};
    }
    if (!knowledge_assume(&if_clear, guards, guard, condition, false)) {
        return (GuardPair){guard, NO_GUARD};
    }
    GuardPair sides = guard_split(guards, guard, condition);
    if (sides.if_set && sides.if_clear) {
        remember(machine, sides.if_set, &if_set);
        remember(machine, sides.if_clear, &if_clear);
    }
    return sides;
}

static void merge(Machine *machine, Thread *into, Thread *thread) {
    Term is_new = guard_choice(&machine->guards, thread->guard, into->guard);
    sweep_complete(machine, into);
    for (size_t i = 0; i < thread->values.count && diag_ok(machine->diag); i++) {
        Value *merged = &into->values.items[i];
        *merged = value_merge(machine->trace, is_new, thread->values.items[i], *merged);
    }
    machine_spend(machine, thread->values.count);
    knowledge_unite(&into->knowledge, &thread->knowledge);
    into->guard = guard_join(&machine->guards, thread->guard, into->guard);
}

// Takes over the thread.
static void enqueue(Machine *machine, Thread *thread) {
    Sweep *sweep = machine_sweep(machine);
    size_t low = 0;
    thread->knowledge = *knowledge_under(machine, thread->guard);
    for (size_t high = sweep->waiting.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = compare_turns(&sweep->waiting.items[middle]->turn, &thread->turn);
        if (order == 0) {
            merge(machine, sweep->waiting.items[middle], thread);
            free_thread(thread);
            return;
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    if (!MACHINE_PUSH(machine, &sweep->waiting, thread)) {
        free_thread(thread);
        return;
    }
    size_t later = sweep->waiting.count - 1 - low;
    machine_spend(machine, later / STEPS_PER_INSTRUCTION);
    memmove((void *)(sweep->waiting.items + low + 1), (void *)(sweep->waiting.items + low),
            later * sizeof(Thread *));
    sweep->waiting.items[low] = thread;
}

static void list_cursors(Machine *machine, const Point *innermost) {
    Sweep *sweep = machine_sweep(machine);
    size_t first_cell = innermost->value_count;
    sweep->cursors.count = 0;
    for (const Point *point = innermost; point; point = point->call) {
        size_t at = point->first_value;
        for (uint32_t i = 0; i < point->register_count; i++) {
            const IrType *type = point->flow->function->register_types[point->registers[i]];
            if (point->flow->cursors->is_cursor[point->registers[i]] && type->leaves == 1) {
                MACHINE_PUSH(machine, &sweep->cursors, at);
            }
            at += type->leaves;
        }
    }
    for (size_t i = 0; i < sweep->cells.count; i++) {
        if (sweep->cells.items[i].is_cursor) {
            MACHINE_PUSH(machine, &sweep->cursors, first_cell + i);
        }
    }
}

// An index, or the offset of a pointer: `least`, plus at most `span`.
typedef struct {
    Term term;
    Range range;
    int64_t least;
    uint64_t span;
    Range near_null; // its other values, if `may_be_null`
    bool may_be_null;
} Cursor;

typedef struct {
    Term term;
    Num addend;
} Summand;

static bool is_narrow(Trace *trace, Range range, Num widest) {
    return num_compare(num_sub(trace->numbers, range.high, range.low), widest) <= 0;
}

static void include(Range *range, bool *is_set, Range part) {
    *range =
        *is_set ? (Range){num_min(range->low, part.low), num_max(range->high, part.high)} : part;
    *is_set = true;
}

// A pointer that was first set in a loop has a range from null on. This finds its two parts.
static bool separate_null(Machine *machine, Cursor *cursor, Num widest) {
    Trace *trace = machine->trace;
    INTERNED(Summand) seen = {0};
    bool has_address = false;
    bool done = num_width(cursor->range.low) <= OFFSET_BITS &&
                num_width(cursor->range.high) > OFFSET_BITS &&
                INTERN(&seen, (&(Summand){cursor->term, NUM_ZERO}), term, addend);
    for (size_t i = 0; done && i < seen.count; i++) {
        Summand at = seen.items[i];
        Range range = trace_range(trace, at.term);
        Node node = term_is_node(at.term) ? trace_node(trace, at.term) : (Node){0};
        if (is_narrow(trace, range, widest)) {
            range.low = num_add(trace->numbers, range.low, at.addend);
            range.high = num_add(trace->numbers, range.high, at.addend);
            bool is_address = num_width(range.low) > OFFSET_BITS;
            include(is_address ? &cursor->range : &cursor->near_null,
                    is_address ? &has_address : &cursor->may_be_null, range);
        } else if (node.op == OP_ADD && term_is_constant(node.b)) {
            Summand inner = {node.a, num_add(trace->numbers, at.addend, node.b)};
            done = INTERN(&seen, &inner, term, addend);
        } else {
            done = node.op == OP_SELECT && seen.count < MOST_SUMMANDS &&
                   INTERN(&seen, (&(Summand){node.b, at.addend}), term, addend) &&
                   INTERN(&seen, (&(Summand){node.c, at.addend}), term, addend);
        }
    }
    machine_spend(machine, seen.count * STEPS_PER_NODE);
    INTERN_FREE(&seen);
    return done && has_address && is_narrow(trace, cursor->range, widest) &&
           is_narrow(trace, cursor->near_null, widest);
}

// False if it has too many values.
static bool describe_cursor(Machine *machine, Term term, bool may_search, Cursor *cursor) {
    const Scan *scan = machine->scan;
    Trace *trace = machine->trace;
    Num widest =
        num_small(scan->array ? (int64_t)scan->length * LENGTHS_SPANNED + OVERSHOOT : MOST_STARTS);
    *cursor = (Cursor){.term = term, .range = trace_range(trace, term)};
    if (!is_narrow(trace, cursor->range, widest) &&
        !(may_search && separate_null(machine, cursor, widest))) {
        return false;
    }
    cursor->least = (int32_t)num_low_u64(cursor->range.low);
    cursor->span = num_low_u64(num_sub(trace->numbers, cursor->range.high, cursor->range.low));
    return true;
}

// Of several, the one that is furthest on. The others lag, as the start of a token does, and merge
// like any other value.
static bool find_cursor(Machine *machine, const Thread *thread, bool may_search, Cursor *best) {
    const Sweep *sweep = machine_sweep(machine);
    bool found = false;
    list_cursors(machine, thread->turn.point);
    for (size_t i = 0; i < sweep->cursors.count; i++) {
        Cursor cursor;
        if (!describe_cursor(machine, thread->values.items[sweep->cursors.items[i]].bits,
                             may_search, &cursor)) {
            continue;
        }
        bool wins_tie = cursor.span <= SHORT_STEP && best->span <= SHORT_STEP
                            ? cursor.span > best->span
                            : cursor.span < best->span;
        if (!found || cursor.least > best->least || (cursor.least == best->least && wins_tie)) {
            *best = cursor;
            found = true;
        }
    }
    return found;
}

typedef enum { MOVE_ON, MOVE_INTO_LOOP, MOVE_BACK } Move;

static uint64_t hash_constants(const Thread *thread) {
    uint64_t hash = 0;
    for (size_t i = 0; i < thread->values.count; i++) {
        Term term = thread->values.items[i].bits;
        hash += term_is_constant(term) ? hash_mix(hash_mix(1, i), num_low_u64(term)) : 0;
    }
    return hash;
}

// The stage changes only where a round starts, so that a thread that has stepped ahead finishes its
// round, and begins the next together with all others that get there.
static void place(Machine *machine, Thread *thread, int64_t cursor, Move move) {
    const Scan *scan = machine->scan;
    Turn *turn = &thread->turn;
    turn->cursor = cursor;
    if (move != MOVE_ON && cursor > turn->stage) {
        turn->stage = cursor;
        turn->pass = 0;
    } else {
        turn->pass += move == MOVE_BACK;
        turn->constants =
            scan->sweep->loop->choice->keeps_constants_apart ? hash_constants(thread) : 0;
    }
    int64_t end = scan->array ? (int64_t)scan->length : MOST_STARTS;
    if (turn->pass > MOST_PASSES) {
        scan_note_stall(machine);
    } else if (move == MOVE_BACK && turn->stage > end * LENGTHS_SPANNED + OVERSHOOT * (int64_t)2) {
        scan_abandon_sweep(machine);
    }
    enqueue(machine, thread);
}

// The part of the thread in which its cursor has this value. NULL on error.
static Thread *narrow(Machine *machine, const Thread *whole, Guard guard, Term cursor, Num value) {
    const Sweep *sweep = machine_sweep(machine);
    Thread *thread = calloc(1, sizeof *thread);
    if (!thread || !VEC_RESIZE(&thread->values, whole->values.count)) {
        free(thread);
        diag_out_of_memory(machine->diag);
        return NULL;
    }
    thread->turn = whole->turn;
    thread->guard = guard;
    machine_spend(machine, STEPS_PER_INSTRUCTION + 2 * whole->values.count);
    for (size_t i = 0; i < whole->values.count; i++) {
        Value old = whole->values.items[i];
        old.bits = num_equal(old.bits, cursor) ? value : old.bits;
        thread->values.items[i] = value_resolve(&machine->guards, guard, old);
    }
    for (size_t i = 0; i < sweep->cursors.count; i++) {
        Term *other = &thread->values.items[sweep->cursors.items[i]].bits;
        Term distance = term_is_node(*other) ? trace_sub(machine->trace, *other, cursor) : *other;
        if (term_is_node(*other) && term_is_constant(distance)) {
            *other = trace_add(machine->trace, value, distance);
        }
    }
    return thread;
}

// Takes a thread for each value in the range off `rest`, and returns what is left.
static Guard place_values(Machine *machine, const Thread *whole, Guard rest, Term cursor,
                          Range range, bool is_all, Move move) {
    Trace *trace = machine->trace;
    bool is_short = is_narrow(trace, range, num_small(SHORT_STEP));
    move = move == MOVE_ON && !is_short ? MOVE_INTO_LOOP : move;
    for (Num value = range.low;
         rest && num_compare(value, range.high) <= 0 && machine_is_running(machine);
         value = num_add(trace->numbers, value, NUM_ONE)) {
        Term hit =
            is_all && num_equal(value, range.high) ? NUM_ONE : trace_equal(trace, cursor, value);
        GuardPair sides =
            is_short ? sweep_split(machine, rest, hit) : guard_split(&machine->guards, rest, hit);
        Thread *part = sides.if_set ? narrow(machine, whole, sides.if_set, cursor, value) : NULL;
        if (part) {
            place(machine, part, (int32_t)num_low_u64(value), move);
        }
        rest = sides.if_clear;
    }
    return rest;
}

// An unknown cursor gives a thread for each value that it may have.
static void place_each_value(Machine *machine, const Thread *whole, const Cursor *cursor,
                             Move move) {
    Guard rest = whole->guard;
    machine_sweep(machine)->has_split_cursor = true;
    if (cursor->may_be_null) {
        rest = place_values(machine, whole, rest, cursor->term, cursor->near_null, false, move);
    }
    place_values(machine, whole, rest, cursor->term, cursor->range, true, move);
}

static void suspend(Machine *machine, uint32_t position, bool has_jumped) {
    const Sweep *sweep = machine_sweep(machine);
    const Frame *frame = machine_frame(machine);
    uint32_t loop = frame->flow->loop_at[position];
    bool starts_round = loop != IR_NONE && frame->flow->loops[loop].first == position;
    Move move = starts_round ? MOVE_INTO_LOOP : MOVE_ON;
    move = has_jumped && position <= frame->position ? MOVE_BACK : move;
    const Point *point = sweep_point(machine, position);
    Thread *thread = point ? calloc(1, sizeof *thread) : NULL;
    if (!point || !machine_got_memory(machine, thread != NULL) || !thread) {
        return;
    }
    thread->turn = (Turn){sweep->turn.stage, sweep->turn.pass, point, 0, 0};
    thread->guard = machine->guard;
    sweep_save(machine, thread, has_jumped);
    Cursor cursor = {0};
    if (!machine_is_running(machine)) {
        free_thread(thread);
    } else if (!point->call && !loop_contains(sweep->loop, position)) {
        thread->turn = (Turn){.stage = AFTER_END, .point = point};
        enqueue(machine, thread);
    } else if (!find_cursor(machine, thread, false, &cursor) &&
               !find_cursor(machine, thread, true, &cursor)) {
        place(machine, thread, thread->turn.stage, move);
    } else if (term_is_constant(cursor.term)) {
        place(machine, thread, cursor.least, move);
    } else {
        place_each_value(machine, thread, &cursor, move);
        free_thread(thread);
    }
    machine->guard = NO_GUARD;
}

void sweep_arrive(Machine *machine, uint32_t position) {
    suspend(machine, position, true);
}

bool sweep_orders(const Machine *machine, uint32_t position) {
    const Sweep *sweep = frame_sweep(machine);
    const Flow *flow = machine_frame(machine)->flow;
    if (!sweep || position < flow->doomed_count) {
        return false;
    }
    if (!sweep->call && !loop_contains(sweep->loop, position)) {
        return true;
    }
    uint32_t loop = flow->loop_at[position];
    while (loop != IR_NONE && &flow->loops[loop] != sweep->loop) {
        if (!flow->loops[loop].choice->moves_cursor) {
            return false;
        }
        loop = flow->loops[loop].parent;
    }
    return true;
}

// The frame's own cursors are cells from the start, in case they are unknown there.
static void add_first_cells(Machine *machine) {
    const Frame *frame = machine_frame(machine);
    const Flow *flow = frame->flow;
    const FlowLoop *loop = machine_sweep(machine)->loop;
    const CursorNotes *notes = cursors_of(machine, flow);
    for (size_t i = frame->first_alloca;
         i < machine->stack.allocas.count && i - frame->first_alloca < MOST_SCOPES; i++) {
        sweep_add_scope_cell(machine, machine->stack.allocas.items[i], NULL);
    }
    for (uint32_t position = loop->first; notes && position <= loop->last; position++) {
        IrBlock block = flow->function->blocks[flow->blocks[position]];
        machine_spend(machine, block.count / SCANNED_PER_STEP);
        for (uint32_t i = block.first; i < block.first + block.count; i++) {
            const IrOperand *operands = flow->function->instructions[i].operands;
            if (notes->instructions[i].stores_cursor && notes->instructions[i].has_varied &&
                flow_is_alloca(flow, operands[1])) {
                Cell *cell =
                    sweep_cell(machine, *machine_operand(machine, operands[1]), operands[0].type);
                if (cell) {
                    cell->is_cursor = true;
                }
            }
        }
    }
}

void sweep_begin(Machine *machine) {
    Sweep *sweep = machine->scan->sweep = calloc(1, sizeof *sweep);
    uint32_t slots = machine_frame(machine)->flow->slot_count;
    if (!sweep || !VEC_RESIZE(&sweep->entry_registers, slots + 1) ||
        !VEC_RESIZE(&sweep->knowledge, 1)) {
        diag_out_of_memory(machine->diag);
        return;
    }
    sweep->loop_index = machine->stack.loops.count - 1;
    sweep->loop = machine->stack.loops.items[sweep->loop_index].loop;
    sweep->frame_index = machine->stack.frames.count - 1;
    sweep->entry = machine->guard;
    sweep->first_allocation = machine->memory.next_number;
    sweep->turn.stage = BEFORE_START;
    memcpy(sweep->entry_registers.items, machine_slots(machine, 0), (slots + 1) * sizeof(Value));
    machine_spend(machine, slots / SCANNED_PER_STEP);
    add_first_cells(machine);
    suspend(machine, sweep->loop->first, false);
}

static Thread *take_next(Machine *machine) {
    Sweep *sweep = machine_sweep(machine);
    Thread *thread = sweep->waiting.items[--sweep->waiting.count];
    machine->guard = thread->guard = guard_settle(&machine->guards, thread->guard);
    sweep_complete(machine, thread);
    return thread;
}

static void finish(Machine *machine) {
    Sweep *sweep = machine_sweep(machine);
    sweep_restore_common(machine);
    while (sweep->waiting.count && diag_ok(machine->diag)) {
        Thread *thread = take_next(machine);
        if (diag_ok(machine->diag)) {
            sweep_hand_back(machine, thread);
        }
        free_thread(thread);
    }
    machine_frame(machine)->cursor = sweep->loop->last + 1;
    scan_end_loop(machine);
    bounds_end_loop(machine);
}

bool sweep_next_block(Machine *machine) {
    Sweep *sweep = machine_sweep(machine);
    if (sweep->call && machine_frame(machine)->returned) {
        sweep_leave_call(machine);
        return false;
    }
    if (!sweep->waiting.count || VEC_LAST(&sweep->waiting)->turn.stage == AFTER_END) {
        finish(machine);
        return true;
    }
    Thread *thread = take_next(machine);
    if (thread->turn.stage != sweep->turn.stage) {
        machine->stack.loops.items[sweep->loop_index].rounds++;
        sweep->turns_in_stage = 0;
    } else if (++sweep->turns_in_stage > MOST_TURNS_PER_POINT * sweep->points.count) {
        scan_abandon_sweep(machine);
    }
    sweep->turn = thread->turn;
    sweep->knowledge.items[0].knowledge = thread->knowledge;
    sweep->knowledge.count = 1;
    if (diag_ok(machine->diag)) {
        sweep_restore(machine, thread);
    }
    free_thread(thread);
    return true;
}
