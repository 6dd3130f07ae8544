// Hashes terms inside the circuit, with the permutation as a unit.
#ifndef ASSIGNER_TRACE_SPONGE_H
#define ASSIGNER_TRACE_SPONGE_H

#include "trace/units.h"

enum { DIGEST_ELEMENTS = 2 };

// The bounds of each term must be less than the modulus apart. Reorders the list, and adds a unit.
void sponge_hash(Trace *trace, UnitList *units, TermList *terms, Term digest[DIGEST_ELEMENTS]);

#endif
