// The few constants that a term can be. Ranges say little about a choice among allocations.
#ifndef ASSIGNER_INTERP_MEMORY_CANDIDATES_H
#define ASSIGNER_INTERP_MEMORY_CANDIDATES_H

#include "trace/trace.h"

typedef struct {
    uint32_t first;
    uint16_t count; // 0 if there are too many
    bool is_done;
} CandidateSpan;

typedef struct {
    VEC(CandidateSpan) spans; // by node
    NumList values;
    uint64_t steps;      // a measure of work
    uint64_t most_steps; // after which no more are found, since the run is about to be refused
} Candidates;

// Fills `found` in rising order, and leaves it empty if there are too many.
void candidates_of(Candidates *candidates, Trace *trace, Term term, NumList *found);

// Says that a new node equals one of the terms, wherever it matters.
void candidates_among(Candidates *candidates, Trace *trace, Term node, const TermList *terms);

void candidates_free(Candidates *candidates);

#endif
