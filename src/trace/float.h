// Operations on floats, as nodes. Each is a function of its operands' bits, which is all that the
// interpreter needs; passes/floats.c gives them guesses and constraints.
#ifndef ASSIGNER_TRACE_FLOAT_H
#define ASSIGNER_TRACE_FLOAT_H

#include "trace/float_value.h"
#include "trace/trace.h"

// Operands that are floats must fit the format, and one that is not read is zero.
Term trace_float(Trace *trace, FloatOperation operation, Term a, Term b);

// An OP_FLOAT holds its operation as a constant, its code.
Term trace_float_by_code(Trace *trace, Term a, Term b, Term code);
FloatOperation float_decode(Term code);
bool float_is_code(Term code);

Num float_evaluate(NumPool *numbers, FloatOperation operation, Num a, Num b);

// Roughly the R1CS constraints that an OP_FLOAT becomes, and as many nodes.
uint32_t float_cost(Node node);

#endif
