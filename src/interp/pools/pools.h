// Under a budget, code that the data steers costs what runs, and not all that might.
//
// The run goes on flat until a thread meets a loop or a recursion without a known end. The thread
// then *departs*: it hands over its live registers, and the rest of the program is cut into
// *segments*, each of which runs from a point to the next departures. A segment is a unit with as
// many instances as the budget gives it, its *pool*. A tally ties the instances to each other and
// to one memory. pools.c argues that this is sound, and lists the steps.
#ifndef ASSIGNER_INTERP_POOLS_POOLS_H
#define ASSIGNER_INTERP_POOLS_POOLS_H

#include "interp/machine/machine.h"

// Lets the machine's threads depart from now on. False on error.
MUST_USE bool pools_open(Machine *machine);

bool pools_have_departures(const Machine *machine);

// Once the flat run has ended: builds the pools, and gives the leaves of the result of the threads
// that departed, whose guard becomes the machine's. `sret` points to it, or else is zero.
void pools_close(Machine *machine, const IrType *type, Value sret, ValueList *result);

void pools_free(Machine *machine);

#endif
