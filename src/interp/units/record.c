// Runs a call, or some rounds of a loop, on a machine and into a trace of their own.
#include "interp/units/recorder.h"

void recorder_inspect(Machine *machine, const IrInstruction *instruction) {
    Recorder *recorder = machine->recorder;
    const Frame *first = machine->stack.frames.items;
    const FlowLoop *loop = recorder->script->loop;
    bool has_left_loop = loop && !loop_contains(loop, first->position) &&
                         first->position >= first->flow->doomed_count;
    if (has_left_loop || machine->budget.instructions > recorder->script->most_instructions ||
        !addresses_stay_hidden(machine, instruction)) {
        recorder_give_up(recorder);
    }
}

bool recorder_ends_round(Machine *machine, const ActiveLoop *active) {
    Recorder *recorder = machine->recorder;
    if (!recorder->script->loop || active != machine->stack.loops.items) {
        return false;
    }
    bool have_all_stayed = machine->guard == recorder->entry;
    if (!have_all_stayed || ++recorder->rounds == recorder->script->rounds) {
        recorder->is_complete = have_all_stayed && !machine->wants_restart;
        machine->wants_restart = true;
    }
    return true;
}

static void start_rounds(Recorder *recorder, const Value *given) {
    Machine *machine = &recorder->machine;
    const Script *script = recorder->script;
    if (calls_push_frame(machine, script->function)) {
        loop_ports_set(machine, script->ports, script->ports->registers.count, given);
        control_start_loop(machine, script->loop);
    }
}

static void run_script(Recorder *recorder, const Occasion *occasion, ValueList *returned) {
    Machine *machine = &recorder->machine;
    const Script *script = recorder->script;
    ValueList given = {0};
    for (size_t i = 0; i < occasion->given.count && machine_is_running(machine); i++) {
        Value value = borrow_value(recorder, (Access){.loan = NO_LOAN, .offset = i},
                                   occasion->given.items[i]);
        if (i == 0) {
            recorder->entry = guard_split(&machine->guards, GUARD_ALWAYS, value.bits).if_set;
            machine->guard = recorder->entry;
            borrow_begin(recorder);
        }
        MACHINE_PUSH(machine, &given, value);
    }
    if (given.items && machine_is_running(machine)) {
        if (script->loop) {
            start_rounds(recorder, given.items + 1);
        } else {
            calls_enter(machine, script->function, given.items + 1);
        }
        machine_continue(machine);
    }
    VEC_FREE(&given);
    if (recorder->is_complete) {
        machine->wants_restart = false;
        loop_ports_get(machine, script->ports, script->ports->phi_count, returned);
    } else if (script->loop || machine->guard != recorder->entry) {
        recorder_give_up(recorder);
    } else {
        for (uint64_t i = 0; i < script->function->result->leaves && machine_is_running(machine);
             i++) {
            MACHINE_PUSH(machine, returned, machine->stack.result.items[i]);
        }
    }
}

static Pattern pointer_pattern(Recorder *recorder, Value value) {
    Machine *machine = &recorder->machine;
    Pattern pattern = {.kind = PATTERN_CONSTANT, .value = value};
    uint32_t number = 0;
    if (!locate_pointer(value, &number, &pattern.offset)) {
        recorder_give_up(recorder);
        return pattern;
    }
    // The code's own allocations have all ended, so one dangling pointer is as good as another.
    const Allocation *allocation = memory_find(&machine->memory, number);
    if (allocation && allocation->loan && number > machine->module->global_count) {
        pattern.kind = PATTERN_POINTER;
        pattern.index = allocation->loan - 1;
    }
    return pattern;
}

static Pattern output_pattern(Recorder *recorder, Term term) {
    Trace *trace = recorder->machine.trace;
    Node node = trace_node(trace, term);
    bool is_offset = node.op == OP_ADD && term_is_constant(node.b);
    Node port = is_offset ? trace_node(trace, node.a) : node;
    if (port.op == OP_INPUT) {
        return (Pattern){.kind = PATTERN_PORT,
                         .index = term_count(port.a),
                         .value.bits = is_offset ? node.b : NUM_ZERO};
    }
    uint32_t output = 0;
    while (output < trace->outputs.count && !num_equal(trace->outputs.items[output], term)) {
        output++;
    }
    machine_spend(&recorder->machine, output / SCANNED_PER_STEP);
    if (output == trace->outputs.count) {
        MACHINE_PUSH(&recorder->machine, &trace->outputs, term);
        MACHINE_PUSH(&recorder->machine, &recorder->recording->results, node);
    }
    if (!trace_is_residue(trace, term)) {
        recorder_give_up(recorder);
    }
    return (Pattern){.kind = PATTERN_RESULT, .index = output};
}

static void add_write(Recorder *recorder, Access write, Value value) {
    Machine *machine = &recorder->machine;
    value = value_resolve(&machine->guards, recorder->entry, value);
    if (!num_is(value.origin, 0)) {
        write.pattern = pointer_pattern(recorder, value);
    } else if (term_is_node(value.bits)) {
        write.pattern = output_pattern(recorder, value.bits);
    } else {
        write.pattern = (Pattern){.kind = PATTERN_CONSTANT, .value = value};
    }
    MACHINE_PUSH(machine, &recorder->recording->writes, write);
}

static void close_loan(Recorder *recorder, uint32_t index) {
    Machine *machine = &recorder->machine;
    Allocation *stand_in = memory_find(&machine->memory, recorder->loans.items[index].number);
    Loan *loan = &recorder->recording->loans.items[index];
    if (!is_lendable(machine, stand_in, &loan->is_out_of_scope)) {
        recorder_give_up(recorder);
        return;
    }
    loan->is_measured = stand_in->is_measured;
    const ByteRangeList *written = &recorder->loans.items[index].written;
    for (size_t i = 0; i < written->count; i++) {
        ByteRange extent = written->items[i];
        while (extent.start < extent.end && borrow_has_room(recorder)) {
            uint32_t size =
                memory_run(&machine->memory, stand_in, extent.start, extent.end - extent.start);
            add_write(recorder, (Access){.loan = index, .size = size, .offset = extent.start},
                      memory_read(&machine->memory, stand_in, recorder->entry, extent.start, size));
            extent.start += size;
        }
    }
}

// A global that was only compared has no loan yet, and one is needed to see what else leads to it.
static void note_comparisons(Recorder *recorder) {
    const Memory *memory = &recorder->machine.memory;
    for (size_t i = 0; i < memory->allocations.count; i++) {
        Allocation *allocation = memory->allocations.items[i];
        if (allocation->is_compared && borrow_loan(recorder, allocation) != NO_LOAN) {
            recorder->recording->compares_loans = true;
        }
    }
}

// Whether nothing happened that a recording cannot hold.
static bool is_self_contained(Recorder *recorder) {
    Machine *machine = &recorder->machine;
    const Trace *trace = machine->trace;
    bool is = machine_is_running(machine) && !machine->memory.has_made_up_pointer &&
              !machine->memory.has_cut_pointer && !trace->array_count &&
              !region_at(&trace->regions, trace->region).degree;
    for (size_t i = 0; is && i < machine->memory.allocations.count; i++) {
        const Allocation *allocation = machine->memory.allocations.items[i];
        is = allocation->is_borrowed ||
             num_is(guard_resolve(&machine->guards, recorder->entry, allocation->is_alive), 0);
    }
    return is;
}

// A result is private if any argument is. Were that more than the truth, a public input that steers
// a loop could no longer be pinned.
static bool keeps_privacy(const Recording *recording) {
    bool has_private_argument = false;
    for (size_t i = 0; i < recording->arguments.count; i++) {
        has_private_argument |= recording->ports.items[recording->arguments.items[i]].is_private;
    }
    for (size_t i = 0; has_private_argument && i < recording->results.count; i++) {
        if (!recording->results.items[i].is_private) {
            return false;
        }
    }
    return true;
}

// In quarters of a node. To add a wire in place of a constant takes a cell of a table, and nothing
// in an R1CS; anything else may have been free, or have folded away.
static uint64_t price_of_wire(const Trace *trace, Node user, bool has_other_operand) {
    enum { DEAR = 8 };
    bool adds = user.op == OP_ADD || user.op == OP_SUB || user.op == OP_FIELD_ADD ||
                user.op == OP_FIELD_SUB;
    return adds ? trace->has_lookups && has_other_operand : DEAR;
}

// Whether the counters that the unit reads make it at most a fiftieth larger than constants did,
// and no result is unknown that was a constant.
static bool has_cheap_counters(Recorder *recorder) {
    enum { QUARTERS = 4, SHARE = 50 };
    const Recording *recording = recorder->recording;
    const Trace *trace = &recorder->unit->trace;
    const Unit *exact = &recorder->machine.execution->units.items[recorder->script->exact];
    bool *was_constant = ARENA_NEW(&recorder->machine.arena, bool, trace->nodes.count + 1);
    uint64_t size = recorder->unit->size;
    uint64_t price = 0;
    for (size_t i = 0; was_constant && i < trace->nodes.count; i++) {
        Node node = trace->nodes.items[i];
        Term operands[] = {node.a, node.b, node.c};
        bool reads[2] = {false, false};
        for (size_t k = 0; k < COUNT_OF(operands); k++) {
            if (term_is_node(operands[k])) {
                reads[was_constant[term_index(operands[k])]] = true;
            }
        }
        was_constant[i] =
            node.op == OP_INPUT
                ? recording->ports.items[recording->arguments.items[term_count(node.a)]].is_counter
                : reads[true] && !reads[false];
        price += reads[true] ? price_of_wire(trace, node, reads[false]) : 0;
        size -= was_constant[i];
    }
    bool is_cheap = was_constant && trace->outputs.count == exact->trace.outputs.count;
    for (size_t i = 0; is_cheap && i < trace->outputs.count; i++) {
        is_cheap = !was_constant[term_index(trace->outputs.items[i])];
    }
    return is_cheap && SHARE * (QUARTERS * size + price) <= exact->size * QUARTERS * (SHARE + 1);
}

// A constant may ask for more than --max-iterations or --max-allocation allow an unknown value.
static bool may_cap_counter(const Recording *recording) {
    for (size_t i = 0; recording->has_capped && i < recording->arguments.count; i++) {
        if (recording->ports.items[recording->arguments.items[i]].is_counter) {
            return true;
        }
    }
    return false;
}

static bool seal(Recorder *recorder, const ValueList *returned, size_t first_failure) {
    Machine *machine = &recorder->machine;
    Execution *execution = machine->execution;
    Recording *recording = recorder->recording;
    for (size_t i = 0; i < returned->count && borrow_has_room(recorder); i++) {
        add_write(recorder, (Access){.loan = NO_LOAN, .offset = i}, returned->items[i]);
    }
    for (uint32_t i = 0; i < recorder->loans.count && machine_is_running(machine); i++) {
        close_loan(recorder, i);
    }
    if (!is_self_contained(recorder)) {
        return false;
    }
    recording->last_comparison = machine->last_comparison;
    recording->has_capped = machine->has_capped;
    for (size_t i = first_failure; i < execution->failures.count; i++) {
        MACHINE_PUSH(machine, &recording->failures, execution->failures.items[i]);
    }
    for (size_t i = 0; i < machine->trace->requirements.count; i++) {
        uint32_t *failure = &machine->trace->requirements.items[i].failure;
        *failure -= *failure == FAILURE_INTERNAL ? 0 : (uint32_t)first_failure;
    }
    return unit_finish(recorder->unit, &execution->units, &recording->arguments) &&
           keeps_privacy(recording) && !may_cap_counter(recording) &&
           (!recorder->script->counters || has_cheap_counters(recorder));
}

static void recorder_free(Recorder *recorder) {
    for (size_t i = 0; i < recorder->loans.count; i++) {
        VEC_FREE(&recorder->loans.items[i].known);
        VEC_FREE(&recorder->loans.items[i].written);
    }
    VEC_FREE(&recorder->loans);
    VEC_FREE(&recorder->bindings);
    INTERN_FREE(&recorder->port_terms);
    machine_free(&recorder->machine);
}

RecordOutcome record(Recording *recording, Unit *unit, const Script *script, Occasion *occasion) {
    Machine *caller = occasion->machine;
    Execution *execution = caller->execution;
    size_t first_failure = execution->failures.count;
    Recorder recorder = {.caller = caller, .script = script, .recording = recording, .unit = unit};
    Machine *machine = &recorder.machine;
    ValueList returned = {0};
    *recording = (Recording){.site = occasion->site};
    unit_init(unit, caller->trace);
    unit->site = execution->job.keeps_sites ? occasion->site + 1 : 0;
    unit->trace.site = caller->trace->site;
    bool has_begun = machine_init(machine, execution, &unit->trace);
    machine->caller = caller;
    if (has_begun) {
        limits_inherit(machine);
        machine->repeater = caller->repeater;
        machine->recorder = &recorder;
        machine->outer_site = occasion->site;
        machine->instruction = caller->instruction;
        run_script(&recorder, occasion, &returned);
        note_comparisons(&recorder);
    }
    bool is_done = machine_is_running(machine) && seal(&recorder, &returned, first_failure);
    bool is_aliased = diag_ok(caller->diag) && !loans_are_apart(recording, &recorder.bindings);
    // An error is the caller's to meet again, where it knows the whole run.
    if (!recorder.has_caller_error) {
        *caller->diag = (Diag){0};
    }
    execution->failures.count = first_failure;
    if (machine->memory.next_number > caller->memory.next_number) {
        caller->memory.next_number = machine->memory.next_number;
    }
    limits_charge_caller(machine);
    VEC_FREE(&returned);
    recorder_free(&recorder);
    if (is_aliased) {
        return RECORD_ALIASED;
    }
    return is_done ? RECORD_DONE : RECORD_FAILED;
}
