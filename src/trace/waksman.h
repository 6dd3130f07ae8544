// Waksman's permutation network, for any number of items: about n log2 n - 0.9 n switches, each of
// which passes two items straight or crossed. Any setting permutes, and some setting sorts.
#ifndef ASSIGNER_TRACE_WAKSMAN_H
#define ASSIGNER_TRACE_WAKSMAN_H

#include "support/num.h"

// Called once per switch, in a fixed order, to replace the two items by what comes out.
typedef void WaksmanSwitch(void *context, Num *first, Num *second);

// These fail only when out of memory.
MUST_USE bool waksman_apply(Num *items, size_t count, WaksmanSwitch *visit, void *context);

// Appends 1 for each switch that must cross and 0 for each other, so that the keys come out sorted.
MUST_USE bool waksman_route(const Num *keys, size_t count, NumList *settings);

#endif
