// What a program prints is in no wire, so it has witness steps of its own, without constraints.
// They come from a copy of the trace in which each call that prints is a hint without outputs.
#ifndef ASSIGNER_PLAN_COMPILE_PRINTING_H
#define ASSIGNER_PLAN_COMPILE_PRINTING_H

#include "circuit/builder.h"
#include "interp/machine/execution.h"

// It has no steps if nothing prints. Starts as {0}, and must not move.
typedef struct {
    Steps steps;
    UnitCircuitList units;
} Printing;

// Before the execution's trace is lowered. After an error it is empty.
MUST_USE bool printing_build(Printing *printing, const Execution *execution);
void printing_free(Printing *printing);

#endif
