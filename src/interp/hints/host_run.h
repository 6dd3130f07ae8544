// Replays an execution's host calls for one run. Errors go to the `diag` of the execution's
// numbers.
#ifndef ASSIGNER_INTERP_HINTS_HOST_RUN_H
#define ASSIGNER_INTERP_HINTS_HOST_RUN_H

#include "assigner/assigner.h"
#include "interp/machine/execution.h"
#include "trace/advice.h"

// A hint's outputs, or what a call that prints was given.
typedef struct {
    uint64_t hash; // of the arguments, if they tell the hint's runs apart; otherwise 0
    uint32_t call;
    size_t first; // in `values`; the arguments come just before, if they count
    size_t count;
} Remembered;

// Set the execution, and `remembers` if printing will follow. Zero the rest.
typedef struct {
    Execution *execution;
    bool remembers; // so a hint that has run gives its outputs again
    INTERNED(Remembered) runs;
    NumList values;
    Text printed; // by the hints themselves
    Diag error;   // of the first hint that failed
    uint32_t failed_hint;
    uint32_t failures_before;
} Hints;

// An advisor that runs the hints. Asked for a call that prints, it keeps the arguments.
Advisor hints_advisor(Hints *hints);

// Replays the calls that print, up to the failure or to any hint's error.
void hints_print(const Hints *hints, uint32_t failure, assigner_printer printer);

// Reports a hint's error, unless the program's `failure` came first. True if it did.
bool hints_report(const Hints *hints, uint32_t failure);

void hints_free(Hints *hints);

#endif
