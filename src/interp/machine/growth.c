// Keeps the records of growth.h. It spends none of the machine's work, so it moves no limit.
#include "interp/machine/machine.h"

void growth_free(Growth *growth) {
    INTERN_FREE(&growth->scopes);
    for (size_t i = 0; i < growth->stats.count; i++) {
        free(growth->stats.items[i]);
    }
    VEC_FREE(&growth->stats);
    growth->largest = (LargestAllocation){0};
    growth->sample.operations = 0;
    growth->sample.count = 0;
}

// Of a node's private operands the oldest is the nearest to an input.
static uint32_t private_source(const Machine *machine, Term term) {
    enum { MOST_STEPS = 1 << 12 };
    const Trace *trace = machine->trace;
    if (!trace_is_private(trace, term)) {
        return SOURCE_NONE;
    }
    if (machine->caller) {
        return SOURCE_PORT;
    }
    for (int step = 0; term_is_node(term) && step < MOST_STEPS; step++) {
        Node node = trace_node(trace, term);
        if (node.op == OP_INPUT) {
            return 1 + machine->execution->inputs.items[term_count(node.a)].parameter;
        }
        Term operands[] = {node.a, node.b, node.c};
        term = NUM_ZERO;
        for (size_t i = 0; i < COUNT_OF(operands); i++) {
            if (trace_is_private(trace, operands[i]) &&
                (term_is_constant(term) || term_index(operands[i]) < term_index(term))) {
                term = operands[i];
            }
        }
    }
    return SOURCE_UNNAMED;
}

static bool is_open(uint32_t source) {
    return source == SOURCE_NONE || source == SOURCE_PORT;
}

static RepeatStats *stats_of(Machine *machine, const Flow *flow) {
    Growth *growth = &machine->execution->growth;
    size_t index = (size_t)(flow->function - machine->module->functions);
    if (index >= growth->stats.count &&
        !machine_got_memory(machine, VEC_RESIZE(&growth->stats, index + 1))) {
        return NULL;
    }
    RepeatStats **stats = &growth->stats.items[index];
    *stats = *stats ? *stats : calloc((size_t)flow->loop_count + 1, sizeof **stats);
    return machine_got_memory(machine, *stats != NULL) ? *stats : NULL;
}

// There can be exponentially many chains of calls. Past a point, new ones leave out the caller.
static uint32_t first_spot(Machine *machine, const IrFunction *function) {
    enum { MOST_SCOPES = 1 << 17, MOST_SPOTS = 1 << 30 };
    Growth *growth = &machine->execution->growth;
    CallScope scope = {function, machine->trace->site, 1};
    const CallScope *known = INTERN_FIND(&growth->scopes, &scope, function, caller);
    if (known) {
        return known->first_spot;
    }
    if (growth->scopes.count) {
        CallScope last = VEC_LAST(&growth->scopes);
        scope.first_spot = last.first_spot + last.function->instruction_count;
    }
    if (growth->scopes.count >= MOST_SCOPES || scope.first_spot >= MOST_SPOTS) {
        scope.caller = 0;
    }
    known = INTERN(&growth->scopes, &scope, function, caller);
    return machine_got_memory(machine, known != NULL) ? known->first_spot : 0;
}

// One of the private conditions that lead from the outer call's start to the inner one.
static uint32_t source_between(const Machine *machine, Guard outer, Guard inner) {
    enum { MOST_STEPS = 16 };
    const GuardNode *nodes = machine->guards.nodes.items;
    for (int step = 0; step < MOST_STEPS && nodes[inner].depth > nodes[outer].depth; step++) {
        Term condition = nodes[inner].joined[0] ? nodes[inner].term : nodes[inner].condition;
        if (trace_is_private(machine->trace, condition)) {
            return private_source(machine, condition);
        }
        inner = nodes[inner].parent;
    }
    return SOURCE_NONE;
}

void growth_enter(Machine *machine, Frame *frame) {
    if (machine_is_replay(machine)) {
        return;
    }
    if (!frame->outer) {
        frame->stats = stats_of(machine, frame->flow);
        if (!machine->execution->job.keeps_sites) {
            frame->first_spot = first_spot(machine, frame->flow->function);
        }
        return;
    }
    const Frame *outer = &machine->stack.frames.items[frame->outer - 1];
    frame->stats = outer->stats;
    frame->first_spot = outer->first_spot;
    frame->depth = outer->depth + 1;
    RepeatStats *stats = &frame->stats[frame->flow->loop_count];
    stats->most = frame->depth + 1 > stats->most ? frame->depth + 1 : stats->most;
    if (is_open(stats->source)) {
        uint32_t source = source_between(machine, outer->entry, frame->entry);
        stats->source = source ? source : stats->source;
    }
}

// A branch to a doomed block only fails the program.
static bool may_leave(const Flow *flow, const FlowLoop *loop, const IrInstruction *branch) {
    for (uint32_t i = 0; i < branch->block_count; i++) {
        uint32_t position = flow->positions[branch->blocks[i]];
        if (position >= flow->doomed_count && !loop_contains(loop, position)) {
            return true;
        }
    }
    return false;
}

void growth_branch(Machine *machine, const IrInstruction *branch) {
    const Frame *frame = machine_frame(machine);
    const Flow *flow = frame->flow;
    if (!frame->stats || machine->stack.loops.count == frame->first_loop) {
        return;
    }
    Term condition = NUM_ZERO;
    if (branch->block_count > 1 && !branch->operands[0].is_constant) {
        size_t slot = frame->first_register + flow->registers[branch->operands[0].index].slot;
        condition = machine->stack.registers.items[slot].bits;
    }
    for (size_t i = machine->stack.loops.count; i-- > frame->first_loop;) {
        const ActiveLoop *active = &machine->stack.loops.items[i];
        RepeatStats *stats = &frame->stats[active->loop - flow->loops];
        uint64_t rounds = active->rounds + active->loop->tests_at_end;
        stats->most = rounds > stats->most ? rounds : stats->most;
        if (!trace_is_private(machine->trace, condition) ||
            !may_leave(flow, active->loop, branch)) {
            break;
        }
        stats->source = is_open(stats->source) ? private_source(machine, condition) : stats->source;
    }
}

void growth_allocate(Machine *machine, const Allocation *allocation) {
    LargestAllocation *largest = &machine->execution->growth.largest;
    bool is_largest = allocation->capacity > largest->bytes ||
                      (allocation->capacity == largest->bytes && largest->source == SOURCE_PORT);
    if (is_largest && !machine_is_replay(machine)) {
        *largest = (LargestAllocation){.bytes = allocation->capacity,
                                       .site = machine->trace->site,
                                       .has_unknown_size = term_is_node(allocation->size),
                                       .source = private_source(machine, allocation->size)};
    }
}

void growth_weigh_globals(Machine *machine) {
    LargestAllocation *largest = &machine->execution->growth.largest;
    for (uint32_t i = 0; i < machine->module->global_count; i++) {
        const Allocation *allocation = memory_find(&machine->memory, global_number(i));
        if (allocation && (!allocation->needs_initializer || allocation->pages.count) &&
            allocation->capacity > largest->bytes) {
            *largest = (LargestAllocation){.bytes = allocation->capacity,
                                           .global = &machine->module->globals[i]};
        }
    }
}

static uint64_t operations_of(const Node *node, const UnitList *units) {
    return node->op == OP_CALL && term_count(node->a) < units->count
               ? 1 + units->items[term_count(node->a)].size
               : 1;
}

// Each sample lies somewhere in its own stretch: even steps could keep time with a loop.
void execution_sample_trace(Execution *execution) {
    const Node *nodes = execution->trace.nodes.items;
    const UnitList *units = &execution->units;
    TraceSample *sample = &execution->growth.sample;
    uint64_t total = units->count ? 0 : execution->trace.nodes.count;
    for (size_t i = 0; units->count && i < execution->trace.nodes.count; i++) {
        total += operations_of(&nodes[i], units);
    }
    sample->operations = total;
    sample->count = total < GROWTH_SAMPLES ? (uint32_t)total : GROWTH_SAMPLES;
    size_t node = 0;
    uint64_t passed = 0;
    for (uint32_t i = 0; i < sample->count; i++) {
        uint64_t start = total * i / sample->count;
        uint64_t length = total * (i + 1) / sample->count - start;
        uint64_t chosen = start + hash_mix(total, i) % length;
        while (units->count && passed + operations_of(&nodes[node], units) <= chosen) {
            passed += operations_of(&nodes[node++], units);
        }
        sample->sites[i] = nodes[units->count ? node : chosen].site;
    }
}
