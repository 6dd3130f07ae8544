// Values that were stored under guards. What a guard reveals simplifies only what is read under
// it: the nodes and their bounds, which other threads share, stay as they are.
#include "interp/guard.h"

// The same condition can be tested again and again; the recent tests are the ones that matter.
enum { FACTS_CONSULTED = 8 };

void guard_learn(Guards *guards, Guard guard, Term bit, bool is_exact) {
    bool value = !trace_is(guards->trace, bit, OP_NOT);
    bit = value ? bit : trace_node(guards->trace, bit).a;
    if (term_is_constant(bit)) {
        return;
    }
    size_t node = term_index(bit);
    if ((node >= guards->newest_fact.count && !VEC_RESIZE(&guards->newest_fact, node + 1)) ||
        !VEC_PUSH(&guards->facts,
                  (Fact){guard, guards->newest_fact.items[node], value, is_exact})) {
        diag_out_of_memory(guards->trace->diag);
        return;
    }
    guards->newest_fact.items[node] = (uint32_t)guards->facts.count;
}

static const Fact *next_fact(const Guards *guards, Term bit, const Fact *fact) {
    size_t node = term_index(bit);
    uint32_t next = node < guards->newest_fact.count ? guards->newest_fact.items[node] : 0;
    next = fact ? fact->next : next;
    return next ? &guards->facts.items[next - 1] : NULL;
}

// A constant if the guard decides the bit, otherwise the bit.
static Term decide(const Guards *guards, Guard guard, Term bit) {
    if (term_is_constant(bit)) {
        return bit;
    }
    if (trace_is(guards->trace, bit, OP_NOT)) {
        Term opposite = decide(guards, guard, trace_node(guards->trace, bit).a);
        return term_is_constant(opposite) ? trace_not(guards->trace, opposite) : bit;
    }
    const Fact *fact = NULL;
    for (int i = 0; i < FACTS_CONSULTED && (fact = next_fact(guards, bit, fact)); i++) {
        if (guard_implies(guards, guard, fact->guard)) {
            return num_small(fact->value);
        }
        if (fact->is_exact && guard_excludes(guards, guard, fact->guard)) {
            return num_small(!fact->value);
        }
    }
    return bit;
}

Term guard_resolve(const Guards *guards, Guard guard, Term term) {
    Trace *trace = guards->trace;
    while (guards->facts.count && term_is_node(term)) {
        Node node = trace_node(trace, term);
        Term simpler = trace_is_bit(trace, term) ? decide(guards, guard, term) : term;
        if (term_is_node(simpler) && node.op == OP_SELECT) {
            Term bit = decide(guards, guard, node.a);
            simpler = term_is_constant(bit) ? trace_merge(trace, bit, node.b, node.c) : term;
        } else if (term_is_node(simpler) && node.op == OP_BITS &&
                   trace_is(trace, node.a, OP_SELECT)) {
            Term whole = guard_resolve(guards, guard, node.a);
            simpler = num_equal(whole, node.a)
                          ? term
                          : trace_bits(trace, whole, term_count(node.b), term_count(node.c));
        }
        if (num_equal(simpler, term)) {
            break;
        }
        term = simpler;
    }
    return term;
}

// Drops the stores that were made under parts of this guard, since the new one hides them.
static Term without_inner_stores(const Guards *guards, Guard guard, Term old) {
    while (trace_is(guards->trace, old, OP_SELECT)) {
        Node node = trace_node(guards->trace, old);
        const Fact *fact = next_fact(guards, node.a, NULL);
        if (!fact || !fact->is_exact || !guard_implies(guards, fact->guard, guard) ||
            guards->nodes.items[guard].equal) {
            break;
        }
        old = fact->value ? node.c : node.b;
    }
    return old;
}

Term guard_assign(const Guards *guards, Guard guard, Guard scope, Term value, Term old) {
    Trace *trace = guards->trace;
    if (guard == scope || guard_implies(guards, scope, guard)) {
        return value;
    }
    if (num_equal(value, guard_resolve(guards, guard, old))) {
        return old;
    }
    old = without_inner_stores(guards, guard, old);
    // When both sides of a branch have stored, that is one store under the branch's own guard.
    const GuardNode *node = &guards->nodes.items[guard];
    if (node->sibling && trace_is(trace, old, OP_SELECT)) {
        Node earlier = trace_node(trace, old);
        if (num_equal(earlier.a, guard_term(guards, node->sibling))) {
            Term either = trace_merge(trace, node->condition, value, earlier.b);
            return guard_assign(guards, node->parent, scope, either, earlier.c);
        }
    }
    return trace_merge(trace, node->term, value, old);
}
