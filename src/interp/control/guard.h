// A guard is the condition under which a thread of the symbolic run is the real one. At any moment
// the threads' guards are disjoint. Guards form a tree in which a child implies its parent, so that
// threads which meet again get back the very guard that they started from.
#ifndef ASSIGNER_INTERP_CONTROL_GUARD_H
#define ASSIGNER_INTERP_CONTROL_GUARD_H

#include "interp/control/intervals.h"

// Work within an instruction is counted in steps, each as long as following a pointer.
enum { STEPS_PER_INSTRUCTION = 16, STEPS_PER_NODE = 8, SCANNED_PER_STEP = 4 };

typedef uint32_t Guard;

enum { NO_GUARD = 0, GUARD_ALWAYS = 1 };

typedef struct {
    Term term;
    Term condition; // from a split: what it adds to its parent
    Guard parent;
    Guard jump; // a further ancestor, which makes searches logarithmic
    uint32_t depth;
    Guard sibling;   // from a split
    Guard joined[2]; // from a join
    // While a split guard is whole, `pieces` counts the threads and whole guards that make it up.
    // Once part of it has joined an outsider, `heir` is the ancestor that counts them instead.
    uint32_t pieces;
    Guard heir;
    Guard equal;     // the ancestor that it became when all other pieces had failed
    bool knows_arms; // it or an ancestor has shown which way an earlier branch went
} GuardNode;

// Under `guard`, some bit has this value. If exact, it has the other value everywhere else.
typedef struct {
    Guard guard;
    uint32_t next;
    bool value;
    bool is_exact;
} Fact;

// Under `scope`, some selection equals `term`, which lies further down its arms.
typedef struct {
    Term term;
    Guard scope;
} Shortcut;

typedef struct {
    Term a;
    Term b;
    bool is_equal; // shown to be, under every guard
} TermPair;

typedef struct {
    Trace *trace;
    VEC(GuardNode) nodes;
    VEC(Fact) facts;
    VEC(uint32_t) newest_fact; // by trace node, plus one
    VEC(Shortcut) shortcuts;   // by trace node, as far as needed
    INTERNED(TermPair) comparisons;
    Intervals intervals;
    uint64_t steps; // of searches, as a measure of work
} Guards;

MUST_USE bool guards_init(Guards *guards, Trace *trace);
void guards_free(Guards *guards);

static inline Term guard_term(const Guards *guards, Guard guard) {
    return guards->nodes.items[guard].term;
}

// Of two guards of which one is the other's ancestor.
static inline Guard guard_deeper(const Guards *guards, Guard a, Guard b) {
    return guards->nodes.items[a].depth >= guards->nodes.items[b].depth ? a : b;
}

// One side is NO_GUARD if the condition is known.
typedef struct {
    Guard if_set;
    Guard if_clear;
} GuardPair;

GuardPair guard_split(Guards *guards, Guard guard, Term condition);
Guard guard_join(Guards *guards, Guard a, Guard b);

// Ends a thread that a requirement has ruled out.
void guard_drop(Guards *guards, Guard guard);

// The widest guard that, given the threads dropped so far, this one equals.
Guard guard_settle(Guards *guards, Guard guard);

// What a guard, which need not be a thread's any more, was last settled to.
Guard guard_widest(Guards *guards, Guard guard);

// A bit that is set under `a` and clear under `b`.
Term guard_choice(Guards *guards, Guard a, Guard b);

// This may miss a consequence, but never claims a false one.
bool guard_implies(Guards *guards, Guard guard, Guard other);

// Likewise. Returns the guard or an ancestor that excludes `other` too, or else NO_GUARD.
Guard guard_excluding(Guards *guards, Guard guard, Guard other);

// A simpler term that is equal under the guard.
Term guard_resolve(Guards *guards, Guard guard, Term term);

// A term that is `value` under the guard and `old` elsewhere, and that resolves to `value` again.
// Only the part under `scope` matters.
Term guard_assign(Guards *guards, Guard guard, Guard scope, Term value, Term old);

// Like guard_resolve, but tries harder, for a branch's condition.
Term guard_simplify(Guards *guards, Guard guard, Term condition);

// Whether two terms that select among the same things are equal under the guard. It may miss that.
bool guard_makes_equal(Guards *guards, Guard guard, Term a, Term b);

// The term, or one of a smaller range that a recent branch has found equal to it.
Term guard_narrowest(Guards *guards, Guard guard, Term term);

// The values that a term can have under the guard, where the bit `condition` is set too.
Range guard_range(Guards *guards, Guard guard, Term condition, Term term);

// For guard.c: these record the facts that a new guard brings.
void guard_learn_term(Guards *guards, Guard guard);
void guard_learn_condition(Guards *guards, Guard guard);

#endif
