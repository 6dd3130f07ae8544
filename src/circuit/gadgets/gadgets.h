// Turns a lowered trace into constraints, and into the steps that satisfy them.
#ifndef ASSIGNER_CIRCUIT_GADGETS_GADGETS_H
#define ASSIGNER_CIRCUIT_GADGETS_GADGETS_H

#include "circuit/builder.h"
#include "trace/units.h"

// The units that the trace calls come first. Their circuits are the caller's to free in any case,
// and the builder borrows them.
MUST_USE bool gadgets_build(Builder *builder, const Trace *trace, const UnitList *units,
                            UnitCircuitList *circuits);

#endif
