// Notices the calls and loops that make many nodes again and again, and turns them into units.
#ifndef ASSIGNER_INTERP_UNITS_REPEATS_H
#define ASSIGNER_INTERP_UNITS_REPEATS_H

#include "interp/machine/machine.h"

// For the machine of one attempt. NULL when out of memory.
Repeater *repeater_new(const Execution *execution);
void repeater_free(Repeater *repeater);

#endif
