// Values that were stored under guards. What a guard reveals simplifies only what is read under
// it: the nodes and their bounds, which other threads share, stay as they are.
#include "interp/control/guard.h"

// The same condition can be tested again and again; the recent tests are the ones that matter.
enum { FACTS_CONSULTED = 8, LOGIC_DEPTH = 3, MOST_VALUES = 256 };

static void learn(Guards *guards, Guard guard, Term bit, bool is_exact) {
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

void guard_learn_term(Guards *guards, Guard guard) {
    learn(guards, guard, guard_term(guards, guard), true);
}

// A true AND and a false OR tell both their operands.
static void learn_parts(Guards *guards, Guard guard, Term bit, int depth) {
    Trace *trace = guards->trace;
    if (!num_equal(bit, guard_term(guards, guard))) {
        learn(guards, guard, bit, false);
    }
    bool is_negated = trace_is(trace, bit, OP_NOT);
    bit = is_negated ? trace_node(trace, bit).a : bit;
    if (depth < LOGIC_DEPTH && trace_is(trace, bit, is_negated ? OP_OR : OP_AND)) {
        Node node = trace_node(trace, bit);
        if (trace_is_bit(trace, node.a) && trace_is_bit(trace, node.b)) {
            learn_parts(guards, guard, is_negated ? trace_not(trace, node.a) : node.a, depth + 1);
            learn_parts(guards, guard, is_negated ? trace_not(trace, node.b) : node.b, depth + 1);
        }
    }
}

void guard_learn_condition(Guards *guards, Guard guard) {
    learn_parts(guards, guard, guards->nodes.items[guard].condition, 0);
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

// Whether the guard rules out every value but zero, which is an end of the term's range. This ends
// a loop that counts up or down to a small number with `!=`.
static bool is_only_value_left(const Guards *guards, Guard guard, Term term) {
    Trace *trace = guards->trace;
    Range range = trace_range(trace, term);
    Num far = num_is(range.low, 0) ? range.high : range.low;
    bool is_left = (num_is(range.low, 0) || num_is(range.high, 0)) && num_is_small(far) &&
                   labs(num_small_value(far)) <= MOST_VALUES;
    for (int64_t i = 1; is_left && i <= labs(num_small_value(far)); i++) {
        is_left = num_is(
            decide(guards, guard, trace_equal(trace, term, num_small(i * num_sign(far)))), 0);
    }
    return is_left;
}

static Term simplify(const Guards *guards, Guard guard, Term bit, int depth) {
    Trace *trace = guards->trace;
    bit = guard_resolve(guards, guard, bit);
    if (term_is_constant(bit) || guard == GUARD_ALWAYS) {
        return bit;
    }
    Node node = trace_node(trace, bit);
    if (node.op == OP_NOT) {
        return trace_not(trace, simplify(guards, guard, node.a, depth));
    }
    if ((node.op == OP_AND || node.op == OP_OR) && depth < LOGIC_DEPTH &&
        trace_is_bit(trace, node.a) && trace_is_bit(trace, node.b)) {
        Term a = simplify(guards, guard, node.a, depth + 1);
        Term b = simplify(guards, guard, node.b, depth + 1);
        return node.op == OP_AND ? trace_and(trace, a, b) : trace_or(trace, a, b);
    }
    return node.op == OP_IS_ZERO && is_only_value_left(guards, guard, node.a) ? NUM_ONE : bit;
}

Term guard_simplify(const Guards *guards, Guard guard, Term condition) {
    return simplify(guards, guard, condition, 0);
}

// Drops the stores that were made under parts of this guard, since the new one hides them.
static Term without_inner_stores(const Guards *guards, Guard guard, Term old) {
    while (trace_is(guards->trace, old, OP_SELECT)) {
        Node node = trace_node(guards->trace, old);
        const Fact *fact = next_fact(guards, node.a, NULL);
        if (!fact || !fact->is_exact || !guard_implies(guards, fact->guard, guard)) {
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
