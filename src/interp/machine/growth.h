// What a run keeps so that it can say why it grew too large. Every run pays for this, so it is
// little: a number in each node, and a record for each loop and each chain of calls. None of it
// depends on a private value.
//
// A node's site is that of its instruction, plus one, if the job keeps sites. Otherwise it is a
// *spot*: the first spot of its call's scope, plus the index of the instruction. 0 is neither.
#ifndef ASSIGNER_INTERP_MACHINE_GROWTH_H
#define ASSIGNER_INTERP_MACHINE_GROWTH_H

#include "ir/ir.h"
#include "support/intern.h"

// The source of a private value is a parameter, counted from 1, or one of these.
enum {
    SOURCE_NONE = 0,
    SOURCE_UNNAMED = INT32_MAX - 1, // the prover, or an input that is too far back
    SOURCE_PORT = INT32_MAX         // of a unit; the same code outside it may tell more
};

// How far a loop or a recursion has gone.
typedef struct {
    uint64_t most;   // rounds, or levels
    uint32_t source; // of a private value that may end it
} RepeatStats;

// All the calls of a function from one spot. A recursion stays in its first scope.
typedef struct {
    const IrFunction *function;
    uint32_t caller; // a spot
    uint32_t first_spot;
} CallScope;

typedef struct {
    uint64_t bytes;
    const IrGlobal *global; // or NULL
    uint32_t site;          // as a node has it
    bool has_unknown_size;
    uint32_t source; // of that size
} LargestAllocation;

enum { GROWTH_SAMPLES = 2048 };

// The sites of some nodes, which are spread evenly over the trace.
typedef struct {
    uint64_t operations; // that they stand for; a call of a unit counts as all of its nodes
    uint32_t count;
    uint32_t sites[GROWTH_SAMPLES];
} TraceSample;

typedef struct {
    INTERNED(CallScope) scopes; // in the order of their spots
    VEC(RepeatStats *) stats; // by function, as far as needed: of each loop, then of its recursion
    LargestAllocation largest;
    TraceSample sample;
} Growth;

// Leaves it empty.
void growth_free(Growth *growth);

#endif
