// Requirements, each restated in the form that is cheapest to constrain.
#include "trace/node.h"

// Splitting goes no deeper, since guards can chain without end.
enum { MAX_DEPTH = 16 };

static void add_requirement(Trace *trace, Requirement requirement) {
    Requirement *stored = INTERN(&trace->requirements, &requirement, term, value);
    if (stored) {
        stored->failure = smaller(stored->failure, requirement.failure);
    } else {
        diag_out_of_memory(trace->diag);
    }
}

// Whether `bit` says that some term is not zero.
static bool tests_nonzero(const Trace *trace, Term bit, Term *tested) {
    if (!trace_is(trace, bit, OP_NOT) || !trace_is(trace, trace_node(trace, bit).a, OP_IS_ZERO)) {
        return false;
    }
    *tested = trace_node(trace, trace_node(trace, bit).a).a;
    return true;
}

// Restates one step. Returns how many requirements replace this one, or 0 to keep it.
static size_t restate(Trace *trace, Requirement old, Requirement parts[2]) {
    Node node = trace_node(trace, old.term);
    bool is_bit = trace_is_bit(trace, old.term);
    bool wants_zero = num_is(old.value, 0);
    Term tested;
    parts[0] = (Requirement){node.a, old.value, old.failure};
    parts[1] = (Requirement){node.b, old.value, old.failure};
    if (node.op == OP_ADD && term_is_constant(node.b)) {
        parts[0].value = num_sub(trace->numbers, old.value, node.b);
        return 1;
    }
    if (node.op == OP_NOT || (node.op == OP_IS_ZERO && !wants_zero)) {
        parts[0].value = num_small(wants_zero);
        return 1;
    }
    if (node.op == OP_SELECT && term_is_constant(node.b) && term_is_constant(node.c)) {
        parts[0].value = num_small(num_equal(node.b, old.value));
        return num_equal(node.b, old.value) || num_equal(node.c, old.value);
    }
    if (node.op == OP_AND && is_bit && wants_zero) {
        bool first = tests_nonzero(trace, node.a, &tested);
        if (first || tests_nonzero(trace, node.b, &tested)) {
            parts[0].term = trace_mul(trace, first ? node.b : node.a, tested);
            return 1;
        }
    }
    return is_bit && node.op == (wants_zero ? OP_OR : OP_AND) ? 2 : 0;
}

static void require(Trace *trace, Requirement requirement, int depth) {
    Range range = trace_range(trace, requirement.term);
    Requirement parts[2];
    if (num_compare(requirement.value, range.low) < 0 ||
        num_compare(requirement.value, range.high) > 0) {
        add_requirement(trace, (Requirement){NUM_ONE, NUM_ZERO, requirement.failure});
    } else if (term_is_node(requirement.term)) {
        trace->has_deep_requirements |= depth == MAX_DEPTH;
        size_t count = depth < MAX_DEPTH ? restate(trace, requirement, parts) : 0;
        for (size_t i = 0; i < count; i++) {
            require(trace, parts[i], depth + 1);
        }
        if (count == 0) {
            add_requirement(trace, requirement);
        }
    }
}

void trace_require(Trace *trace, Term term, Num value, uint32_t failure) {
    require(trace, (Requirement){term, value, failure}, 0);
}
