#include "plan/compile/printing.h"

#include "circuit/gadgets/gadgets.h"
#include "interp/run/host_call.h"
#include "trace/advice.h"
#include "trace/node.h"
#include "trace/passes/lower.h"

// Without its requirements: the circuit's steps find the failures. Lookups keep words whole, and
// cost nothing where no constraint is kept. Nodes cannot be found again until drop_dead_nodes.
static bool copy_trace(Trace *copy, const Trace *trace) {
    trace_init_like(copy, trace);
    copy->has_lookups = true;
    copy->array_count = trace->array_count;
    copy->ops = trace->ops;
    if (!VEC_RESIZE(&copy->nodes, trace->nodes.count) ||
        !VEC_RESIZE(&copy->links, trace->nodes.count) ||
        !VEC_RESIZE(&copy->inputs, trace->inputs.count)) {
        return diag_out_of_memory(trace->diag);
    }
    for (size_t i = 0; i < trace->nodes.count; i++) {
        copy->nodes.items[i] = trace->nodes.items[i];
        copy->nodes.items[i].region = 0;
    }
    for (size_t i = 0; i < trace->inputs.count; i++) {
        copy->inputs.items[i] = trace->inputs.items[i];
    }
    return true;
}

static bool drop_dead_nodes(Trace *trace) {
    uint32_t *uses = diag_ok(trace->diag) ? trace_count_uses(trace) : NULL;
    if (uses) {
        trace_keep_nodes(trace, uses);
    }
    free(uses);
    return diag_ok(trace->diag);
}

static bool add_output(Trace *trace, Term term) {
    return VEC_PUSH(&trace->outputs, term) || diag_out_of_memory(trace->diag);
}

static bool copy_units(UnitList *copies, const Execution *execution) {
    bool done =
        VEC_RESIZE(copies, execution->units.count) || diag_out_of_memory(execution->trace.diag);
    for (size_t i = 0; done && i < copies->count; i++) {
        const Unit *unit = &execution->units.items[i];
        Unit *copy = &copies->items[i];
        copy->size = unit->size;
        done = copy_trace(&copy->trace, &unit->trace);
        for (size_t k = 0; done && k < unit->trace.outputs.count; k++) {
            done = add_output(&copy->trace, unit->trace.outputs.items[k]);
        }
        done = done && drop_dead_nodes(&copy->trace);
    }
    return done;
}

// Every hint stays, since one that fails ends the printing.
static bool keep_host_calls(Trace *trace, const Execution *execution) {
    for (uint32_t i = 0; i < execution->host_calls.count; i++) {
        const HostCall *call = execution->host_calls.items[i];
        if (call->print) {
            trace_advice(trace, ADVICE_HINT,
                         trace_list(trace, call->terms.items, call->terms.count), i);
        }
    }
    bool done = true;
    for (size_t i = 0, count = trace->nodes.count; done && i < count; i++) {
        Node node = trace->nodes.items[i];
        if (node.op == OP_ADVICE && num_is(node.a, ADVICE_HINT)) {
            done = add_output(trace, trace_pick(trace, term_at(i), 0, 0, 1));
        }
    }
    return done && drop_dead_nodes(trace);
}

// Lowering adds requirements, which only a dishonest prover can break.
static bool lower(Trace *trace, UnitList *units) {
    bool done =
        trace_settle_units(trace, units, KEEP_ALL, (SiteMover){0}) && trace_lower(trace, NULL);
    INTERN_FREE(&trace->requirements);
    for (size_t i = 0; i < units->count; i++) {
        INTERN_FREE(&units->items[i].trace.requirements);
    }
    return done;
}

static bool make_steps(Printing *printing, const Trace *trace, const UnitList *units) {
    Builder builder;
    builder_init(&builder, trace->numbers, trace->modulus, &printing->steps);
    bool done = gadgets_build(&builder, trace, units, &printing->units);
    builder_free(&builder);
    for (size_t i = 0; done && i < printing->units.count; i++) {
        done = steps_schedule(&printing->units.items[i].steps, trace->diag);
    }
    return done && steps_schedule(&printing->steps, trace->diag);
}

static bool prints(const Execution *execution) {
    for (size_t i = 0; i < execution->host_calls.count; i++) {
        if (execution->host_calls.items[i]->print) {
            return true;
        }
    }
    return false;
}

bool printing_build(Printing *printing, const Execution *execution) {
    if (!prints(execution)) {
        return true;
    }
    Trace trace;
    UnitList units = {0};
    bool done = copy_trace(&trace, &execution->trace) && keep_host_calls(&trace, execution) &&
                copy_units(&units, execution) && lower(&trace, &units) &&
                make_steps(printing, &trace, &units);
    trace_free(&trace);
    units_free(&units);
    if (!done) {
        printing_free(printing);
    }
    return done;
}

void printing_free(Printing *printing) {
    unit_circuits_free(&printing->units);
    steps_free(&printing->steps);
    *printing = (Printing){0};
}
