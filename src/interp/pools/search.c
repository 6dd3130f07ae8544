// Finds the segments, and what passes between them.
#include "interp/pools/state.h"
#include "interp/run/host_call.h"
#include "interp/values/leaves.h"

Mark *pools_mark(Pools *pools, const IrInstruction *instruction) {
    Mark *mark =
        INTERN(&pools->marks, &(Mark){.instruction = instruction}, instruction, instruction);
    machine_got_memory(pools->top, mark);
    return mark;
}

Mark pools_read_mark(const Pools *pools, const IrInstruction *instruction) {
    Mark blank = {.instruction = instruction};
    const Mark *mark = INTERN_FIND(&pools->marks, &blank, instruction, instruction);
    return mark ? *mark : blank;
}

static void list_types(Passage *passage, Point point) {
    static const IrType POINTER = {.kind = IR_TYPE_POINTER, .bits = IR_POINTER_BITS, .leaves = 1};
    const IrType **types = passage->types + PASSAGE_HEAD;
    if (!point.flow) {
        *types = &POINTER;
    }
    for (size_t i = 0; point.flow && i < point.register_count; i++) {
        const IrType *type = point.flow->function->register_types[point.registers[i].index];
        for (uint64_t k = 0; !point.registers[i].is_invariant && k < type->leaves; k++) {
            *types++ = type_leaf(type, k);
        }
    }
}

bool segment_runs_once(const Pools *pools, const Segment *segment) {
    Point point = segment->point;
    return !point.flow || (!point_is_in_loop(point) &&
                           !pools->repeats[point.flow->function - pools->top->module->functions]);
}

static void note_caller(Pools *pools, const Segment *caller) {
    bool *repeats = &pools->repeats[caller->point.callee - pools->top->module->functions];
    bool is_only_call = segment_runs_once(pools, caller);
    for (size_t i = 0; is_only_call && i < caller->number; i++) {
        is_only_call = segment_at(pools, i)->point.callee != caller->point.callee;
    }
    pools->needs_new_search |= !is_only_call && !*repeats;
    *repeats |= !is_only_call;
}

Segment *pools_segment(Pools *pools, Point point) {
    SegmentKey key = {point.instruction, point.callee, NULL};
    const SegmentKey *known = INTERN_FIND(&pools->segments, &key, instruction, callee);
    if (known) {
        return known->segment;
    }
    key.segment = calloc(1, sizeof *key.segment);
    if (!machine_got_memory(pools->top,
                            key.segment && INTERN(&pools->segments, &key, instruction, callee))) {
        free(key.segment);
        return NULL;
    }
    Segment *segment = key.segment;
    *segment = (Segment){
        .point = point, .number = (uint32_t)pools->segments.count - 1, .most_runs = UNBOUNDED};
    passage_init(pools, &segment->state, PASSAGE_HEAD, point.leaf_count);
    if (!diag_ok(pools->top->diag)) {
        return NULL;
    }
    segment->state.shapes[1].kind = SHAPE_NONE; // many frames have the same tick each time
    list_types(&segment->state, point);
    if (point.callee) {
        note_caller(pools, segment);
    }
    pools->has_widened = true;
    return segment;
}

void segments_free(Pools *pools) {
    for (size_t i = 0; i < pools->segments.count; i++) {
        body_free(&segment_at(pools, i)->body);
        free(segment_at(pools, i));
    }
    INTERN_FREE(&pools->segments);
    INTERN_FREE(&pools->top_edges);
}

static uint32_t chain_callers(Pools *pools, const IrFunction *function, int depth) {
    enum { MOST_CALLERS = 8 };
    Execution *execution = pools->top->execution;
    const Point *only = NULL;
    size_t count = 0;
    for (size_t i = 0; i < pools->segments.count; i++) {
        const Point *point = &segment_at(pools, i)->point;
        count += point->callee == function;
        only = point->callee == function ? point : only;
    }
    if (count != 1 || !only->flow || depth == MOST_CALLERS) {
        return IR_NONE;
    }
    Site site = {only->instruction - 1, only->flow->function,
                 chain_callers(pools, only->flow->function, depth + 1)};
    return MACHINE_PUSH(pools->top, &execution->sites, site) ? (uint32_t)execution->sites.count - 1
                                                             : IR_NONE;
}

uint32_t site_of_callers(Pools *pools, const IrFunction *function) {
    return chain_callers(pools, function, 0);
}

static void start_search(Pools *pools, Value sret) {
    Machine *top = pools->top;
    segments_free(pools);
    objects_forget(pools);
    memset(pools->returns, 0, top->module->function_count * sizeof *pools->returns);
    memset((void *)pools->invariants, 0, top->module->function_count * sizeof *pools->invariants);
    pools->result = (Passage){0};
    pools->kind_count = 0;
    pools->needs_new_search = false;
    Sender sender = {.machine = top, .clock = NUM_ZERO, .edges = &pools->top_edges};
    for (size_t i = 0; i < pools->departures.count && diag_ok(top->diag); i++) {
        send_departure(&sender, &pools->departures.items[i], sret);
    }
}

// Failures, sites and hints are those of the last round only.
static void run_round(Pools *pools, size_t failures, size_t sites, size_t host_calls) {
    Execution *execution = pools->top->execution;
    execution->failures.count = failures;
    execution->sites.count = sites;
    while (execution->host_calls.count > host_calls) {
        host_call_free(execution->host_calls.items[--execution->host_calls.count]);
    }
    pools->has_widened = false;
    for (size_t i = 0; i < pools->segments.count && diag_ok(pools->top->diag); i++) {
        segment_run(pools, segment_at(pools, i));
    }
}

void search_segments(Pools *pools, Value sret) {
    enum { MOST_IMPROVEMENTS = 12 };
    Machine *top = pools->top;
    size_t failures = top->execution->failures.count;
    size_t sites = top->execution->sites.count;
    size_t host_calls = top->execution->host_calls.count;
    pools->needs_new_search = true;
    for (int improvements = 0; diag_ok(top->diag);) {
        if (pools->needs_new_search) {
            start_search(pools, sret);
        }
        run_round(pools, failures, sites, host_calls);
        if (pools->has_widened || pools->needs_new_search || !diag_ok(top->diag)) {
            continue;
        }
        cuts_survey(pools);
        if (improvements++ == MOST_IMPROVEMENTS || !cuts_improve(pools)) {
            break;
        }
        pools->needs_new_search = true;
    }
}
