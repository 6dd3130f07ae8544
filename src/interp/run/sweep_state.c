// What a thread of a sweep takes along while it waits: its calls, its live registers and its cells.
// Other memory stays as it is, with each store under its guard.
#include "interp/control/liveness.h"
#include "interp/run/sweep.h"

enum { MOST_CELLS = 256, WIDEST_CELL = 8, LARGEST_LOCAL = 1 << 20, MOST_LIVE_WORDS = 1 << 22 };

static uint64_t leaves_of(const Flow *flow, uint32_t index) {
    return flow->function->register_types[index]->leaves;
}

// What was set before the loop is the same for all threads.
static bool may_differ(const Sweep *sweep, const Point *point, uint32_t index) {
    uint32_t loop = point->flow->registers[index].loop;
    return point->call ||
           (loop != IR_NONE && loop_contains(sweep->loop, point->flow->loops[loop].first));
}

static void list_registers(Sweep *sweep, Point *point, const uint64_t *live, uint32_t unset) {
    const Flow *flow = point->flow;
    for (; point->next[point->phi_count].opcode == IR_PHI; point->phi_count++) {
        point->registers[point->register_count++] = point->next[point->phi_count].result;
    }
    for (uint32_t i = 0; i < flow->function->register_count; i++) {
        if (liveness_has(live, i) && i != unset && may_differ(sweep, point, i)) {
            point->registers[point->register_count++] = i;
        }
    }
    point->value_count = point->first_value = point->call ? point->call->value_count : 0;
    for (uint32_t i = 0; i < point->register_count; i++) {
        point->value_count += leaves_of(flow, point->registers[i]);
    }
}

static const uint64_t *liveness_of(Machine *machine, const Flow *flow) {
    CursorNotes *notes = cursors_of(machine, flow);
    if (flow->count * liveness_words(flow) > MOST_LIVE_WORDS) {
        scan_abandon_sweep(machine);
        return NULL;
    }
    if (notes && !notes->liveness) {
        notes->liveness =
            liveness_analyse(NULL, flow, &machine->execution->arena, &machine->budget.steps);
    }
    return notes && machine_got_memory(machine, notes->liveness != NULL) ? notes->liveness : NULL;
}

static const Point *find_point(Machine *machine, uint32_t position, const IrInstruction *next,
                               uint32_t unset) {
    Sweep *sweep = machine_sweep(machine);
    const Flow *flow = machine_frame(machine)->flow;
    KnownPoint wanted = {sweep->call, next, NULL};
    const KnownPoint *known = INTERN_FIND(&sweep->points, &wanted, call, instruction);
    const uint64_t *at_starts = known ? NULL : liveness_of(machine, flow);
    if (!at_starts) {
        return known ? known->point : NULL;
    }
    uint32_t count = flow->function->register_count;
    uint64_t *live = ARENA_NEW(&sweep->arena, uint64_t, liveness_words(flow));
    uint32_t *registers = calloc(count + 1, sizeof *registers);
    Point *point = wanted.point = ARENA_NEW(&sweep->arena, Point, 1);
    bool done = live && registers && point;
    machine_spend(machine, count);
    if (done) {
        *point = (Point){.call = sweep->call,
                         .next = next,
                         .flow = flow,
                         .position = position,
                         .depth = sweep->call ? sweep->call->depth + 1 : 0,
                         .registers = registers};
        liveness_before(NULL, flow, at_starts, position, next, live);
        list_registers(sweep, point, live, unset);
        point->registers = ARENA_NEW(&sweep->arena, uint32_t, point->register_count + 1);
        done = point->registers && INTERN(&sweep->points, &wanted, call, instruction);
    }
    if (done) {
        memcpy(point->registers, registers, point->register_count * sizeof *registers);
    }
    free(registers);
    return machine_got_memory(machine, done) ? point : NULL;
}

const Point *sweep_point(Machine *machine, uint32_t position) {
    const Flow *flow = machine_frame(machine)->flow;
    const IrFunction *function = flow->function;
    return find_point(machine, position,
                      &function->instructions[function->blocks[flow->blocks[position]].first],
                      IR_NONE);
}

static Value read_cell(Machine *machine, const Cell *cell, Guard guard) {
    Allocation *allocation = memory_find(&machine->memory, cell->allocation);
    if (!allocation || num_is(allocation->is_alive, 0)) {
        return (Value){0};
    }
    return cell->size ? memory_read(&machine->memory, allocation, guard, cell->offset, cell->size)
                      : value_resolve(&machine->guards, guard,
                                      (Value){allocation->is_out_of_scope, NUM_ZERO});
}

// Under NO_GUARD, it overwrites.
static void write_cell(Machine *machine, const Cell *cell, Guard guard, Value value) {
    Allocation *allocation = memory_find(&machine->memory, cell->allocation);
    Value old = read_cell(machine, cell, guard);
    if (!allocation || num_is(allocation->is_alive, 0) ||
        (num_equal(old.bits, value.bits) && num_equal(old.origin, value.origin))) {
        return;
    }
    if (cell->size) {
        memory_write(&machine->memory, allocation, guard, cell->offset, cell->size, value);
    } else if (guard) {
        allocation->is_out_of_scope = guard_assign(&machine->guards, guard, allocation->birth,
                                                   value.bits, allocation->is_out_of_scope);
    } else {
        allocation->is_out_of_scope = value.bits;
    }
}

static Cell *add_cell(Machine *machine, Cell cell) {
    Sweep *sweep = machine_sweep(machine);
    cell.common = read_cell(machine, &cell, NO_GUARD);
    return MACHINE_PUSH(machine, &sweep->cells, cell) ? &VEC_LAST(&sweep->cells) : NULL;
}

void sweep_add_scope_cell(Machine *machine, uint32_t allocation, const Point *call) {
    add_cell(machine, (Cell){.allocation = allocation, .call = call});
}

Cell *sweep_cell(Machine *machine, Value pointer, const IrType *type) {
    Sweep *sweep = machine_sweep(machine);
    if (term_is_node(pointer.bits) || term_is_node(pointer.origin) || type->leaves != 1 ||
        type->kind > IR_TYPE_POINTER || type->store_size > WIDEST_CELL) {
        return NULL;
    }
    Cell wanted = {.allocation = term_count(pointer.origin), .size = (uint32_t)type->store_size};
    wanted.offset = num_low_u64(pointer.bits) - ((uint64_t)wanted.allocation << OFFSET_BITS);
    machine_spend(machine, sweep->cells.count / SCANNED_PER_STEP);
    for (size_t i = 0; i < sweep->cells.count; i++) {
        Cell *cell = &sweep->cells.items[i];
        if (cell->allocation != wanted.allocation) {
            continue;
        }
        wanted.call = cell->call;
        if (cell->offset < wanted.offset + wanted.size &&
            wanted.offset < cell->offset + cell->size) {
            return cell->offset == wanted.offset && cell->size == wanted.size ? cell : NULL;
        }
    }
    bool outlasts_threads = wanted.call || wanted.allocation < sweep->first_allocation;
    const Allocation *allocation = outlasts_threads && sweep->cells.count < MOST_CELLS
                                       ? machine_allocation(machine, wanted.allocation)
                                       : NULL;
    bool fits = allocation && allocation->kind != ALLOCATION_CONSTANT &&
                wanted.offset < allocation->capacity &&
                wanted.size <= allocation->capacity - wanted.offset;
    return fits ? add_cell(machine, wanted) : NULL;
}

static void save_registers(Machine *machine, const Point *point, bool has_jumped,
                           ValueList *values) {
    const Flow *flow = point->flow;
    uint32_t from = flow->blocks[machine_frame(machine)->position];
    for (uint32_t i = 0; i < point->register_count; i++) {
        uint32_t index = point->registers[i];
        IrOperand operand = {.index = index, .type = flow->function->register_types[index]};
        bool is_phi = i < point->phi_count;
        if (!machine_accepts(machine, operand.type)) {
            return;
        }
        const Value *leaves =
            is_phi && !has_jumped
                ? machine_slots(machine, flow->registers[index].staging)
                : machine_operand(machine,
                                  is_phi ? flow_incoming(flow, &point->next[i], from) : operand);
        for (uint64_t k = 0; k < operand.type->leaves && diag_ok(machine->diag); k++) {
            MACHINE_PUSH(machine, values,
                         value_resolve(&machine->guards, machine->guard, leaves[k]));
        }
    }
}

void sweep_save(Machine *machine, Thread *thread, bool has_jumped) {
    const Sweep *sweep = machine_sweep(machine);
    for (size_t i = 0; i < sweep->caller_values.count; i++) {
        MACHINE_PUSH(machine, &thread->values, sweep->caller_values.items[i]);
    }
    save_registers(machine, thread->turn.point, has_jumped, &thread->values);
    for (size_t i = 0; i < sweep->cells.count; i++) {
        MACHINE_PUSH(machine, &thread->values,
                     read_cell(machine, &sweep->cells.items[i], machine->guard));
    }
    machine_spend(machine, 2 * thread->values.count);
}

void sweep_complete(Machine *machine, Thread *thread) {
    const Sweep *sweep = machine_sweep(machine);
    for (size_t i = thread->values.count - thread->turn.point->value_count; i < sweep->cells.count;
         i++) {
        MACHINE_PUSH(machine, &thread->values,
                     value_resolve(&machine->guards, thread->guard, sweep->cells.items[i].common));
    }
}

// They own no allocations and have no loops in progress.
static void drop_frames(Machine *machine) {
    Sweep *sweep = machine_sweep(machine);
    CallStack *stack = &machine->stack;
    while (stack->frames.count > sweep->frame_index + 1) {
        const Frame *frame = &stack->frames.items[--stack->frames.count];
        stack->innermost[frame->flow->function - machine->module->functions] = frame->outer;
        stack->registers.count = frame->first_register;
        stack->waiting.count = frame->first_waiting;
    }
    sweep->call = NULL;
}

static bool restore_frames(Machine *machine, const Point *point, const Value *values) {
    const Flow *flow = point->flow;
    size_t index = machine_sweep(machine)->frame_index + point->depth;
    if (point->call &&
        (!restore_frames(machine, point->call, values) ||
         (index == machine->stack.frames.count && !calls_push_frame(machine, flow->function)))) {
        return false;
    }
    Frame *frame = &machine->stack.frames.items[index];
    Value *slots = machine->stack.registers.items + frame->first_register;
    if (point->call) {
        frame[-1].call = point->call->next - 1;
        frame->entry = machine->guard;
    }
    frame->position = point->position;
    frame->cursor = point->position + 1;
    frame->next = point->next;
    values += point->first_value;
    for (uint32_t i = 0; i < point->register_count; i++) {
        const FlowRegister *target = &flow->registers[point->registers[i]];
        for (uint64_t k = 0; k < leaves_of(flow, point->registers[i]); k++, values++) {
            slots[(i < point->phi_count ? target->staging : target->slot) + k] = *values;
            if (target->kept != IR_NONE) {
                slots[target->kept + k] = *values;
            }
        }
    }
    return true;
}

void sweep_restore(Machine *machine, const Thread *thread) {
    Sweep *sweep = machine_sweep(machine);
    const Point *point = thread->turn.point;
    const Value *values = thread->values.items;
    if (sweep->call != point->call) {
        drop_frames(machine);
    }
    sweep->call = point->call;
    if (!restore_frames(machine, point, values)) {
        return;
    }
    sweep->caller_values.count = 0;
    for (size_t i = 0; i < point->first_value; i++) {
        MACHINE_PUSH(machine, &sweep->caller_values, values[i]);
    }
    for (size_t i = 0; i < sweep->cells.count; i++) {
        write_cell(machine, &sweep->cells.items[i], NO_GUARD, values[point->value_count + i]);
    }
}

void sweep_restore_common(Machine *machine) {
    Sweep *sweep = machine_sweep(machine);
    drop_frames(machine);
    memcpy(machine_slots(machine, 0), sweep->entry_registers.items,
           sweep->entry_registers.count * sizeof(Value));
    for (size_t i = 0; i < sweep->cells.count; i++) {
        write_cell(machine, &sweep->cells.items[i], NO_GUARD, sweep->cells.items[i].common);
    }
    for (size_t i = sweep->locals.count; i-- > 0;) {
        Allocation *local = memory_find(&machine->memory, sweep->locals.items[i].allocation);
        if (local) {
            memory_release(&machine->memory, local);
        }
    }
}

void sweep_hand_back(Machine *machine, const Thread *thread) {
    const Sweep *sweep = machine_sweep(machine);
    const Point *point = thread->turn.point;
    const Value *values = thread->values.items;
    for (uint32_t i = 0; i < point->register_count; i++) {
        uint32_t slot = point->flow->registers[point->registers[i]].kept;
        uint64_t leaves = leaves_of(point->flow, point->registers[i]);
        for (uint64_t k = 0; i >= point->phi_count && k < leaves; k++) {
            machine_keep(machine, machine_slots(machine, slot) + k, values[k],
                         point->flow->function->register_types[point->registers[i]]);
        }
        values += leaves;
    }
    for (size_t i = 0; i < sweep->cells.count; i++) {
        write_cell(machine, &sweep->cells.items[i], machine->guard, values[i]);
    }
    control_wait(machine, point->position, thread->values.items);
}

bool sweep_enter_call(Machine *machine, const IrInstruction *call, const IrFunction *function) {
    Sweep *sweep = frame_sweep(machine);
    const Frame *frame = machine_frame(machine);
    const CursorNotes *notes = cursors_of(machine, frame->flow);
    if (!sweep || !notes || !sweep_orders(machine, frame->position) ||
        !notes->instructions[call - frame->flow->function->instructions].moves_cursor ||
        machine->stack.innermost[function - machine->module->functions]) {
        return false;
    }
    const Point *point = find_point(machine, frame->position, call + 1, call->result);
    if (point) {
        save_registers(machine, point, false, &sweep->caller_values);
        sweep->call = point;
    }
    return point != NULL;
}

// How many swept calls are in progress, with this one.
static uint32_t call_level(const Point *call) {
    return call ? call->depth + 1 : 0;
}

// That of the call whose local it is, or 0.
static uint32_t local_level(const Sweep *sweep, uint32_t allocation) {
    for (size_t i = 0; i < sweep->locals.count; i++) {
        if (sweep->locals.items[i].allocation == allocation) {
            return call_level(sweep->locals.items[i].call);
        }
    }
    return 0;
}

static bool may_be_local(const Machine *machine, Term origin) {
    const Sweep *sweep = machine_sweep(machine);
    return sweep && sweep->locals.count &&
           num_low_u64(trace_range(machine->trace, origin).high) >=
               sweep->locals.items[0].allocation;
}

// Calls from one point share their locals, so a pointer that outlived one call would be valid again
// in the next. The plain form has new locals for each call, and so catches its use.
static void forbid_locals_beyond(Machine *machine, uint32_t level, Term origin) {
    const Sweep *sweep = machine_sweep(machine);
    NumberList targets = {0};
    machine_targets(machine, origin, &targets);
    machine_spend(machine, targets.count * sweep->locals.count / SCANNED_PER_STEP);
    for (size_t i = 0; i < targets.count; i++) {
        if (local_level(sweep, targets.items[i]) > level) {
            scan_abandon_sweep(machine);
        }
    }
    VEC_FREE(&targets);
}

// Whether it is a variable of a call that the sweep has not taken, which ends before any that it
// has.
static bool is_plain_local(const Machine *machine, const Allocation *allocation) {
    const CallStack *stack = &machine->stack;
    size_t frame = machine_sweep(machine)->frame_index + 1;
    size_t first = frame < stack->frames.count ? stack->frames.items[frame].first_alloca
                                               : stack->allocas.count;
    return allocation->kind == ALLOCATION_STACK && first < stack->allocas.count &&
           allocation->number >= stack->allocas.items[first];
}

static void note_stored_pointer(void *context, const Allocation *holder, Term origin) {
    Machine *machine = context;
    if (may_be_local(machine, origin) && !is_plain_local(machine, holder)) {
        forbid_locals_beyond(machine, local_level(machine_sweep(machine), holder->number), origin);
    }
}

// A cursor that stayed behind in a local would keep threads apart.
void sweep_leave_call(Machine *machine) {
    Sweep *sweep = machine_sweep(machine);
    const Flow *flow = machine_frame(machine)->flow;
    for (uint64_t i = 0; i < flow->function->result->leaves; i++) {
        Term origin = machine_slots(machine, flow->result_slot)[i].origin;
        if (may_be_local(machine, origin)) {
            forbid_locals_beyond(machine, call_level(sweep->call->call), origin);
        }
    }
    for (size_t i = 0; i < sweep->cells.count; i++) {
        const Cell *cell = &sweep->cells.items[i];
        if (cell->call == sweep->call) {
            write_cell(machine, cell, NO_GUARD, (Value){cell->size ? NUM_ZERO : NUM_ONE, NUM_ZERO});
        }
    }
    sweep->caller_values.count = sweep->call->first_value;
    sweep->call = sweep->call->call;
}

Value sweep_local(Machine *machine, const IrInstruction *alloca, Term size) {
    Sweep *sweep = machine_sweep(machine);
    const Frame *frame = machine_frame(machine);
    if (frame->flow->blocks[frame->position] != 0 || !alloca->operands[0].is_constant ||
        term_is_node(size) || num_compare(size, num_small(LARGEST_LOCAL)) > 0) {
        scan_abandon_sweep(machine);
        return (Value){0};
    }
    Local *local = INTERN(&sweep->locals, (&(Local){sweep->call, alloca, 0}), call, alloca);
    if (!machine_got_memory(machine, local != NULL)) {
        return (Value){0};
    }
    Allocation *allocation = local->allocation ? memory_find(&machine->memory, local->allocation)
                                               : memory_allocate(&machine->memory, ALLOCATION_STACK,
                                                                 sweep->entry, num_low_u64(size));
    if (!allocation) {
        return (Value){0};
    }
    Value address = allocation_address(allocation->number);
    if (!local->allocation) {
        local->allocation = allocation->number;
        machine->memory.watcher = (PointerWatcher){note_stored_pointer, machine};
        sweep_add_scope_cell(machine, allocation->number, sweep->call);
    }
    machine_mark_scope(machine, address, true);
    return address;
}
