// Numbers that were joined from parts, taken apart along those parts, which costs nothing.
#ifndef ASSIGNER_TRACE_WIDE_H
#define ASSIGNER_TRACE_WIDE_H

#include "trace/trace.h"

// Whether the node shifts a number, or adds two whose bits do not overlap.
bool wide_is_joined(const Trace *trace, Term a);

// Whether it is joined from a few parts, each within the capacity.
bool wide_has_narrow_parts(const Trace *trace, Term a);

// The same value as trace_bits.
Term wide_bits(Trace *trace, Term a, uint32_t offset, uint32_t count);

// Of natural numbers.
void wide_require_less(Trace *trace, Term a, Term b, uint32_t failure);

#endif
