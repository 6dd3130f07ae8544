#include "trace/passes/pass.h"

Term pass_keep(Pass *pass, Term old, Node node) {
    Node before = trace_node(pass->trace, old);
    bool unchanged =
        num_equal(before.a, node.a) && num_equal(before.b, node.b) && num_equal(before.c, node.c);
    return unchanged ? old : node_construct(pass->trace, node);
}

bool pass_begin(Pass *pass) {
    Trace *trace = pass->trace;
    pass->count = trace->nodes.count;
    pass->uses = trace_count_uses(trace);
    pass->images = calloc(pass->count + 1, sizeof *pass->images);
    if (!pass->uses || !pass->images) {
        free(pass->uses);
        free(pass->images);
        return diag_out_of_memory(trace->diag);
    }
    return true;
}

void pass_run(Pass *pass) {
    Trace *trace = pass->trace;
    pass->requirements = trace->requirements;
    trace->requirements = (RequirementList){0};
    trace->has_deep_requirements = false;
    hash_free(&pass->requirements.index);
    for (size_t i = 0; i < pass->count && diag_ok(trace->diag); i++) {
        if (pass->uses[i]) {
            Node node = trace->nodes.items[i];
            trace->site = node.site;
            trace->region = node.region;
            node.a = pass_image(pass, node.a);
            node.b = pass_image(pass, node.b);
            node.c = pass_image(pass, node.c);
            Term image = pass->rewrite(pass, term_at(i), node);
            pass->images[i] =
                pass->changes_values ? image : node_keep_bounds(trace, image, node.range);
        }
    }
    for (size_t i = 0; i < pass->requirements.count && diag_ok(trace->diag); i++) {
        Requirement requirement = pass->requirements.items[i];
        trace->site = trace_site(trace, requirement.term);
        trace->region = trace_region(trace, requirement.term);
        requirement.term = pass_image(pass, requirement.term);
        if (pass->require) {
            pass->require(pass, requirement, pass->requirements.items[i].term);
        } else {
            trace_require(trace, requirement.term, requirement.value, requirement.failure);
        }
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        trace->outputs.items[i] = pass_image(pass, trace->outputs.items[i]);
    }
}

bool pass_end(Pass *pass) {
    free(pass->uses);
    free(pass->images);
    VEC_FREE(&pass->requirements);
    // Later passes allocate for every node, dead or not.
    enum { WORTHWHILE_SHARE = 8 };
    Trace *trace = pass->trace;
    bool has_grown = trace->nodes.count - pass->count > pass->count / WORTHWHILE_SHARE;
    uint32_t *uses = has_grown && diag_ok(trace->diag) ? trace_count_uses(trace) : NULL;
    if (uses) {
        trace_keep_nodes(trace, uses);
    }
    free(uses);
    return diag_ok(pass->trace->diag);
}
