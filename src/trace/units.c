#include "trace/units.h"

#include "trace/float.h"
#include "trace/node.h"

void unit_init(Unit *unit, const Trace *caller) {
    *unit = (Unit){0};
    trace_init_like(&unit->trace, caller);
}

void unit_free(Unit *unit) {
    trace_free(&unit->trace);
    VEC_FREE(&unit->ports);
    VEC_FREE(&unit->results);
}

void units_free(UnitList *units) {
    for (size_t i = 0; i < units->count; i++) {
        unit_free(&units->items[i]);
    }
    VEC_FREE(units);
}

// The list of inputs calls every port private, since a public input counts as used.
Term unit_add_port(Unit *unit, Node like) {
    Trace *trace = &unit->trace;
    Term port = node_add(trace, (Node){.op = OP_INPUT,
                                       .is_private = like.is_private,
                                       .zeros = like.zeros,
                                       .a = num_small((int64_t)trace->inputs.count),
                                       .range = like.range});
    if (!VEC_PUSH(&trace->inputs, (TraceInput){port, true})) {
        diag_out_of_memory(trace->diag);
    }
    return port;
}

static bool drop_dead_ports(Trace *trace, const uint32_t *uses, PortList *kept) {
    kept->count = 0;
    for (uint32_t i = 0; i < trace->inputs.count; i++) {
        TraceInput input = trace->inputs.items[i];
        if (term_is_node(input.term) && uses[term_index(input.term)]) {
            trace->nodes.items[term_index(input.term)].a = num_small((int64_t)kept->count);
            trace->inputs.items[kept->count] = input;
            if (!VEC_PUSH(kept, i)) {
                return diag_out_of_memory(trace->diag);
            }
        }
    }
    trace->inputs.count = kept->count;
    return true;
}

bool unit_finish(Unit *unit, const UnitList *units, PortList *kept) {
    Trace *trace = &unit->trace;
    uint32_t *uses = diag_ok(trace->diag) ? trace_count_uses(trace) : NULL;
    if (uses && drop_dead_ports(trace, uses, kept)) {
        trace_keep_nodes(trace, uses);
    }
    free(uses);
    unit->size = trace->nodes.count;
    trace->ops = 0;
    for (size_t i = 0; i < trace->nodes.count; i++) {
        Node *node = &trace->nodes.items[i];
        node->is_private = true; // the same unit serves public arguments
        trace->ops |= op_bit(node->op);
        unit->size += node->op == OP_CALL ? units->items[term_count(node->a)].size : 0;
    }
    return diag_ok(trace->diag);
}

static bool are_equal_nodes(const Trace *first, const Trace *second, size_t index) {
    const Node *x = &first->nodes.items[index];
    const Node *y = &second->nodes.items[index];
    return x->op == y->op && num_equal(x->a, y->a) && num_equal(x->b, y->b) &&
           num_equal(x->c, y->c) && num_equal(x->range.low, y->range.low) &&
           num_equal(x->range.high, y->range.high) && x->zeros == y->zeros &&
           x->region == y->region &&
           region_at(&first->regions, x->region).degree ==
               region_at(&second->regions, y->region).degree;
}

bool units_are_equal(const Unit *first, const Unit *second) {
    const Trace *x = &first->trace;
    const Trace *y = &second->trace;
    bool are_equal = x->nodes.count == y->nodes.count && x->outputs.count == y->outputs.count &&
                     x->requirements.count == y->requirements.count;
    for (size_t i = 0; are_equal && i < x->nodes.count; i++) {
        are_equal = are_equal_nodes(x, y, i);
    }
    for (size_t i = 0; are_equal && i < x->outputs.count; i++) {
        are_equal = num_equal(x->outputs.items[i], y->outputs.items[i]);
    }
    for (size_t i = 0; are_equal && i < x->requirements.count; i++) {
        Requirement p = x->requirements.items[i];
        Requirement q = y->requirements.items[i];
        are_equal =
            num_equal(p.term, q.term) && num_equal(p.value, q.value) && p.failure == q.failure;
    }
    return are_equal;
}

// A residue of another modulus has to be reduced to cross, which costs as much as several products.
bool unit_is_dense(const Unit *unit, uint32_t nodes_per_word) {
    enum { FOREIGN_FACTOR = 8 };
    const Trace *trace = &unit->trace;
    uint64_t words = trace->inputs.count + trace->outputs.count;
    words *= trace->ops & op_bit(OP_MOD) ? FOREIGN_FACTOR : 1;
    uint64_t nodes = trace->nodes.count;
    for (size_t i = 0; trace->ops & op_bit(OP_FLOAT) && i < trace->nodes.count; i++) {
        nodes += trace->nodes.items[i].op == OP_FLOAT ? float_cost(trace->nodes.items[i]) : 0;
    }
    return nodes >= words * nodes_per_word;
}

static void mark(bool *is_marked, Term term) {
    if (term_is_node(term)) {
        is_marked[term_index(term)] = true;
    }
}

// Takes the call's own off the list of marked results.
static bool mark_arguments(const Trace *trace, const UnitList *units, Term call, TermList *results,
                           bool *is_marked, uint64_t *work) {
    Node node = trace_node(trace, call);
    const Trace *inner = &units->items[term_count(node.a)].trace;
    bool *is_marked_inside = calloc(inner->nodes.count + 1, sizeof *is_marked_inside);
    if (!is_marked_inside) {
        return diag_out_of_memory(trace->diag);
    }
    for (size_t i = results->count; i-- > 0;) {
        Node result = trace_node(trace, results->items[i]);
        if (num_equal(result.a, call)) {
            mark(is_marked_inside, inner->outputs.items[term_count(result.b)]);
            results->items[i] = results->items[--results->count];
        }
    }
    *work += inner->nodes.count;
    TermList arguments = {0};
    bool done = trace_mark_sources(inner, units, is_marked_inside, work) &&
                trace_list_items(trace, node.b, &arguments);
    for (size_t i = 0; done && i < arguments.count; i++) {
        if (is_marked_inside[term_index(inner->inputs.items[i].term)]) {
            mark(is_marked, arguments.items[i]);
        }
    }
    VEC_FREE(&arguments);
    free(is_marked_inside);
    return done;
}

bool trace_mark_sources(const Trace *trace, const UnitList *units, bool *is_marked,
                        uint64_t *work) {
    TermList results = {0};
    bool done = true;
    for (size_t i = trace->nodes.count; done && i-- > 0;) {
        if (!is_marked[i]) {
            continue;
        }
        Node node = trace->nodes.items[i];
        if (node.op == OP_CALL) {
            done = mark_arguments(trace, units, term_at(i), &results, is_marked, work);
            continue;
        }
        mark(is_marked, node.a);
        mark(is_marked, node.b);
        mark(is_marked, node.c);
        done = node.op != OP_RESULT || VEC_PUSH(&results, term_at(i)) ||
               diag_out_of_memory(trace->diag);
    }
    VEC_FREE(&results);
    return done;
}

Term trace_call(Trace *trace, uint32_t unit, const TermList *arguments) {
    Term list = trace_list(trace, arguments->items, arguments->count);
    return node_add(trace,
                    (Node){.op = OP_CALL, .a = num_small(unit), .b = list, .range.high = NUM_ONE});
}

Term trace_result(Trace *trace, Term call, uint32_t output, Node like) {
    return node_add(trace, (Node){.op = OP_RESULT,
                                  .is_private = like.is_private,
                                  .zeros = like.zeros,
                                  .a = call,
                                  .b = num_small(output),
                                  .range = like.range});
}
