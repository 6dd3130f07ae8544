// Values that were stored under guards. What a guard reveals simplifies only what is read under
// it: the nodes and their bounds, which other threads share, stay as they are.
#include "interp/control/guard.h"

// The same condition can be tested again and again; the recent tests are the ones that matter.
enum { FACTS_CONSULTED = 8, LOGIC_DEPTH = 3, MOST_VALUES = 256 };

// Shorter chains of selections are not worth remembering.
enum { SHORT_CHAIN = 4 };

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

static const Fact *next_fact(const Guards *guards, Term bit, const Fact *fact) {
    size_t node = term_index(bit);
    uint32_t next = node < guards->newest_fact.count ? guards->newest_fact.items[node] : 0;
    next = fact ? fact->next : next;
    return next ? &guards->facts.items[next - 1] : NULL;
}

// The bit's value, and the ancestor of the guard that decides it; NO_GUARD if none does.
static Shortcut look_up(Guards *guards, Guard guard, Term bit) {
    if (term_is_constant(bit)) {
        return (Shortcut){bit, GUARD_ALWAYS};
    }
    if (trace_is(guards->trace, bit, OP_NOT)) {
        Shortcut opposite = look_up(guards, guard, trace_node(guards->trace, bit).a);
        return (Shortcut){opposite.scope ? trace_not(guards->trace, opposite.term) : bit,
                          opposite.scope};
    }
    const Fact *fact = NULL;
    for (int i = 0; i < FACTS_CONSULTED && (fact = next_fact(guards, bit, fact)); i++) {
        guards->steps++;
        if (guard_implies(guards, guard, fact->guard)) {
            return (Shortcut){num_small(fact->value), guard_widest(guards, fact->guard)};
        }
        Guard scope = fact->is_exact ? guard_excluding(guards, guard, fact->guard) : NO_GUARD;
        if (scope) {
            return (Shortcut){num_small(!fact->value), scope};
        }
    }
    return (Shortcut){bit, NO_GUARD};
}

// The guard of an earlier store is made of conditions, which may each be known by now.
static Shortcut deduce(Guards *guards, Guard guard, Term bit, int depth) {
    Trace *trace = guards->trace;
    Shortcut known = look_up(guards, guard, bit);
    if (known.scope || depth == LOGIC_DEPTH) {
        return known;
    }
    Node node = trace_node(trace, bit);
    if ((node.op != OP_AND && node.op != OP_OR) || !trace_is_bit(trace, node.a) ||
        !trace_is_bit(trace, node.b)) {
        return known;
    }
    bool decisive = node.op == OP_OR;
    Shortcut b = deduce(guards, guard, node.b, depth + 1);
    if (b.scope && num_is(b.term, decisive)) {
        return b;
    }
    Shortcut a = deduce(guards, guard, node.a, depth + 1);
    if (a.scope && num_is(a.term, decisive)) {
        return a;
    }
    return a.scope && b.scope ? (Shortcut){a.term, guard_deeper(guards, a.scope, b.scope)} : known;
}

static Shortcut decide(Guards *guards, Guard guard, Term bit) {
    return guards->nodes.items[guard].knows_arms ? deduce(guards, guard, bit, 0)
                                                 : look_up(guards, guard, bit);
}

// Without optimisation, `a && f(p++)` merges its paths and then branches on the merged value, and
// so does a test of a function's result. Such a branch shows which path was taken.
void guard_learn_condition(Guards *guards, Guard guard) {
    Trace *trace = guards->trace;
    GuardNode node = guards->nodes.items[guard];
    KnownBits bits = {0};
    learn_parts(guards, guard, node.condition, 0);
    intervals_trace_back(&guards->intervals, guard_term(guards, node.parent), node.condition,
                         &bits);
    for (size_t i = 0; i < bits.count; i++) {
        KnownBit known = bits.items[i];
        if (!look_up(guards, guard, known.bit).scope) {
            learn(guards, guard, known.value ? known.bit : trace_not(trace, known.bit), false);
            guards->nodes.items[guard].knows_arms = true;
        }
    }
    VEC_FREE(&bits);
}

Range guard_range(Guards *guards, Guard guard, Term condition, Term term) {
    return intervals_where(&guards->intervals, guard_term(guards, guard), condition, term);
}

static Shortcut choose_arm(Guards *guards, Guard guard, Term selection, bool is_long) {
    size_t index = term_index(selection);
    Shortcut known =
        is_long && index < guards->shortcuts.count ? guards->shortcuts.items[index] : (Shortcut){0};
    if (known.scope && guard_implies(guards, guard, known.scope)) {
        return (Shortcut){known.term, guard_widest(guards, known.scope)};
    }
    Node node = trace_node(guards->trace, selection);
    Shortcut bit = decide(guards, guard, node.a);
    return (Shortcut){bit.scope ? trace_merge(guards->trace, bit.term, node.b, node.c) : selection,
                      bit.scope};
}

static void remember(Guards *guards, Term selection, Shortcut shortcut) {
    size_t index = term_index(selection);
    if (index >= guards->shortcuts.count && !VEC_RESIZE(&guards->shortcuts, index + 1)) {
        diag_out_of_memory(guards->trace->diag);
        return;
    }
    guards->shortcuts.items[index] = shortcut;
}

// Each case of a switch sees through the stores of all the cases before it. So that this does not
// take quadratic time, a step is joined with the next if that holds under its own scope too: both
// scopes are ancestors of the guard, so the deeper implies the other. Later cases lie under it.
static Term skip_selections(Guards *guards, Guard guard, Term term) {
    Trace *trace = guards->trace;
    Term start = term;
    Guard scope = NO_GUARD;
    for (size_t steps = 0; trace_is(trace, term, OP_SELECT); steps++) {
        Shortcut value =
            steps && trace_is_bit(trace, term) ? decide(guards, guard, term) : (Shortcut){0};
        Shortcut next = value.scope ? value : choose_arm(guards, guard, term, steps >= SHORT_CHAIN);
        guards->steps++;
        if (!next.scope) {
            break;
        }
        if (scope && guard_deeper(guards, scope, next.scope) == scope) {
            remember(guards, start, (Shortcut){next.term, scope});
            scope = NO_GUARD;
        } else if (steps >= SHORT_CHAIN) {
            start = term;
            scope = next.scope;
        }
        term = next.term;
    }
    return term;
}

Term guard_resolve(Guards *guards, Guard guard, Term term) {
    Trace *trace = guards->trace;
    while (guards->facts.count && term_is_node(term)) {
        Term simpler = trace_is_bit(trace, term) ? decide(guards, guard, term).term : term;
        if (trace_is(trace, simpler, OP_SELECT)) {
            simpler = skip_selections(guards, guard, term);
            if (trace_is(trace, simpler, OP_SELECT)) {
                return simpler;
            }
        } else if (trace_is(trace, simpler, OP_BITS) &&
                   trace_is(trace, trace_node(trace, term).a, OP_SELECT)) {
            Node node = trace_node(trace, term);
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
static bool is_only_value_left(Guards *guards, Guard guard, Term term) {
    Trace *trace = guards->trace;
    Range range = trace_range(trace, term);
    Num far = num_is(range.low, 0) ? range.high : range.low;
    uint32_t zeros = trace_zeros(trace, term);
    bool is_left = (num_is(range.low, 0) || num_is(range.high, 0)) && num_is_small(far) &&
                   llabs(num_small_value(far)) >> zeros <= MOST_VALUES;
    int64_t step = is_left ? (int64_t)1 << zeros : 1;
    for (int64_t i = step; is_left && i <= llabs(num_small_value(far)); i += step) {
        is_left = num_is(
            decide(guards, guard, trace_equal(trace, term, num_small(i * num_sign(far)))).term, 0);
        guards->steps += STEPS_PER_NODE;
    }
    return is_left;
}

static Term simplify(Guards *guards, Guard guard, Term bit, int depth) {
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

Term guard_simplify(Guards *guards, Guard guard, Term condition) {
    return simplify(guards, guard, condition, 0);
}

// Drops the stores that were made under parts of this guard, since the new one hides them.
static Term without_inner_stores(Guards *guards, Guard guard, Term old) {
    while (trace_is(guards->trace, old, OP_SELECT)) {
        Node node = trace_node(guards->trace, old);
        const Fact *fact = next_fact(guards, node.a, NULL);
        guards->steps++;
        if (!fact || !fact->is_exact || !guard_implies(guards, fact->guard, guard)) {
            break;
        }
        old = fact->value ? node.c : node.b;
    }
    return old;
}

Term guard_assign(Guards *guards, Guard guard, Guard scope, Term value, Term old) {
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
