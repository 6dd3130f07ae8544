// Replays an execution's hints for one run. Errors go to the `diag` of the execution's numbers.
#ifndef ASSIGNER_INTERP_HINTS_HOST_RUN_H
#define ASSIGNER_INTERP_HINTS_HOST_RUN_H

#include "assigner/assigner.h"
#include "interp/machine/execution.h"
#include "trace/advice.h"

typedef struct {
    bool has_run;
    size_t first; // in the hints' `outputs`
    size_t count;
} HintResult;

// Set the execution, and `remembers` if printing will follow. Zero the rest.
typedef struct {
    Execution *execution;
    bool remembers;
    bool recalls;            // a hint that has run gives its outputs again
    VEC(HintResult) results; // by host call
    NumList outputs;
    Text printed; // by the hints themselves
    Diag error;   // of the first hint that failed
    uint32_t failed_hint;
    uint32_t failures_before;
} Hints;

// An advisor that runs the hints.
Advisor hints_advisor(Hints *hints);

// Reports a hint's error, unless the program's `failure` came first. True if it did.
bool hints_report(const Hints *hints, uint32_t failure);

void hints_free(Hints *hints);

#endif
