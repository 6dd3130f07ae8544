// Shows that variables are determined by others, whatever values those have.
//
// It reasons about the differences between two solutions. A determined variable has none. Where the
// others occur only linearly, their weighted differences add up to zero. If that sum cannot wrap, a
// term that would outweigh all the rest must be zero itself, and each is a multiple of what divides
// all the rest.
#ifndef ASSIGNER_AUDIT_MARKER_H
#define ASSIGNER_AUDIT_MARKER_H

#include "audit/deducer.h"

// A difference is 0, or else congruent to stride * t for some t with least <= |t| <= most.
typedef struct {
    Num stride;
    Num least;
    Num most;
} Gap;

typedef struct Weighted Weighted;

// It speaks of any two solutions that lie within the deducer's domains, and that agree on the
// variables which the caller marked.
typedef struct {
    Deducer *deducer;
    bool *is_determined; // by variable
    VariableList found;  // those marked since the caller last emptied it
    Gap *gaps;
    Weighted *terms;
    bool *is_queued; // by constraint
    Queue queue;
} Marker;

// Queues every constraint that is awake. Until it is freed, which it needs in any case, the marker
// has the deducer's trail. False only when out of memory.
MUST_USE bool marker_init(Marker *marker, Deducer *deducer);
void marker_free(Marker *marker);

void marker_queue(Marker *marker, uint32_t constraint);
void marker_mark(Marker *marker, Variable variable);

// Takes in what the deducer has learnt, whose queues must be empty unless its steps are spent. Then
// marks all that follows.
void marker_run(Marker *marker);

#endif
