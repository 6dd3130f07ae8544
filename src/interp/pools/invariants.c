// A register that a frame sets once and holds for long is not passed from segment to segment. It
// is offered as a table of one cell, named by the frame's tick, which only its users read.
//
// One answer: it is defined outside every loop, so a frame offers it at most once, and before any
// point at which it is live. No other frame has that tick.
#include "interp/pools/state.h"

static CellKey invariant_key(Term tick, uint32_t slot) {
    return (CellKey){num_small(SPACE_FRAMES), tick, num_small(slot)};
}

Shape *invariant_shape(Pools *pools, const Flow *flow, uint32_t slot) {
    Shape **shapes = &pools->invariants[flow->function - pools->top->module->functions];
    *shapes = *shapes ? *shapes : ARENA_NEW(&pools->arena, Shape, flow->slot_count);
    return machine_got_memory(pools->top, *shapes) ? *shapes + slot : NULL;
}

static void offer_from_top(const Sender *sender, CellKey key, Term value) {
    Machine *machine = sender->machine;
    FirstCell *cell = INTERN(sender->first_cells, &(FirstCell){.key = key}, key, key);
    if (machine_got_memory(machine, cell)) {
        cell->value = num_is(cell->guard, 0)
                          ? value
                          : trace_merge(machine->trace, machine_guard(machine), value, cell->value);
        cell->guard = trace_or(machine->trace, cell->guard, machine_guard(machine));
    }
}

void invariant_send(const Sender *sender, const HeldFrame *frame, uint32_t index, Value value) {
    Machine *machine = sender->machine;
    Trace *trace = machine->trace;
    const Flow *flow = frame->point.flow;
    uint32_t slot = flow->registers[index].slot;
    uint32_t bits = flow->function->register_types[index]->bits;
    Shape *shape = invariant_shape(machine->pools, flow, slot);
    machine->pools->has_widened |= shape && shape_widen(machine, shape, value, bits);
    if (!shape || shape->kind == SHAPE_CONSTANT || !sender->entries) {
        return;
    }
    CellKey key = invariant_key(frame->tick, slot);
    Term code = shape_encode(machine, *shape, value, bits).bits;
    SegmentRun *run = machine->segment;
    if (!run) {
        offer_from_top(sender, key, code);
        return;
    }
    Term arguments[] = {
        machine_guard(machine), key.space, key.origin, key.offset, code, NUM_ZERO, NUM_ONE};
    Term reads = trace_pick(trace, run_action(run, SCOUT_CLOSE, arguments, COUNT_OF(arguments)), 0,
                            0, TICK_BITS);
    reads = run_guess(run, reads, TICK_BITS, GUESS_READS, run_guard_set(run, NUM_ONE));
    entries_add_cell(sender->entries, trace, trace_mul(trace, machine_guard(machine), reads), key,
                     code, NUM_ZERO);
}

Value invariant_guess(SegmentRun *run, uint32_t index) {
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    const Frame *frame = machine_frame(machine);
    const IrType *type = frame->flow->function->register_types[index];
    uint32_t slot = frame->flow->registers[index].slot;
    const Shape *shape = invariant_shape(run->pools, frame->flow, slot);
    if (!shape || shape->kind == SHAPE_CONSTANT) {
        return shape ? shape->constant : (Value){0};
    }
    Reading reading = {.key = invariant_key(frame->tick, slot), .first_node = trace->nodes.count};
    Term advice = run_action(
        run, SCOUT_PEEK, (Term[]){reading.key.space, reading.key.origin, reading.key.offset}, 3);
    Term real = trace_pick(trace, advice, 0, 0, 8 * CELL_BYTES);
    Value code = shape_guess(run, *shape, NULL, real, 0);
    reading.code = code.bits;
    reading.end_node = trace->nodes.count;
    shape_expect(run, *shape, code.bits, real);
    MACHINE_PUSH(machine, &run->readings, reading);
    return shape_decode(machine, *shape, type, code);
}

void invariants_take(SegmentRun *run) {
    Body *body = run->body;
    Term is_active = guard_term(&run->machine.guards, body->guard);
    uint32_t *uses = run->readings.count ? body_count_uses(body) : NULL;
    for (size_t i = 0; uses && i < run->readings.count; i++) {
        Reading reading = run->readings.items[i];
        bool is_used = false;
        for (size_t node = reading.first_node; node < reading.end_node; node++) {
            is_used |= uses[node] != 0;
        }
        if (is_used) {
            CellKey key = reading.key;
            Term arguments[] = {is_active, key.space, key.origin, key.offset,
                                NUM_ZERO,  NUM_ZERO,  NUM_ZERO};
            run_action(run, SCOUT_CLOSE, arguments, COUNT_OF(arguments));
            entries_add_cell(&body->entries, &body->trace,
                             trace_sub(&body->trace, NUM_ZERO, is_active), key, reading.code,
                             NUM_ZERO);
        }
    }
    free(uses);
}
