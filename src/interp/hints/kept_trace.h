// Parts of a trace as it was before lowering, for the values that people read and no wire holds.
#ifndef ASSIGNER_INTERP_HINTS_KEPT_TRACE_H
#define ASSIGNER_INTERP_HINTS_KEPT_TRACE_H

#include "interp/hints/host_run.h"

typedef struct {
    VEC(Node) nodes;
    TermList terms;      // what is wanted of them; for a unit, its outputs
    uint32_t port_count; // of a unit
} KeptTrace;

// A unit calls only earlier ones.
typedef VEC(KeptTrace) KeptUnits;

// Adds the nodes that `kept`'s terms need, and the units that those call, and renumbers the terms.
// Every hint outside the units stays, and every port of a unit.
MUST_USE bool kept_trace_fill(KeptTrace *kept, KeptUnits *units, const Execution *execution);
void kept_trace_free(KeptTrace *kept);

// Fills `values` with a number for each node. Only hints that are not remembered run.
MUST_USE bool hints_evaluate(Hints *hints, const KeptTrace *kept, const KeptUnits *units,
                             const Num *inputs, NumList *values);

#endif
