// Checks the invariants of a trace between passes. It makes up its own inputs and hints.
#ifndef ASSIGNER_TRACE_PASSES_VERIFY_H
#define ASSIGNER_TRACE_PASSES_VERIFY_H

#include "trace/operations.h"

enum { VERIFIER_SAMPLES = 4 };

// Starts as {0}, and follows one trace.
typedef struct {
    NumList outputs[VERIFIER_SAMPLES]; // from when each sample first met all requirements
} Verifier;

// `after` is the latest pass. A fault is ASSIGNER_INTERNAL, and names that pass and the place.
MUST_USE bool trace_verify(Verifier *verifier, const Trace *trace, PassId after);
void verifier_free(Verifier *verifier);

#endif
