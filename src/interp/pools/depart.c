// When a thread departs, what it takes along, and the records that hand that over.
#include "interp/pools/state.h"

// A loop with an exit that compares changing constants is unrolled so far, once its end is unknown.
enum { MOST_ROUNDS_ONCE = 1024, MOST_ROUNDS_OF_NEST = 4096, MOST_NODES_REPEATED = 200 };

enum { WIDEST_FLAT_SIZE = 12 };

static bool runs_once(const Machine *machine) {
    return !machine->segment || segment_runs_once(machine->pools, machine->segment->segment);
}

static bool starts_block(const Frame *frame, const IrInstruction *instruction) {
    const IrFunction *function = frame->flow->function;
    const IrInstruction *first =
        &function->instructions[function->blocks[frame->flow->blocks[frame->position]].first];
    return instruction->opcode != IR_PHI && !frame->call_target &&
           (instruction == first || instruction[-1].opcode == IR_PHI);
}

static bool starts_steered_round(const Machine *machine) {
    const Frame *frame = machine_frame(machine);
    const ActiveLoop *active =
        machine->stack.loops.count > frame->first_loop ? &VEC_LAST(&machine->stack.loops) : NULL;
    if (!active || active->loop->first != frame->position || !active->rounds) {
        return false;
    }
    Progress made = machine_progress_since(machine, active->since);
    bool is_long = runs_once(machine) ? active->unknown_rounds > MOST_ROUNDS_ONCE ||
                                            machine->stack.unknown_rounds > MOST_ROUNDS_OF_NEST
                                      : made.nodes + made.float_cost > MOST_NODES_REPEATED;
    return active->is_interrupted || bounds_seems_endless(machine, active) ||
           (active->unknown_rounds && (!active->advances || is_long));
}

static bool starts_steered_recursion(Machine *machine) {
    const Frame *frame = machine_frame(machine);
    if (!frame->outer || frame->flow->blocks[frame->position]) {
        return false;
    }
    const Frame *outer = &machine->stack.frames.items[frame->outer - 1];
    return machine->guard != guard_widest(&machine->guards, outer->entry);
}

// Flat, it would take the most that its size could be.
static bool allocates_unknown_size(Machine *machine, const IrInstruction *instruction) {
    const IrFunction *callee =
        instruction->opcode == IR_CALL ? ir_direct_callee(machine->module, instruction) : NULL;
    if (!callee || callee->block_count ||
        !(strstr(callee->name, "alloc") || strncmp(callee->name, "_Zn", strlen("_Zn")) == 0)) {
        return false;
    }
    for (uint32_t i = 0; i + 1 < instruction->operand_count; i++) {
        IrOperand operand = instruction->operands[i];
        Term size = operand.type->kind == IR_TYPE_INTEGER && !operand.is_constant
                        ? guard_resolve(&machine->guards, machine->guard,
                                        machine_operand(machine, operand)->bits)
                        : NUM_ZERO;
        if (term_is_node(size) && trace_width(machine->trace, size) > WIDEST_FLAT_SIZE) {
            return true;
        }
    }
    return false;
}

// The further arguments of a variadic function are not held, so it must have found them by then.
static bool may_cut(const Frame *frame) {
    return frame->position >= frame->flow->doomed_count && !frame->flow->function->is_variadic;
}

static bool is_cut(const Machine *machine, const IrInstruction *instruction) {
    const SegmentRun *run = machine->segment;
    if (!run) {
        // The flat run would otherwise hold a second copy of all that follows.
        return machine_frame(machine)->has_departures;
    }
    Cut cut = pools_read_mark(machine->pools, instruction).cut;
    return cut == CUT_ALWAYS ||
           (cut == CUT_IF_CONDITIONAL && !runs_once(machine) && machine->guard != run->body->guard);
}

static void note_variable(Machine *machine, const IrInstruction *site, bool is_needed,
                          Value pointer) {
    Pools *pools = machine->pools;
    const Allocation *allocation = term_is_constant(pointer.origin)
                                       ? memory_find(&machine->memory, term_count(pointer.origin))
                                       : NULL;
    if (!allocation || (machine->segment && allocation->number < FIRST_LOCAL)) {
        return;
    }
    if (!machine->segment) {
        ObjectKey key = {allocation->number, NULL, site};
        machine_got_memory(machine, INTERN(&pools->objects, &key, number, number));
    }
    // One that is still blank can as well be made again.
    Mark *mark = is_needed && allocation->is_written ? pools_mark(pools, site) : NULL;
    if (mark && !mark->is_kept) {
        mark->is_kept = true;
        pools->needs_new_search = true;
    }
}

static void hold_frame(Machine *machine, Departure *departure, Point point) {
    Frame *frame = machine_frame(machine);
    const IrFunction *function = frame->flow->function;
    if (num_is(frame->tick, 0)) {
        frame->tick =
            machine->segment ? run_tick(machine->segment) : num_small(++machine->pools->top_ticks);
    }
    frame->has_departures = true;
    MACHINE_PUSH(machine, &departure->frames,
                 (HeldFrame){point, frame->tick, departure->values.count});
    for (size_t i = 0; i < point.register_count; i++) {
        HeldRegister held = point.registers[i];
        const IrType *type = function->register_types[held.index];
        const Value *leaves = machine_operand(machine, (IrOperand){false, held.index, type});
        for (uint64_t k = 0; k < type->leaves; k++) {
            MACHINE_PUSH(machine, &departure->values,
                         value_resolve(&machine->guards, machine->guard, leaves[k]));
        }
        if (held.is_variable) {
            note_variable(machine, frame->flow->registers[held.index].definition, held.is_needed,
                          *leaves);
        }
    }
    machine_spend(machine, point.leaf_count * STEPS_PER_NODE);
}

// Registers are read in the newest frame, so each is made that in turn.
static Point point_at_depth(Machine *machine, size_t depth, size_t newest) {
    const Frame *frames = machine->stack.frames.items;
    machine->stack.frames.count = depth;
    if (depth == newest) {
        return point_before(machine, machine->instruction, false);
    }
    Point point = point_before(machine, frames[depth - 1].call + 1, true);
    point.callee = frames[depth].flow->function;
    return point;
}

// The thread's guard is not dropped: what it has stored must stay apart from the others' stores.
static void depart(Machine *machine) {
    DepartureList *departures =
        machine->segment ? &machine->segment->departures : &machine->pools->departures;
    size_t newest = machine->stack.frames.count;
    if (MACHINE_PUSH(machine, departures,
                     (Departure){.guard = machine->guard, .site = machine_site(machine)})) {
        VEC_LAST(departures).may_be_dead =
            machine->segment ? run_deaths(machine->segment, machine->guard) : 0;
        for (size_t depth = 1; depth <= newest; depth++) {
            hold_frame(machine, &VEC_LAST(departures), point_at_depth(machine, depth, newest));
        }
    }
    for (size_t i = 0; i < machine->stack.loops.count; i++) {
        machine->stack.loops.items[i].is_interrupted = true;
    }
    machine->guard = NO_GUARD;
}

static uint64_t count_passed_bits(Machine *machine, Point point, bool is_base) {
    enum { USUAL_HEAD = 32, USUAL_POINTER = 30, USUAL_READS = 14 };
    uint64_t bits = USUAL_HEAD;
    for (size_t i = 0; i < point.register_count; i++) {
        HeldRegister held = point.registers[i];
        const IrType *type = point.flow->function->register_types[held.index];
        const Value *leaves = machine_operand(machine, (IrOperand){false, held.index, type});
        for (uint64_t k = 0; k < type->leaves; k++) {
            uint32_t width =
                term_is_node(leaves[k].bits) ? trace_width(machine->trace, leaves[k].bits) : 0;
            width = !num_is(leaves[k].origin, 0) && width ? USUAL_POINTER : width;
            if (!held.is_invariant) {
                bits += width;
            } else if (!is_base && width) {
                bits += USUAL_READS + width;
            }
        }
    }
    return bits;
}

static void note_visit(Machine *machine, bool can_depart) {
    Body *body = machine->segment->body;
    size_t newest = machine->stack.frames.count;
    Visit visit = {.first_node = machine->trace->nodes.count,
                   .guard = machine->guard,
                   .is_in_base = newest == 1};
    bool is_new_guard = !body->visits.count || VEC_LAST(&body->visits).guard != machine->guard;
    bool follows_start = !is_new_guard && VEC_LAST(&body->visits).start;
    if (can_depart && (!follows_start || (visit.is_in_base && runs_once(machine)))) {
        visit.start = machine->instruction;
        for (size_t depth = 1; depth <= newest; depth++) {
            visit.passed_bits +=
                count_passed_bits(machine, point_at_depth(machine, depth, newest), depth == 1);
        }
    }
    if (is_new_guard || visit.start) {
        MACHINE_PUSH(machine, &body->visits, visit);
    }
}

// A thread is taken to stay in its loop, and not to fail.
static void note_fork(Machine *machine, const IrInstruction *branch) {
    enum { LEAVING = CERTAINTY / 8 };
    const Frame *frame = machine_frame(machine);
    const Flow *flow = frame->flow;
    uint32_t loop = flow->loop_at[frame->position];
    uint32_t weights[2];
    for (int i = 0; i < 2; i++) {
        uint32_t position = flow->positions[branch->blocks[i]];
        bool stays = loop == IR_NONE || loop_contains(&flow->loops[loop], position);
        uint32_t weight = stays ? CERTAINTY - LEAVING : LEAVING;
        weights[i] = position < flow->doomed_count ? 0 : weight;
    }
    Fork fork = {(Guard)machine->guards.nodes.count,
                 CERTAINTY * weights[0] / (weights[0] + weights[1] + 1)};
    MACHINE_PUSH(machine, &machine->segment->body->forks, fork);
}

// Its first round would otherwise be in every segment that leads to it, and be paid whether or not
// it runs.
static void cut_before_loop(Machine *machine) {
    Mark *mark = machine->segment ? pools_mark(machine->pools, machine->instruction) : NULL;
    if (mark && mark->cut == CUT_NEVER) {
        mark->cut = CUT_IF_CONDITIONAL;
        machine->pools->needs_new_search = true;
    }
}

bool depart_before(Machine *machine, const IrInstruction *instruction) {
    SegmentRun *run = machine->segment;
    const Frame *frame = machine_frame(machine);
    bool is_start = (!run || run->has_started) && starts_block(frame, instruction);
    bool starts_round = is_start && starts_steered_round(machine);
    if (starts_round) {
        cut_before_loop(machine);
    }
    if ((is_start && (starts_round || starts_steered_recursion(machine) ||
                      (may_cut(frame) && is_cut(machine, instruction)))) ||
        (!run && allocates_unknown_size(machine, instruction))) {
        depart(machine);
        return true;
    }
    if (run) {
        run->has_started = true;
        note_visit(machine, is_start && may_cut(frame));
    }
    if (run && instruction->opcode == IR_BRANCH) {
        note_fork(machine, instruction);
    }
    return false;
}

static void send_exit(const Sender *sender, ExitKind kind, uint32_t segment,
                      const ValueList *sent) {
    Machine *machine = sender->machine;
    TermList list = {0};
    Term head[] = {machine_guard(machine), num_small(kind), num_small(segment)};
    for (size_t i = 0; i < COUNT_OF(head) + sent->count; i++) {
        MACHINE_PUSH(machine, &list,
                     i < COUNT_OF(head) ? head[i] : sent->items[i - COUNT_OF(head)].bits);
    }
    if (machine->segment) {
        run_action(machine->segment, SCOUT_EXIT, list.items, list.count);
    } else {
        MACHINE_PUSH(machine, sender->exits, num_small((int64_t)list.count));
        for (size_t i = 0; i < list.count; i++) {
            MACHINE_PUSH(machine, sender->exits, list.items[i]);
        }
    }
    VEC_FREE(&list);
}

void send_passage(const Sender *sender, ExitKind kind, uint32_t segment, Passage *passage,
                  const Value *values) {
    Machine *machine = sender->machine;
    Pools *pools = machine->pools;
    ValueList sent = {0};
    if (kind != EXIT_FRAME && sender->may_be_dead & ~passage->may_be_dead) {
        passage->may_be_dead |= sender->may_be_dead;
        pools->has_widened = true;
    }
    for (size_t i = 0; i < passage->count && machine_is_running(machine); i++) {
        Shape *shape = &passage->shapes[i];
        uint32_t bits = passage->types[i] ? passage->types[i]->bits : 0;
        pools->has_widened |= shape_widen(machine, shape, values[i], bits);
        MACHINE_PUSH(machine, &sent,
                     sender->entries ? shape_encode(machine, *shape, values[i], bits) : values[i]);
    }
    if (sender->entries && machine_is_running(machine)) {
        entries_add_passage(sender->entries, machine, machine_guard(machine), passage, sent.items);
        send_exit(sender, kind, segment, &sent);
    }
    VEC_FREE(&sent);
}

static bool was_inherited(const Machine *machine, uint32_t index) {
    const Point *start = &machine->segment->segment->point;
    for (size_t i = 0; i < start->register_count && start->registers[i].index <= index; i++) {
        if (start->registers[i].index == index) {
            return true;
        }
    }
    return false;
}

// A variable that is not kept is made again.
static void list_values(const Sender *sender, const Departure *departure, size_t depth,
                        ValueList *values) {
    Machine *machine = sender->machine;
    const HeldFrame *frame = &departure->frames.items[depth];
    const Value *held = departure->values.items + frame->first_value;
    const Flow *flow = frame->point.flow;
    for (size_t i = 0; i < frame->point.register_count; i++) {
        HeldRegister reg = frame->point.registers[i];
        uint64_t leaves = flow->function->register_types[reg.index]->leaves;
        for (uint64_t k = 0; !reg.is_invariant && k < leaves; k++) {
            MACHINE_PUSH(machine, values, held[k]);
        }
        if (reg.is_invariant && !variable_is_made_again(machine->pools, flow, reg) &&
            (depth || !machine->segment || !was_inherited(machine, reg.index))) {
            invariant_send(sender, frame, reg.index, *held);
        }
        held += leaves;
    }
    machine_spend(machine,
                  frame->point.register_count * frame->point.register_count / SCANNED_PER_STEP);
}

static void send_frame(const Sender *sender, Point point, const ValueList *values,
                       uint32_t occurrence) {
    Machine *machine = sender->machine;
    Segment *segment = diag_ok(machine->diag) ? pools_segment(machine->pools, point) : NULL;
    if (segment) {
        Edge edge = {segment->number, occurrence};
        machine_got_memory(machine, INTERN(sender->edges, &edge, segment, occurrence));
        send_passage(sender, point.callee ? EXIT_FRAME : EXIT_JUMP, segment->number,
                     &segment->state, values->items);
    }
}

static uint32_t count_earlier(const Departure *departure, size_t depth) {
    const HeldFrame *frames = departure->frames.items;
    uint32_t count = 0;
    for (size_t i = 0; i < depth; i++) {
        count += frames[i].point.instruction == frames[depth].point.instruction;
    }
    return count;
}

void send_departure(const Sender *sender, const Departure *departure, Value sret) {
    Machine *machine = sender->machine;
    const HeldFrame *frames = departure->frames.items;
    ValueList values = {0};
    machine->guard = departure->guard;
    machine->outer_site = departure->site;
    machine_spend(machine, departure->frames.count * departure->frames.count / SCANNED_PER_STEP);
    if (!machine->segment && frames) {
        Value last[] = {{frames->tick, NUM_ZERO}, {NUM_ZERO, NUM_ZERO}, sret};
        Point point = {.callee = frames->point.flow->function, .leaf_count = 1};
        send_frame(sender, point, &(ValueList){last, COUNT_OF(last), 0}, 0);
    }
    for (size_t i = 0; i < departure->frames.count && machine_is_running(machine); i++) {
        Term first = i + 1 < departure->frames.count ? frames[i + 1].tick : sender->clock;
        values.count = 0;
        MACHINE_PUSH(machine, &values, (Value){first, NUM_ZERO});
        MACHINE_PUSH(machine, &values, (Value){frames[i].tick, NUM_ZERO});
        list_values(sender, departure, i, &values);
        send_frame(sender, frames[i].point, &values, count_earlier(departure, i));
    }
    VEC_FREE(&values);
}

void departures_free(DepartureList *departures) {
    for (size_t i = 0; i < departures->count; i++) {
        VEC_FREE(&departures->items[i].frames);
        VEC_FREE(&departures->items[i].values);
    }
    VEC_FREE(departures);
}
