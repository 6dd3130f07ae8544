// Arithmetic modulo any term: the circuit's prime, another constant, or a node.
#ifndef ASSIGNER_TRACE_MODULAR_H
#define ASSIGNER_TRACE_MODULAR_H

#include "trace/trace.h"

// Operands are natural numbers of any size, and results are below the modulus. Where that is 0,
// the caller must have required otherwise.
Term trace_mod_reduce(Trace *trace, Term a, Term modulus);

typedef Term ModOperation(Trace *trace, Term a, Term b, Term modulus);

ModOperation trace_mod_add, trace_mod_sub, trace_mod_mul;

// Any residue that the prover likes; an honest one gives a / b, or 0. The modulus is a constant.
ModOperation trace_mod_guess_ratio;

// Requires a < bound on every path, and returns `a` with that range.
Term trace_require_below(Trace *trace, Term a, Num bound, uint32_t failure);

#endif
