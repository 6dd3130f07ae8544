// Refuses a hinted value that reaches a result and no assertion, since the prover could choose it.
#ifndef ASSIGNER_INTERP_HINTS_UNCHECKED_HINTS_H
#define ASSIGNER_INTERP_HINTS_UNCHECKED_HINTS_H

#include "interp/machine/execution.h"

// For a finished attempt. The refusal goes to the trace's `diag`.
void hints_require_assertions(Execution *execution);

#endif
