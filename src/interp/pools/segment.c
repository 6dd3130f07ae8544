// Runs one segment, on a machine and into a trace of its own.
//
// One answer: an instance in use takes one record that holds a clock, and on every path that does
// not fail offers one with a later clock. The top offers the first and takes the last. So the
// instances form one chain in the order of their clocks, each from the state that the one before
// it left. A waiting frame names its callee by a tick, which nothing else has, and the callee
// carries that until it returns.
#include "interp/pools/state.h"
#include "interp/values/leaves.h"

Term run_tick(SegmentRun *run) {
    return trace_add(&run->body->trace, run->clock, num_small(run->body->ticks++));
}

Term run_action(SegmentRun *run, ScoutAction action, const Term *arguments, size_t count) {
    Trace *trace = &run->body->trace;
    Term advice = trace_advice(trace, action, trace_list(trace, arguments, count), run->serial++);
    if (action == SCOUT_EXIT || action == SCOUT_CLOSE) {
        MACHINE_PUSH(&run->machine, &run->body->scout.actions, advice);
    }
    return advice;
}

// The first set is that of the whole segment.
uint32_t run_guard_set(SegmentRun *run, Term condition) {
    Case only = {run->machine.guard ? run->machine.guard : run->body->guard, condition};
    return MACHINE_PUSH(&run->machine, &run->body->guard_sets, (GuardSet){1, {only}})
               ? (uint32_t)run->body->guard_sets.count - 1
               : 0;
}

// Whether the bit is one of those that the condition is the AND of.
static bool has_factor(const Trace *trace, Term condition, Term bit, int depth) {
    enum { MOST_DEPTH = 4 };
    return num_equal(condition, bit) ||
           (depth < MOST_DEPTH && trace_is(trace, condition, OP_AND) &&
            (has_factor(trace, trace_node(trace, condition).a, bit, depth + 1) ||
             has_factor(trace, trace_node(trace, condition).b, bit, depth + 1)));
}

static bool contradict(Trace *trace, Term first, Term second, int depth) {
    enum { MOST_DEPTH = 4 };
    if (depth < MOST_DEPTH && trace_is(trace, first, OP_AND)) {
        Node both = trace_node(trace, first);
        return contradict(trace, both.a, second, depth + 1) ||
               contradict(trace, both.b, second, depth + 1);
    }
    return term_is_node(first) && has_factor(trace, second, trace_not(trace, first), 0);
}

bool case_implies(Guards *guards, Case first, Case second) {
    return guard_implies(guards, first.guard, second.guard) &&
           (num_is(second.condition, 1) ||
            has_factor(guards->trace, first.condition, second.condition, 0));
}

bool cases_exclude(Guards *guards, Case first, Case second) {
    return guard_excluding(guards, first.guard, second.guard) ||
           contradict(guards->trace, first.condition, second.condition, 0);
}

void run_extend_guard_set(SegmentRun *run, uint32_t index, Case more) {
    Guards *guards = &run->machine.guards;
    GuardSet *set = &run->body->guard_sets.items[index];
    GuardSet wider = {0};
    for (uint32_t i = 0; i < set->count; i++) {
        if (case_implies(guards, more, set->cases[i])) {
            return;
        }
        if (!case_implies(guards, set->cases[i], more)) {
            wider.cases[wider.count++] = set->cases[i];
        }
    }
    if (wider.count < MOST_GUARDS) {
        wider.cases[wider.count++] = more;
        *set = wider;
    } else {
        *set = (GuardSet){1, {{run->body->guard, NUM_ONE}}};
    }
}

static Term choose(SegmentRun *run, Term value, uint32_t bits, GuessKind kind) {
    Trace *trace = &run->body->trace;
    Term advice = trace_advice(trace, ADVICE_COPY, trace_list(trace, &value, 1), kind);
    return kind == GUESS_ELEMENT ? trace_pick_element(trace, advice, 0)
                                 : trace_pick(trace, advice, 0, 0, bits);
}

Term run_guess(SegmentRun *run, Term value, uint32_t bits, GuessKind kind, uint32_t guard_set) {
    Trace *trace = &run->body->trace;
    value = kind == GUESS_ELEMENT ? value : trace_bits(trace, value, 0, bits);
    if (term_is_constant(value)) {
        return value;
    }
    Guess guess = {choose(run, value, kind == GUESS_PLAIN ? trace_width(trace, value) : bits, kind),
                   guard_set};
    const Guess *known = INTERN(&run->body->guesses, &guess, pick, pick);
    if (machine_got_memory(&run->machine, known) && known->set != guard_set) {
        run_extend_guard_set(run, known->set, run->body->guard_sets.items[guard_set].cases[0]);
    }
    return guess.pick;
}

GuessKind guess_kind(const Trace *trace, Term free_node) {
    Node node = trace_node(trace, free_node);
    if (num_equal(node.range.high, trace->last_residue)) {
        return GUESS_ELEMENT;
    }
    Node advice = node.op == OP_PICK ? trace_node(trace, node.a) : (Node){.a = NUM_ONE};
    return num_is(advice.a, ADVICE_COPY) ? (GuessKind)term_count(advice.c) : GUESS_PLAIN;
}

void run_expect_not(SegmentRun *run, Term bit, const char *cause) {
    Machine *machine = &run->machine;
    Execution *execution = machine->execution;
    Term fails = machine_is_running(machine)
                     ? trace_and(machine->trace, machine_guard(machine), bit)
                     : NUM_ZERO;
    if (!num_is(fails, 0) &&
        MACHINE_PUSH(machine, &execution->failures,
                     (Failure){cause, ASSIGNER_FAILED, machine_site(machine)})) {
        MACHINE_PUSH(machine, &run->body->scout.checks,
                     (ScoutCheck){fails, (uint32_t)execution->failures.count - 1});
    }
}

void run_require_zero(SegmentRun *run, Term condition, Term term, const char *cause) {
    Trace *trace = &run->body->trace;
    machine_fail_if(&run->machine,
                    trace_not(trace, trace_is_zero(trace, trace_mul(trace, condition, term))),
                    cause);
}

uint32_t *body_count_uses(const Body *body) {
    const Trace *trace = &body->trace;
    uint32_t *uses = calloc(trace->nodes.count + 1, sizeof *uses);
    if (!uses) {
        diag_out_of_memory(trace->diag);
        return NULL;
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        term_add_use(uses, trace->requirements.items[i].term);
    }
    for (size_t i = 0; i < body->entries.count; i++) {
        Record record = entry_record(&body->entries, body->entries.items[i]);
        term_add_use(uses, body->entries.items[i].count);
        for (size_t k = 0; k < record.count; k++) {
            term_add_use(uses, record.fields[k]);
        }
    }
    trace_spread_uses(trace, uses, node_is_free);
    return uses;
}

// `first` stands for the first value, unless it is zero.
static void take_passage(SegmentRun *run, const Passage *passage, ScoutAction action, Term first,
                         ValueList *values) {
    Machine *machine = &run->machine;
    Trace *trace = machine->trace;
    Term advice = run_action(run, action, NULL, 0);
    for (size_t i = 0; i < passage->count; i++) {
        const IrType *type = passage->types[i];
        Term real = trace_pick(trace, advice, (uint32_t)i, 0, type ? type->bits : TICK_BITS + 1);
        Value value = i == 0 && !num_is(first, 0)
                          ? (Value){first, NUM_ZERO}
                          : shape_guess(run, passage->shapes[i], type, real, 0);
        shape_expect(run, passage->shapes[i], value.bits, real);
        MACHINE_PUSH(machine, values, value);
    }
    if (machine_is_running(machine)) {
        entries_add_passage(&run->body->entries, machine,
                            trace_sub(trace, NUM_ZERO, machine_guard(machine)), passage,
                            values->items);
    }
    for (size_t i = 0; i < values->count; i++) {
        values->items[i] =
            shape_decode(machine, passage->shapes[i], passage->types[i], values->items[i]);
    }
}

static void set_register(Machine *machine, uint32_t index, const Value *leaves, uint64_t count) {
    const FlowRegister *target = &machine_frame(machine)->flow->registers[index];
    for (uint64_t i = 0; i < count; i++) {
        machine_slots(machine, target->slot)[i] = leaves[i];
        if (target->kept != IR_NONE) {
            machine_slots(machine, target->kept)[i] = leaves[i];
            machine_frame(machine)->has_kept_null = true; // it may be
        }
    }
}

static Value make_variable(Machine *machine, const IrInstruction *site) {
    Trace *trace = machine->trace;
    machine->instruction = site;
    return machine_allocate(machine, ALLOCATION_STACK,
                            trace_mul(trace, machine_operand(machine, site->operands[0])->bits,
                                      num_from_u64(trace->numbers, site->allocated->size)));
}

static void resume_frame(SegmentRun *run, const ValueList *state, const ValueList *returned) {
    Machine *machine = &run->machine;
    Point point = run->segment->point;
    const Value *values = state->items + PASSAGE_HEAD;
    if (!calls_push_frame(machine, point.flow->function)) {
        return;
    }
    machine_frame(machine)->tick = state->items[1].bits;
    control_resume(machine, point.position, point.instruction);
    for (size_t i = 0; i < machine->stack.loops.count; i++) {
        machine->stack.loops.items[i].is_interrupted = true;
    }
    for (size_t i = 0; i < point.register_count && diag_ok(machine->diag); i++) {
        HeldRegister held = point.registers[i];
        const IrInstruction *site = point.flow->registers[held.index].definition;
        uint64_t leaves = point.flow->function->register_types[held.index]->leaves;
        Value value = {0};
        if (held.is_invariant) {
            value = variable_is_made_again(run->pools, point.flow, held)
                        ? make_variable(machine, site)
                        : invariant_guess(run, held.index);
        }
        set_register(machine, held.index, held.is_invariant ? &value : values, leaves);
        values += held.is_invariant ? 0 : leaves;
    }
    run->variable_count = machine->stack.allocas.count;
    const IrInstruction *call = returned->items ? point.instruction - 1 : NULL;
    if (call && call->result != IR_NONE) {
        uint64_t given = returned->count - PASSAGE_HEAD;
        set_register(machine, call->result, returned->items + PASSAGE_HEAD,
                     call->type->leaves < given ? call->type->leaves : given);
    }
}

static Sender sender_for(SegmentRun *run, uint64_t may_be_dead) {
    // The clock is read last, when every tick has been given out.
    return (Sender){.machine = &run->machine,
                    .clock =
                        trace_add(&run->body->trace, run->clock, num_small(run->body->ticks + 1)),
                    .may_be_dead = may_be_dead,
                    .edges = &run->body->edges,
                    .entries = &run->body->entries};
}

static void set_types(Passage *passage, size_t head, const IrType *type) {
    for (size_t i = head; i < passage->count; i++) {
        passage->types[i] = type_leaf(type, i - head);
    }
}

static void send_return(SegmentRun *run, Term tick) {
    Machine *machine = &run->machine;
    const IrFunction *function = run->segment->point.flow->function;
    Passage *passage = &run->pools->returns[function - machine->module->functions];
    if (!passage->kind) {
        passage_init(run->pools, passage, PASSAGE_HEAD, function->result->leaves);
        set_types(passage, PASSAGE_HEAD, function->result);
        run->pools->has_widened = true;
    }
    Sender sender = sender_for(run, run_deaths(run, machine->guard));
    ValueList values = {0};
    MACHINE_PUSH(machine, &values, (Value){tick, NUM_ZERO});
    MACHINE_PUSH(machine, &values, (Value){sender.clock, NUM_ZERO});
    for (size_t i = 0; i < function->result->leaves; i++) {
        MACHINE_PUSH(
            machine, &values,
            value_resolve(&machine->guards, machine->guard, machine->stack.result.items[i]));
    }
    if (machine_is_running(machine)) {
        send_passage(&sender, EXIT_RETURN, 0, passage, values.items);
    }
    VEC_FREE(&values);
}

static void run_code(SegmentRun *run, const ValueList *state, const ValueList *returned) {
    Machine *machine = &run->machine;
    resume_frame(run, state, returned);
    machine_continue(machine);
    MACHINE_PUSH(machine, &run->body->visits, (Visit){.first_node = machine->trace->nodes.count});
    if (!diag_ok(machine->diag) || machine->wants_restart) {
        return;
    }
    cells_close(run);
    if (machine_is_running(machine)) {
        send_return(run, state->items[1].bits);
    }
    for (size_t i = 0; i < run->departures.count && diag_ok(machine->diag); i++) {
        const Departure *departure = &run->departures.items[i];
        Sender sender = sender_for(run, departure->may_be_dead);
        MACHINE_PUSH(machine, &run->body->visits,
                     (Visit){.first_node = machine->trace->nodes.count,
                             .guard = departure->guard,
                             .repeats = departure->frames.count == 1 &&
                                        departure->frames.items->point.instruction ==
                                            run->segment->point.instruction});
        send_departure(&sender, departure, (Value){0});
    }
    invariants_take(run);
}

// The entry has returned. A result in memory is read from there.
static void finish(SegmentRun *run, Value sret, const ValueList *returned) {
    Machine *machine = &run->machine;
    Pools *pools = run->pools;
    const IrType *type = pools->result_type;
    ValueList result = {0};
    if (!pools->result.kind) {
        passage_init(pools, &pools->result, 0, type->leaves);
        set_types(&pools->result, 0, type);
        for (size_t i = 0; i < pools->result.count; i++) {
            pools->result.shapes[i] =
                (Shape){.kind = SHAPE_NUMBER, .bits = pools->result.types[i]->bits};
        }
    }
    if (!machine_got_memory(machine, VEC_RESIZE(&result, type->leaves + 1))) {
        return;
    }
    if (num_is(sret.origin, 0)) {
        memcpy(result.items, returned->items + PASSAGE_HEAD, type->leaves * sizeof(Value));
    } else {
        machine_load(machine, sret, type, 1, result.items);
    }
    cells_close(run);
    for (uint64_t i = 0; i < type->leaves; i++) {
        result.items[i].origin = NUM_ZERO;
    }
    if (machine_is_running(machine)) {
        Sender sender = sender_for(run, 0);
        send_passage(&sender, EXIT_FINISH, 0, &pools->result, result.items);
    }
    VEC_FREE(&result);
}

static void run_from_state(SegmentRun *run, const Passage *returns) {
    Machine *machine = &run->machine;
    Body *body = run->body;
    const Segment *segment = run->segment;
    ValueList state = {0};
    ValueList returned = {0};
    body->guard =
        guard_split(&machine->guards, GUARD_ALWAYS, choose(run, NUM_ONE, 1, GUESS_PLAIN)).if_set;
    machine->guard = body->guard;
    run_guard_set(run, NUM_ONE);
    take_passage(run, &segment->state, SCOUT_STATE, NUM_ZERO, &state);
    if (returns && machine_is_running(machine)) {
        take_passage(run, returns, SCOUT_RETURNED, state.items[0].bits, &returned);
    }
    if (machine_is_running(machine)) {
        run->clock = returns ? returned.items[1].bits : state.items[0].bits;
        run->may_be_dead = returns ? returns->may_be_dead : segment->state.may_be_dead;
        if (segment->point.flow) {
            run_code(run, &state, &returned);
        } else if (returned.items) {
            finish(run, state.items[PASSAGE_HEAD], &returned);
        }
    }
    body->ticks++;
    VEC_FREE(&state);
    VEC_FREE(&returned);
}

static void run_free(SegmentRun *run) {
    run->body->guards = run->machine.guards;
    run->machine.guards = (Guards){0};
    machine_free(&run->machine);
    VEC_FREE(&run->deaths);
    VEC_FREE(&run->readings);
    departures_free(&run->departures);
    VEC_FREE(&run->local_sites);
    VEC_FREE(&run->cells);
    INTERN_FREE(&run->cell_names);
    VEC_FREE(&run->fixed_cells);
    VEC_FREE(&run->moving_cells);
    VEC_FREE(&run->rooms);
}

void segment_run(Pools *pools, Segment *segment) {
    Machine *top = pools->top;
    const IrFunction *callee = segment->point.callee;
    const Passage *returns = callee ? &pools->returns[callee - top->module->functions] : NULL;
    SegmentRun run = {.pools = pools, .segment = segment, .body = &segment->body};
    Machine *machine = &run.machine;
    body_free(run.body);
    trace_init_like(&run.body->trace, top->trace);
    if ((!returns || returns->kind) && machine_init(machine, top->execution, &run.body->trace)) {
        machine->pooler = &SEGMENT_HOOKS;
        machine->pools = pools;
        machine->segment = &run;
        machine->memory.next_number = FIRST_LOCAL;
        machine->outer_site =
            segment->point.flow ? site_of_callers(pools, segment->point.flow->function) : IR_NONE;
        machine->instruction = segment->point.instruction;
        run_from_state(&run, returns);
        machine_explain_size(machine);
        machine_spend(top, STEPS_PER_INSTRUCTION * machine_work(machine) + pools->segments.count +
                               top->module->constant_count);
    }
    run_free(&run);
}

void body_free(Body *body) {
    trace_free(&body->trace);
    guards_free(&body->guards);
    entry_list_free(&body->entries);
    INTERN_FREE(&body->guesses);
    VEC_FREE(&body->guard_sets);
    scout_segment_free(&body->scout);
    VEC_FREE(&body->visits);
    VEC_FREE(&body->forks);
    INTERN_FREE(&body->edges);
    *body = (Body){0};
}
