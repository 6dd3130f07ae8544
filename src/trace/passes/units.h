// Decides which calls stay, and lowers their units.
#ifndef ASSIGNER_TRACE_PASSES_UNITS_H
#define ASSIGNER_TRACE_PASSES_UNITS_H

#include "trace/passes/inline.h"

typedef enum {
    KEEP_NONE,
    KEEP_WORTHWHILE, // those that are called often, and cost the circuit next to nothing
    KEEP_ALL
} UnitChoice;

// Comes before trace_lower. Afterwards `units` holds just what the trace still calls: lowered units
// that call nothing, and compute only what their callers use. A trace without calls is not touched.
MUST_USE bool trace_settle_units(Trace *trace, UnitList *units, UnitChoice choice, SiteMover sites);

// Of a finished unit that calls nothing. It also chooses the shapes of the ports and results.
MUST_USE bool unit_lower(Unit *unit);

#endif
