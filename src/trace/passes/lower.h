// Rewrites a finished trace until every live node has a gadget and fits the field.
#ifndef ASSIGNER_TRACE_PASSES_LOWER_H
#define ASSIGNER_TRACE_PASSES_LOWER_H

#include "trace/units.h"

// Afterwards no quotient, remainder, foreign residue or array is live, and among the live nodes:
// - the operands of BITS and AND, and each PICK, are natural numbers within the capacity;
// - the operand of IS_ZERO, and a requirement's distance from its value, lie strictly between
//   minus and plus the modulus;
// - arguments of advice are residues, LIMBS of such arguments, or other advice.
// Sums, products and selections may be of any size: their gadgets are right modulo the prime.
//
// Given the units that the trace calls, its arrays may use a tally, whose hash joins those.
MUST_USE bool trace_lower(Trace *trace, UnitList *units);

#endif
