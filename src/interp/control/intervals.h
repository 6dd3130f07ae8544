// How large a term can be where some bits are set, in a run that has broken no requirement so far.
// That is often far less than its node's bounds, which hold on every path. The answers decide how
// much memory an access may touch; they never become the bounds of a node.
#ifndef ASSIGNER_INTERP_CONTROL_INTERVALS_H
#define ASSIGNER_INTERP_CONTROL_INTERVALS_H

#include "trace/trace.h"

typedef struct Narrowing Narrowing;

// Set the first member and zero the rest.
typedef struct {
    Trace *trace;
    VEC(Narrowing) narrowings; // those that always hold, and then those of the current question
    VEC(uint32_t) newest;      // by node, plus one
    size_t nodes_seen;
    size_t requirements_seen;
    bool has_chosen_arm;
    uint64_t steps; // a measure of work
} Intervals;

void intervals_free(Intervals *intervals);

// The values of a term, where both bits are set. Never wider than the term's own range.
Range intervals_where(Intervals *intervals, Term guard, Term condition, Term term);

// False only if no run has the bit set.
bool intervals_allow(Intervals *intervals, Term guard);

typedef struct {
    Term bit;
    bool value;
} KnownBit;

typedef VEC(KnownBit) KnownBits;

// If the condition shows which arm some selection took, lists the bits that follow from it.
void intervals_trace_back(Intervals *intervals, Term guard, Term condition, KnownBits *bits);

#endif
