// Turns a lowered trace into constraints, and into the steps that satisfy them.
#ifndef ASSIGNER_CIRCUIT_GADGETS_GADGETS_H
#define ASSIGNER_CIRCUIT_GADGETS_GADGETS_H

#include "circuit/builder.h"
#include "trace/units.h"

MUST_USE bool gadgets_build(Builder *builder, const Trace *trace);

// The same for a trace that calls these units, which come first. The circuits are the caller's to
// free in any case, and the builder borrows them.
MUST_USE bool gadgets_build_with_units(Builder *builder, const Trace *trace, const UnitList *units,
                                       UnitCircuitList *circuits);

#endif
