// A unit is a piece of the run with a trace of its own, which other traces call. It is lowered and
// laid out once, however many calls there are.
//
// Its inputs are its ports. A call passes each a term within the port's bounds, so the unit takes
// those for granted; its results have the bounds of the unit's outputs. Ports and outputs are
// residues. A unit numbers its failures from 0: the requirement that a call be 0 gives the number
// that is added to them. A unit has no arrays.
#ifndef ASSIGNER_TRACE_UNITS_H
#define ASSIGNER_TRACE_UNITS_H

#include "trace/trace.h"

// How a word crosses between a lowered unit and its caller: as one term, or as one for each bit.
typedef struct {
    uint32_t width;
    bool is_spread;
} PortShape;

typedef VEC(PortShape) PortShapeList;

typedef struct {
    Trace trace;
    // The site that its own sites lead back to. That of a call's node takes its place.
    uint32_t site;
    uint64_t size; // its nodes, and those of all that it calls
    bool is_kept;  // whole and never inlined, unless there are several provers
    // Once it is lowered. An input is still a whole port, but the outputs have been spread.
    PortShapeList ports;
    PortShapeList results;
} Unit;

// A unit calls only earlier ones.
typedef VEC(Unit) UnitList;

void unit_free(Unit *unit);
void units_free(UnitList *units);

static inline uint32_t port_term_count(PortShape shape) {
    return shape.is_spread ? shape.width : 1;
}

// An empty trace for a unit that `caller` may call.
void unit_init(Unit *unit, const Trace *caller);

// A new port, with the bounds and the privacy of `like`.
Term unit_add_port(Unit *unit, Node like);

// Drops the dead nodes and ports, and finds the size. `kept` gets the old numbers of the ports that
// stay.
typedef VEC(uint32_t) PortList;
MUST_USE bool unit_finish(Unit *unit, const UnitList *units, PortList *kept);

// Of finished units: whether they differ in nothing but their sites.
bool units_are_equal(const Unit *first, const Unit *second);

// Whether it has this many nodes of its own for each word that crosses its edge. Something is lost
// at each, as the two sides are simplified apart.
bool unit_is_dense(const Unit *unit, uint32_t nodes_per_word);

// Marks the nodes that the marked ones depend on. A result depends only on the arguments from which
// its unit computes it. Adds the number of the units' nodes that it has looked at to `work`.
MUST_USE bool trace_mark_sources(const Trace *trace, const UnitList *units, bool *is_marked,
                                 uint64_t *work);

// If the unit can fail, the caller must require this to be 0.
Term trace_call(Trace *trace, uint32_t unit, const TermList *arguments);

// `like` is the unit's output, or has its bounds.
Term trace_result(Trace *trace, Term call, uint32_t output, Node like);

#endif
