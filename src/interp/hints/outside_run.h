// Replays an execution's hints and printing for one run, direct or from a saved plan. Errors go to
// the `diag` of the execution's numbers.
#ifndef ASSIGNER_INTERP_HINTS_OUTSIDE_RUN_H
#define ASSIGNER_INTERP_HINTS_OUTSIDE_RUN_H

#include "assigner/assigner.h"
#include "interp/machine/execution.h"
#include "trace/advice.h"

// Set the execution and zero the rest.
typedef struct {
    Execution *execution;
    Text printed;
    Diag error; // of the first hint that failed
    uint32_t failures_before;
} Hints;

// An advisor that runs the hints.
Advisor hints_advisor(Hints *hints);

// Reports a hint's error, unless the program's `failure` came first. True if it did.
bool hints_report(const Hints *hints, uint32_t failure);

// Appends the terms of each call that prints.
MUST_USE bool outside_printed_terms(const Execution *execution, TermList *terms);

// Prints what comes before the failure and before any hint's error, given those terms.
void outside_print_until(const Hints *hints, uint32_t failure, const TermList *terms,
                         const NumList *node_values, assigner_printer printer);

// What a program prints is in no wire, so a plan has to keep this much of the trace. It is empty if
// nothing prints. Starts as {0}.
typedef struct {
    VEC(Node) nodes;
    TermList terms; // as outside_printed_terms gives them, but among these nodes
} Printing;

// Before the trace is lowered.
MUST_USE bool printing_keep(Printing *printing, const Execution *execution);
void printing_free(Printing *printing);

#endif
