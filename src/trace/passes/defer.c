// Lets sums and products grow: a wrap to n bits is dropped where nothing depends on more than the
// low n bits of it, since ring operations and selection keep congruence modulo 2^n.
#include "trace/passes/pass.h"

#define ALL_BITS UINT32_MAX

typedef struct {
    uint32_t bits;      // only this many low bits matter
    uint8_t slices;     // BITS nodes that read it, up to 2
    bool is_multiplied; // by another node, before the next wrap
} Demand;

static void demand(Demand *demands, Term term, uint32_t bits, bool is_multiplied) {
    if (term_is_node(term)) {
        Demand *known = &demands[term_index(term)];
        known->bits = larger(known->bits, bits);
        known->is_multiplied = known->is_multiplied || is_multiplied;
    }
}

static void demand_operands(Demand *demands, Node node, Demand own) {
    bool keeps_congruence = node.op == OP_ADD || node.op == OP_SUB || node.op == OP_MUL;
    if (node.op == OP_BITS) {
        demand(demands, node.a, term_count(node.b) + term_count(node.c), false);
        Demand *sliced = &demands[term_index(node.a)];
        sliced->slices = sliced->slices ? 2 : 1;
        return;
    }
    uint32_t bits = keeps_congruence || node.op == OP_SELECT ? own.bits : ALL_BITS;
    bool is_multiplied = own.is_multiplied || node.op == OP_MUL;
    demand(demands, node.a, keeps_congruence ? bits : ALL_BITS, is_multiplied);
    demand(demands, node.b, bits, is_multiplied);
    demand(demands, node.c, bits, is_multiplied);
}

static void find_demands(const Pass *pass, Demand *demands) {
    const Trace *trace = pass->trace;
    for (size_t i = 0; i < trace->outputs.count; i++) {
        demand(demands, trace->outputs.items[i], ALL_BITS, false);
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        demand(demands, trace->requirements.items[i].term, ALL_BITS, false);
    }
    for (size_t i = pass->count; i-- > 0;) {
        if (pass->uses[i]) {
            demand_operands(demands, trace->nodes.items[i], demands[i]);
        }
    }
}

static Term rewrite_wrap(Pass *pass, Term old, Node node) {
    enum { HEADROOM = 8 }; // for the sums that follow
    const Trace *trace = pass->trace;
    const Demand *demands = pass->context;
    Demand own = demands[term_index(old)];
    if (node.op != OP_BITS || !num_is(node.b, 0) || own.bits > term_count(node.c)) {
        return pass_keep(pass, old, node);
    }
    uint32_t bits = term_count(node.c);
    uint32_t width = trace_width(trace, node.a);
    uint32_t excess = width > bits ? width - bits : 0;
    bool fits = (own.is_multiplied ? 2 * width : width) + HEADROOM <= trace_capacity(trace);
    // Each user will have to split off the excess, instead of one split here.
    bool pays = (uint64_t)excess * pass->uses[term_index(old)] <= bits + excess;
    bool split_anyway = demands[term_index(trace_node(trace, old).a)].slices > 1;
    return excess == 0 || (fits && pays && !split_anyway) ? node.a : pass_keep(pass, old, node);
}

bool defer_wrapping(Trace *trace) {
    Pass pass = {.trace = trace, .changes_values = true, .rewrite = rewrite_wrap};
    if (!pass_begin(&pass)) {
        return false;
    }
    Demand *demands = calloc(pass.count + 1, sizeof *demands);
    if (demands) {
        find_demands(&pass, demands);
        pass.context = demands;
        pass_run(&pass);
    } else {
        diag_out_of_memory(trace->diag);
    }
    free(demands);
    return pass_end(&pass);
}
