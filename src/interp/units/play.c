// Matching a recording against the state of a machine, and playing it there.
#include "interp/run/host_call.h"
#include "interp/units/recording.h"
#include "trace/advice.h"

enum { STEPS_PER_PLAY = 4 * STEPS_PER_INSTRUCTION };

typedef struct {
    const Recording *recording;
    Occasion *occasion;
    Machine *machine;
    BindingList bindings; // by loan
    TermList ports;
} Player;

void recording_free(Recording *recording) {
    VEC_FREE(&recording->loans);
    VEC_FREE(&recording->reads);
    VEC_FREE(&recording->writes);
    VEC_FREE(&recording->ports);
    VEC_FREE(&recording->arguments);
    VEC_FREE(&recording->results);
    VEC_FREE(&recording->failures);
}

static bool overlap(ByteRange a, int64_t a_shift, ByteRange b, int64_t b_shift) {
    return a.start < a.end && b.start < b.end &&
           (int64_t)a.start + a_shift < (int64_t)b.end + b_shift &&
           (int64_t)b.start + b_shift < (int64_t)a.end + a_shift;
}

bool loans_are_apart(const Recording *recording, const BindingList *bindings) {
    for (size_t i = 0; i < bindings->count; i++) {
        for (size_t k = 0; k < bindings->count; k++) {
            Binding a = bindings->items[i];
            Binding b = bindings->items[k];
            const Loan *loans = recording->loans.items;
            if (i != k && a.allocation == b.allocation &&
                (recording->compares_loans || loans[i].was_out_of_scope ||
                 loans[i].is_out_of_scope ||
                 overlap(loans[i].written, a.shift, loans[k].touched, b.shift))) {
                return false;
            }
        }
    }
    return true;
}

Allocation *allocation_to_lend(Machine *machine, uint32_t number) {
    if (!diag_ok(machine->diag)) {
        return NULL;
    }
    Allocation *allocation = machine_allocation(machine, number);
    if (machine->diag->status == ASSIGNER_UNSUPPORTED && !machine->budget.is_exceeded) {
        *machine->diag = (Diag){0};
        allocation->needs_initializer = true;
        return NULL;
    }
    return allocation;
}

bool is_lendable(Machine *machine, const Allocation *allocation, bool *is_out_of_scope) {
    if (!allocation || !num_is(allocation->size, (int64_t)allocation->capacity)) {
        return false;
    }
    Term has_left = guard_resolve(&machine->guards, machine->guard, allocation->is_out_of_scope);
    *is_out_of_scope = num_is(has_left, 1);
    return term_is_constant(has_left) &&
           num_is(guard_resolve(&machine->guards, machine->guard, allocation->is_alive), 1);
}

bool locate_pointer(Value value, uint32_t *number, int64_t *offset) {
    if (term_is_node(value.bits) || term_is_node(value.origin) || num_is(value.origin, 0) ||
        !num_is_small(value.bits)) {
        return false;
    }
    *number = term_count(value.origin);
    *offset = num_small_value(value.bits) - ((int64_t)*number << OFFSET_BITS);
    return *offset >= 0 && *offset <= UINT32_MAX;
}

static bool is_own_hint(const Execution *execution, Node node) {
    return node.op == OP_ADVICE && num_is(node.a, ADVICE_HINT) &&
           host_call_is_own_hint(execution, execution->host_calls.items[term_count(node.c)]);
}

// The check that hints are asserted follows their bits through the one trace, so they stay in it.
static bool depends_on_own_hint(Machine *machine, Term term) {
    Execution *execution = machine->execution;
    const Trace *trace = machine->trace;
    if (!execution->has_own_hints || execution->job.trusts_hints || machine->recorder) {
        return false;
    }
    while (machine->caches.is_hinted.count <= term_index(term)) {
        Node node = trace->nodes.items[machine->caches.is_hinted.count];
        Term operands[] = {node.a, node.b, node.c};
        bool is_hinted = is_own_hint(execution, node);
        for (size_t i = 0; i < COUNT_OF(operands); i++) {
            is_hinted = is_hinted || (term_is_node(operands[i]) &&
                                      machine->caches.is_hinted.items[term_index(operands[i])]);
        }
        if (!MACHINE_PUSH(machine, &machine->caches.is_hinted, is_hinted)) {
            return true;
        }
    }
    return machine->caches.is_hinted.items[term_index(term)];
}

bool may_be_port(Machine *machine, Term term) {
    return trace_is_residue(machine->trace, term) && !depends_on_own_hint(machine, term);
}

static bool bind(Player *player, uint32_t index, uint32_t number, int64_t shift) {
    const Loan *loan = &player->recording->loans.items[index];
    Allocation *allocation = allocation_to_lend(player->machine, number);
    bool is_out_of_scope = false;
    player->bindings.items[index] = (Binding){allocation, shift};
    if (!is_lendable(player->machine, allocation, &is_out_of_scope) ||
        is_out_of_scope != loan->was_out_of_scope ||
        (allocation->kind == ALLOCATION_CONSTANT && !loan->global)) {
        return false;
    }
    if (loan->is_measured) {
        return shift == 0 && allocation->capacity == loan->capacity &&
               allocation->kind == loan->kind;
    }
    return loan->touched.start == loan->touched.end ||
           ((int64_t)loan->touched.start + shift >= 0 &&
            (int64_t)loan->touched.end + shift <= (int64_t)allocation->capacity);
}

static bool matches_pointer(Player *player, Pattern pattern, Value value) {
    uint32_t number = 0;
    int64_t offset = 0;
    Binding known = player->bindings.items[pattern.index];
    if (!locate_pointer(value, &number, &offset)) {
        return false;
    }
    return known.allocation
               ? known.allocation->number == number && known.shift == offset - pattern.offset
               : bind(player, pattern.index, number, offset - pattern.offset);
}

static bool matches_port(Player *player, uint32_t index, Term term) {
    const Trace *trace = player->machine->trace;
    if (index < player->ports.count) {
        return num_equal(player->ports.items[index], term);
    }
    Port port = player->recording->ports.items[index];
    Range range = trace_range(trace, term);
    bool suits =
        port.is_counter
            ? term_is_constant(term) && num_compare(port.range.low, term) <= 0 &&
                  num_compare(term, port.range.high) <= 0 && trace_zeros(trace, term) >= port.zeros
            : num_equal(range.low, port.range.low) && num_equal(range.high, port.range.high) &&
                  trace_zeros(trace, term) == port.zeros &&
                  trace_is_private(trace, term) == port.is_private &&
                  may_be_port(player->machine, term);
    return suits && MACHINE_PUSH(player->machine, &player->ports, term);
}

static bool matches_read(Player *player, const Access *read) {
    Machine *machine = player->machine;
    Value value;
    if (read->loan == NO_LOAN) {
        value = player->occasion->given.items[read->offset];
    } else {
        Binding binding = player->bindings.items[read->loan];
        value = memory_read(&machine->memory, binding.allocation, machine->guard,
                            read->offset + (uint64_t)binding.shift, read->size);
    }
    machine_spend(machine, STEPS_PER_NODE);
    if (read->pattern.kind == PATTERN_POINTER) {
        return matches_pointer(player, read->pattern, value);
    }
    if (read->pattern.kind == PATTERN_PORT) {
        return num_is(value.origin, 0) && matches_port(player, read->pattern.index, value.bits);
    }
    return num_equal(value.bits, read->pattern.value.bits) &&
           num_equal(value.origin, read->pattern.value.origin);
}

static bool matches(Player *player) {
    const Recording *recording = player->recording;
    bool does =
        machine_got_memory(player->machine, VEC_RESIZE(&player->bindings, recording->loans.count));
    for (uint32_t i = 0; does && i < recording->loans.count; i++) {
        uint32_t global = recording->loans.items[i].global;
        does = !global || bind(player, i, global, 0);
    }
    for (size_t i = 0; does && i < recording->reads.count; i++) {
        does = matches_read(player, &recording->reads.items[i]);
    }
    return does && loans_are_apart(recording, &player->bindings) &&
           machine_is_running(player->machine);
}

static Term place_call(const Player *player) {
    const Recording *recording = player->recording;
    Machine *machine = player->machine;
    Execution *execution = machine->execution;
    const Unit *unit = &execution->units.items[recording->unit];
    Trace *trace = machine->trace;
    TermList arguments = {0};
    for (size_t i = 0; i < recording->arguments.count; i++) {
        MACHINE_PUSH(machine, &arguments, player->ports.items[recording->arguments.items[i]]);
    }
    uint32_t site = trace->site;
    trace->site = execution->job.keeps_sites ? player->occasion->site + 1 : site;
    Term call = trace_call(trace, recording->unit, &arguments);
    trace->site = site;
    VEC_FREE(&arguments);
    if (unit->trace.requirements.count) {
        trace_require(trace, call, NUM_ZERO, (uint32_t)execution->failures.count);
    }
    for (size_t i = 0; i < recording->failures.count; i++) {
        Failure failure = recording->failures.items[i];
        failure.site =
            execution_move_site(execution, failure.site, recording->site, player->occasion->site);
        MACHINE_PUSH(machine, &execution->failures, failure);
    }
    machine->budget.placed += unit->size;
    machine_spend(machine,
                  STEPS_PER_PLAY +
                      player->bindings.count * player->bindings.count / SCANNED_PER_STEP +
                      (recording->failures.count + recording->writes.count) * STEPS_PER_NODE);
    return call;
}

static Value value_of(const Player *player, Term call, Pattern pattern) {
    Trace *trace = player->machine->trace;
    switch (pattern.kind) {
    case PATTERN_POINTER: {
        Binding binding = player->bindings.items[pattern.index];
        return pointer_add(trace, allocation_address(binding.allocation->number),
                           num_small(pattern.offset + binding.shift));
    }
    case PATTERN_PORT:
        return (Value){trace_add(trace, player->ports.items[pattern.index], pattern.value.bits),
                       NUM_ZERO};
    case PATTERN_RESULT:
        return (Value){trace_result(trace, call, pattern.index,
                                    player->recording->results.items[pattern.index]),
                       NUM_ZERO};
    default:
        return pattern.value;
    }
}

// If this machine records too, what the code relied on is part of its own recording.
static void settle_loans(const Player *player) {
    Machine *machine = player->machine;
    for (size_t i = 0; i < player->bindings.count; i++) {
        const Loan *loan = &player->recording->loans.items[i];
        Allocation *allocation = player->bindings.items[i].allocation;
        allocation->is_measured = allocation->is_measured || loan->is_measured;
        allocation->is_compared = allocation->is_compared || player->recording->compares_loans;
        if (loan->is_out_of_scope != loan->was_out_of_scope) {
            allocation->is_out_of_scope =
                guard_assign(&machine->guards, machine->guard, allocation->birth,
                             num_small(loan->is_out_of_scope), allocation->is_out_of_scope);
        }
    }
}

static void play(const Player *player) {
    const Recording *recording = player->recording;
    Machine *machine = player->machine;
    Term call = place_call(player);
    player->occasion->returned.count = 0;
    for (size_t i = 0; i < recording->writes.count && diag_ok(machine->diag); i++) {
        const Access *write = &recording->writes.items[i];
        Value value = value_of(player, call, write->pattern);
        if (write->loan == NO_LOAN) {
            MACHINE_PUSH(machine, &player->occasion->returned, value);
        } else {
            Binding binding = player->bindings.items[write->loan];
            memory_write(&machine->memory, binding.allocation, machine->guard,
                         write->offset + (uint64_t)binding.shift, write->size, value);
        }
    }
    settle_loans(player);
    machine->has_capped = machine->has_capped || recording->has_capped;
    if (recording->last_comparison) {
        machine->last_comparison = recording->last_comparison;
    }
    machine_within_limits(machine);
}

bool recording_play(const Recording *recording, Occasion *occasion) {
    Player player = {.recording = recording, .occasion = occasion, .machine = occasion->machine};
    bool does_match = matches(&player);
    if (does_match) {
        play(&player);
    }
    VEC_FREE(&player.bindings);
    VEC_FREE(&player.ports);
    return does_match;
}
