// Evaluates a trace with big integers, for --trace, for printf in plans of version 1, and for the
// verifier. The witness comes from the plan instead.
#ifndef ASSIGNER_TRACE_EVALUATE_H
#define ASSIGNER_TRACE_EVALUATE_H

#include "trace/advice.h"
#include "trace/units.h"

// Fills `values` with a number per node. `inputs` has one per input of the trace.
MUST_USE bool trace_evaluate(const Trace *trace, const Num *inputs, Advisor *advisor,
                             NumList *values);

// The same for a trace that calls units, before they are lowered. `failure` gets the lowest that
// occurs, or UINT32_MAX.
MUST_USE bool trace_evaluate_calls(const Trace *trace, const UnitList *units, const Num *inputs,
                                   Advisor *advisor, NumList *values, uint32_t *failure);

// For going node by node. Set the first four members and zero the rest.
typedef struct {
    const Trace *trace;
    const Num *inputs;
    Advisor *advisor;
    NumList *values;
    NumList arguments;
    NumList advice; // for each piece of advice, its number of outputs and then the outputs
} Evaluator;

// `values` must hold those of its operands.
Num evaluate_node(Evaluator *evaluator, Node node);
void evaluate_end(Evaluator *evaluator);

static inline Num term_value(const NumList *values, Term term) {
    return term_is_node(term) ? values->items[term_index(term)] : term;
}

#endif
