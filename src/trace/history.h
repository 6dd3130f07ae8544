// What the honest prover knows of an array's accesses once it has seen them all. advice.h says what
// the arguments and outputs are. Each function is false when out of memory.
#ifndef ASSIGNER_TRACE_HISTORY_H
#define ASSIGNER_TRACE_HISTORY_H

#include "support/num.h"

// The outputs of ADVICE_CHAIN, for each cell and access.
enum { LINK_AGE, LINK_IS_TAKEN, LINK_IS_LOADED, LINK_OUTPUTS };

MUST_USE bool history_count(const NumList *indices, size_t cells, NumList *outputs);
MUST_USE bool history_chain(const NumList *pairs, size_t cells, NumList *outputs);
MUST_USE bool history_gaps(NumPool *numbers, const NumList *indices, Num first, NumList *outputs);

#endif
