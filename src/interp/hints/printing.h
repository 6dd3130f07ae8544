// What a program prints is in no wire, so a plan has to keep the part of the trace that computes
// it.
#ifndef ASSIGNER_INTERP_HINTS_PRINTING_H
#define ASSIGNER_INTERP_HINTS_PRINTING_H

#include "interp/hints/kept_trace.h"

// It is empty if nothing prints. Starts as {0}.
typedef struct {
    KeptTrace top; // with the terms of each call that prints
    KeptUnits units;
} Printing;

// Before the trace is lowered.
MUST_USE bool printing_keep(Printing *printing, const Execution *execution);
void printing_free(Printing *printing);

// Prints what comes before the failure and before any hint's error.
void printing_run(const Printing *printing, Hints *hints, const Num *inputs, uint32_t failure,
                  assigner_printer printer);

#endif
