// The tree of guards.
#include "interp/control/guard.h"

static GuardNode *at(const Guards *guards, Guard guard) {
    return &guards->nodes.items[guard];
}

bool guards_init(Guards *guards, Trace *trace) {
    *guards = (Guards){.trace = trace, .intervals.trace = trace};
    return (VEC_PUSH(&guards->nodes, (GuardNode){0}) &&
            VEC_PUSH(&guards->nodes, (GuardNode){.term = NUM_ONE, .jump = GUARD_ALWAYS})) ||
           diag_out_of_memory(trace->diag);
}

void guards_free(Guards *guards) {
    VEC_FREE(&guards->nodes);
    VEC_FREE(&guards->facts);
    VEC_FREE(&guards->newest_fact);
    VEC_FREE(&guards->shortcuts);
    INTERN_FREE(&guards->comparisons);
    intervals_free(&guards->intervals);
}

// Jumps have the lengths of a skew-binary number, which depend on the depth alone.
static Guard add_guard(Guards *guards, GuardNode node) {
    const GuardNode *parent = at(guards, node.parent);
    const GuardNode *jump = at(guards, parent->jump);
    bool merges = parent->depth - jump->depth == jump->depth - at(guards, jump->jump)->depth;
    node.jump = merges ? jump->jump : node.parent;
    node.depth = parent->depth + 1;
    node.knows_arms = parent->knows_arms;
    if (!VEC_PUSH(&guards->nodes, node)) {
        diag_out_of_memory(guards->trace->diag);
        return NO_GUARD;
    }
    Guard guard = (Guard)guards->nodes.count - 1;
    guard_learn_term(guards, guard);
    if (node.sibling) {
        guard_learn_condition(guards, guard);
    }
    return guard;
}

static Guard ancestor_at(Guards *guards, Guard guard, uint32_t depth) {
    while (at(guards, guard)->depth > depth) {
        const GuardNode *node = at(guards, guard);
        guards->steps++;
        guard = at(guards, node->jump)->depth >= depth ? node->jump : node->parent;
    }
    return guard;
}

// Replaces both by their ancestors just below the point where their paths part. They come out equal
// if one was an ancestor of the other.
static void find_fork(Guards *guards, Guard *a, Guard *b) {
    *a = ancestor_at(guards, *a, at(guards, *b)->depth);
    *b = ancestor_at(guards, *b, at(guards, *a)->depth);
    while (at(guards, *a)->parent != at(guards, *b)->parent) {
        guards->steps++;
        bool jumps = at(guards, *a)->jump != at(guards, *b)->jump;
        *a = jumps ? at(guards, *a)->jump : at(guards, *a)->parent;
        *b = jumps ? at(guards, *b)->jump : at(guards, *b)->parent;
    }
}

// The nearest whole guard above this one.
static Guard owner(Guards *guards, Guard guard) {
    Guard whole = at(guards, guard)->parent;
    while (at(guards, whole)->heir) {
        GuardNode *node = at(guards, whole);
        node->heir = at(guards, node->heir)->heir ? at(guards, node->heir)->heir : node->heir;
        whole = node->heir;
    }
    return whole;
}

GuardPair guard_split(Guards *guards, Guard guard, Term condition) {
    Trace *trace = guards->trace;
    condition = guard_simplify(guards, guard, condition);
    if (term_is_constant(condition)) {
        return num_is(condition, 0) ? (GuardPair){NO_GUARD, guard} : (GuardPair){guard, NO_GUARD};
    }
    Term opposite = trace_not(trace, condition);
    Term if_set = trace_and(trace, guard_term(guards, guard), condition);
    Term if_clear = trace_and(trace, guard_term(guards, guard), opposite);
    if (num_is(if_set, 0) || num_is(if_clear, 0)) {
        return num_is(if_set, 0) ? (GuardPair){NO_GUARD, guard} : (GuardPair){guard, NO_GUARD};
    }
    Guard first = (Guard)guards->nodes.count;
    at(guards, guard)->pieces = 2;
    GuardPair pair;
    pair.if_set = add_guard(guards, (GuardNode){if_set, condition, guard, .sibling = first + 1});
    pair.if_clear = add_guard(guards, (GuardNode){if_clear, opposite, guard, .sibling = first});
    return pair;
}

Guard guard_settle(Guards *guards, Guard guard) {
    while (guard > GUARD_ALWAYS && at(guards, owner(guards, guard))->pieces == 1) {
        at(guards, guard)->equal = owner(guards, guard);
        guard = at(guards, guard)->equal;
    }
    return guard;
}

// The thread leaves every guard that is deeper than this, so none of them can become whole again.
static void leave_below(Guards *guards, Guard guard, uint32_t depth) {
    for (Guard whole = owner(guards, guard); at(guards, whole)->depth > depth;) {
        Guard heir = owner(guards, whole);
        at(guards, heir)->pieces += at(guards, whole)->pieces - 1;
        at(guards, whole)->heir = heir;
        whole = heir;
    }
}

Guard guard_join(Guards *guards, Guard a, Guard b) {
    Guard fork_a = a;
    Guard fork_b = b;
    find_fork(guards, &fork_a, &fork_b);
    Guard common = at(guards, fork_a)->parent;
    leave_below(guards, a, at(guards, common)->depth);
    leave_below(guards, b, at(guards, common)->depth);
    Guard whole = owner(guards, a);
    if (--at(guards, whole)->pieces == 1) {
        return guard_settle(guards, whole);
    }
    Term term = at(guards, a)->sibling == b
                    ? guard_term(guards, common)
                    : trace_or(guards->trace, guard_term(guards, a), guard_term(guards, b));
    return add_guard(guards, (GuardNode){.term = term, .parent = common, .joined = {a, b}});
}

void guard_drop(Guards *guards, Guard guard) {
    while (guard > GUARD_ALWAYS && --at(guards, owner(guards, guard))->pieces == 0) {
        guard = owner(guards, guard);
    }
}

Term guard_choice(Guards *guards, Guard a, Guard b) {
    Guard fork = a;
    find_fork(guards, &fork, &b);
    return at(guards, fork)->sibling == b ? at(guards, fork)->condition : guard_term(guards, a);
}

Guard guard_widest(Guards *guards, Guard guard) {
    while (at(guards, guard)->equal) {
        guard = at(guards, guard)->equal;
        guards->steps++;
    }
    return guard;
}

bool guard_implies(Guards *guards, Guard guard, Guard other) {
    other = guard_widest(guards, other);
    return ancestor_at(guards, guard, at(guards, other)->depth) == other;
}

// Siblings exclude each other, and a join excludes what both its parts do.
static Guard excluding(Guards *guards, Guard a, Guard b, int *budget) {
    Guard fork_a = a;
    Guard fork_b = b;
    find_fork(guards, &fork_a, &fork_b);
    guards->steps++;
    if (at(guards, fork_a)->sibling == fork_b) {
        return fork_a;
    }
    const GuardNode *newer = at(guards, fork_a > fork_b ? fork_a : fork_b);
    if (fork_a == fork_b || --*budget < 0 || !newer->joined[0]) {
        return NO_GUARD;
    }
    if (fork_a > fork_b) {
        bool excludes = excluding(guards, newer->joined[0], b, budget) &&
                        excluding(guards, newer->joined[1], b, budget);
        return excludes ? fork_a : NO_GUARD;
    }
    Guard first = excluding(guards, a, newer->joined[0], budget);
    Guard second = first ? excluding(guards, a, newer->joined[1], budget) : NO_GUARD;
    return second ? guard_deeper(guards, first, second) : NO_GUARD;
}

Guard guard_excluding(Guards *guards, Guard guard, Guard other) {
    int budget = 32;
    return excluding(guards, guard, other, &budget);
}
