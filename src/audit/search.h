// Case splits, for what propagation leaves open. The domains hold what a forgery can have: a case
// is closed if it is contradictory, or if it has the honest results and those are right.
#ifndef ASSIGNER_AUDIT_SEARCH_H
#define ASSIGNER_AUDIT_SEARCH_H

#include "audit/audit.h"
#include "audit/deducer.h"

// Sorts guesses as they were made, and the parts of one from the most significant down. An order
// can cost time, but never soundness, so this may trust the plan.
typedef struct {
    uint32_t time; // the wires that the top had made by then
    Wire group;    // the first wire of the guess
    uint32_t output;
    uint32_t offset;
    Variable variable;
} Rank;

typedef struct {
    Audit *audit;
    Deducer deducer;
    Rank *wire_ranks;
    VEC(Rank) open; // the unknowns that may matter, in order
} Search;

typedef enum { CASE_OPEN, CASE_CLOSED, CASE_FORGED } Outcome;

// order.c

int compare_ranks(const void *first, const void *second);

// Lists the unknowns that some chain of constraints ties to a result; or all, if the run must fail.
MUST_USE bool search_list_open(Search *search);

// search.c

// Propagates, without any split.
Outcome search_settle(Search *search);

typedef struct {
    uint64_t steps;    // for each side of a probe
    uint32_t depth;    // of further splits
    uint64_t patience; // a sweep ends after so many probes in a row that learn nothing
} Effort;

// Tries to rule out every value but the honest one, for each open unknown in turn.
Outcome search_sweep(Search *search, Effort effort, bool *has_learnt);

// attack.c

// Runs the plan with one open guess changed at a time, for about `budget` steps.
Outcome search_attack(Search *search, uint64_t budget);

#endif
