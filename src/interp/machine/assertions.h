// What the program's assertions are about, for the check that each hint reaches one.
//
// Much of an assertion's guard only says how the program got there. The conditions that count are
// its own, those of the `&&` and `||` that lead to it, and those that choose between assertions.
#ifndef ASSIGNER_INTERP_MACHINE_ASSERTIONS_H
#define ASSIGNER_INTERP_MACHINE_ASSERTIONS_H

#include "interp/control/flow.h"
#include "interp/control/guard.h"

// An assertion is known by its own condition. Zero stands for none, and one for several.
typedef Term AssertionSet;

typedef struct {
    const Flow *flow; // NULL unless a branch made the guard
    uint32_t block;   // that ends in the branch
    bool is_counted;
    bool is_searched; // a join, for parts of a later branch's condition
    AssertionSet below;
} GuardHistory;

// Nothing is noted before the program's first hint.
typedef struct {
    TermList terms;
    VEC(GuardHistory) by_guard;
    VEC(AssertionSet) by_condition; // by node: those that are made while it is true
    NumList value_edges;            // by node, as a mask: the bits at which a value starts or ends
} Assertions;

void assertions_add_edges(Assertions *assertions, Trace *trace, Term term, Num edges);

// The term is one whole value of the program.
void assertions_mark_value(Assertions *assertions, Trace *trace, Term term);

void assertions_free(Assertions *assertions);

#endif
