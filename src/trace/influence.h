// Which bits of each node some chosen terms may depend on.
//
// Nothing passes through a hint: the prover picks its output, whatever its arguments are.
#ifndef ASSIGNER_TRACE_INFLUENCE_H
#define ASSIGNER_TRACE_INFLUENCE_H

#include "trace/trace.h"

// For a trace that is not yet lowered. Gives `masks` an entry for each node, in two's complement.
MUST_USE bool trace_influence(const Trace *trace, const TermList *terms, NumList *masks);

#endif
