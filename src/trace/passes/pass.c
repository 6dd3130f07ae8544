#include "trace/passes/pass.h"

#include "trace/lower.h"

static void use(uint32_t *uses, Term term) {
    if (term_is_node(term)) {
        uses[term_index(term)]++;
    }
}

uint32_t *trace_count_uses(const Trace *trace) {
    uint32_t *uses = calloc(trace->nodes.count + 1, sizeof *uses);
    if (!uses) {
        diag_out_of_memory(trace->diag);
        return NULL;
    }
    for (size_t i = 0; i < trace->inputs.count; i++) {
        if (!trace->inputs.items[i].is_private) {
            use(uses, trace->inputs.items[i].term);
        }
    }
    for (size_t i = 0; i < trace->outputs.count; i++) {
        use(uses, trace->outputs.items[i]);
    }
    for (size_t i = 0; i < trace->requirements.count; i++) {
        use(uses, trace->requirements.items[i].term);
    }
    for (size_t i = trace->nodes.count; i-- > 0;) {
        if (uses[i]) {
            use(uses, trace->nodes.items[i].a);
            use(uses, trace->nodes.items[i].b);
            use(uses, trace->nodes.items[i].c);
        }
    }
    return uses;
}

Term node_construct(Trace *trace, Node node) {
    static Term (*const BINARY[OP_PICK + 1])(Trace *, Term, Term) = {
        [OP_ADD] = trace_add,
        [OP_SUB] = trace_sub,
        [OP_MUL] = trace_mul,
        [OP_QUOTIENT] = trace_quotient,
        [OP_REMAINDER] = trace_remainder,
        [OP_AND] = trace_and,
        [OP_OR] = trace_or,
        [OP_XOR] = trace_xor,
        [OP_FIELD_ADD] = trace_field_add,
        [OP_FIELD_SUB] = trace_field_sub,
        [OP_FIELD_MUL] = trace_field_mul,
    };
    switch (node.op) {
    case OP_BITS:
        return trace_bits(trace, node.a, term_count(node.b), term_count(node.c));
    case OP_NOT:
        return trace_not(trace, node.a);
    case OP_IS_ZERO:
        return trace_is_zero(trace, node.a);
    case OP_SELECT:
        return trace_select(trace, node.a, node.b, node.c);
    case OP_FIELD_INVERSE:
        return trace_field_inverse(trace, node.a);
    default:
        return BINARY[node.op] ? BINARY[node.op](trace, node.a, node.b) : node_add(trace, node);
    }
}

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

// A guess and its requirements can imply bounds that its own range does not show. Only the later
// nodes get them: were the requirements themselves to assume them, they would fold away.
static Term keep_bounds(Trace *trace, Term image, Range bounds) {
    Range range = trace_range(trace, image);
    Range both = {num_max(range.low, bounds.low), num_min(range.high, bounds.high)};
    if (term_is_constant(image) ||
        (num_equal(both.low, range.low) && num_equal(both.high, range.high))) {
        return image;
    }
    if (num_compare(both.low, both.high) > 0) {
        return bounds.low; // no run gets here
    }
    return node_add(trace, (Node){.op = OP_BOUNDED,
                                  .zeros = trace_zeros(trace, image),
                                  .a = image,
                                  .b = both.low,
                                  .c = both.high,
                                  .range = both});
}

void pass_run(Pass *pass) {
    Trace *trace = pass->trace;
    pass->requirements = trace->requirements;
    trace->requirements = (RequirementList){0};
    hash_free(&trace->requirement_index);
    for (size_t i = 0; i < pass->count && diag_ok(trace->diag); i++) {
        if (pass->uses[i]) {
            Node node = trace->nodes.items[i];
            trace->site = node.site;
            trace->region = node.region;
            node.a = pass_image(pass, node.a);
            node.b = pass_image(pass, node.b);
            node.c = pass_image(pass, node.c);
            Term image = pass->rewrite(pass, term_at(i), node);
            pass->images[i] = pass->changes_values ? image : keep_bounds(trace, image, node.range);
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

// Such a trace has nothing for the passes on words and bits.
static bool is_field_arithmetic(const Trace *trace) {
    for (size_t i = 0; i < trace->nodes.count; i++) {
        Op op = trace->nodes.items[i].op;
        if (op != OP_INPUT && op != OP_FIELD_ADD && op != OP_FIELD_SUB && op != OP_FIELD_MUL) {
            return false;
        }
    }
    return trace->requirements.count == 0;
}

bool trace_lower(Trace *trace) {
    if (is_field_arithmetic(trace)) {
        return diag_ok(trace->diag);
    }
    return expand_arrays(trace) && expand_foreign(trace) && expand_divisions(trace) &&
           defer_wrapping(trace) && fit_to_field(trace) &&
           (!trace->lacks_lookups || (expand_bitwise(trace) && fuse_logic(trace)));
}
