// What a run of a segment leaves behind, and the unit that is made of it.
#ifndef ASSIGNER_INTERP_POOLS_BODY_H
#define ASSIGNER_INTERP_POOLS_BODY_H

#include "interp/machine/machine.h"
#include "trace/scout.h"
#include "trace/tally.h"

// Some record with its count, in the trace of a segment or of the top.
typedef struct {
    Term count;
    uint32_t kind;
    size_t first;
    size_t field_count;
} Entry;

typedef struct {
    VEC(Entry);
    TermList fields;
    VEC(Range) ranges;
} EntryList;

// How many bits a guess takes, where the budget decides that.
typedef enum {
    GUESS_PLAIN,
    GUESS_TICK,
    GUESS_SIZE,
    GUESS_HEADER,
    GUESS_POINTER,
    GUESS_COUNTER,
    GUESS_SIGNED_COUNTER,
    GUESS_READS,
    GUESS_ELEMENT // of the circuit's field
} GuessKind;

enum { MOST_GUARDS = 4 };

typedef struct {
    Guard guard;
    Term condition;
} Case;

// In any of these a guess matters.
typedef struct {
    uint32_t count;
    Case cases[MOST_GUARDS];
} GuardSet;

typedef struct {
    Term pick;
    uint32_t set;
} Guess;

// From `first_node` on, the segment's nodes were made under this guard.
typedef struct {
    size_t first_node;
    Guard guard;
    const IrInstruction *start; // if it could have departed here
    uint64_t passed_bits;       // and would then have passed about so many
    bool is_in_base;
    bool repeats; // it is a departure to the same segment
} Visit;

enum { CERTAINTY = 1024 };

// If a branch has split the thread, these are the two guards from this one on.
typedef struct {
    Guard first;
    uint32_t chance; // of the first, out of CERTAINTY
} Fork;

typedef struct {
    uint32_t segment;
    uint32_t occurrence; // among the frames of one departure
} Edge;

typedef INTERNED(Edge) EdgeSet;

// What one run of a segment leaves behind.
typedef struct {
    Trace trace;
    Guards guards;
    Guard guard; // that of an instance that is in use
    uint32_t ticks;
    uint64_t travel; // in bytes: the steps of pointers that leave it unchecked
    EntryList entries;
    INTERNED(Guess) guesses;
    VEC(GuardSet) guard_sets;
    ScoutSegment scout;
    VEC(Visit) visits;
    VEC(Fork) forks;
    EdgeSet edges;
} Body;

void body_free(Body *body);

static inline Record entry_record(const EntryList *entries, Entry entry) {
    return (Record){entry.kind, entry.field_count, entries->ranges.items + entry.first,
                    entries->fields.items + entry.first};
}

// By node: how often the constraints use it. The caller frees the result, which is NULL on error.
uint32_t *body_count_uses(const Body *body);

GuessKind guess_kind(const Trace *trace, Term free_node);

// Whether the prover chooses the node's value.
static inline bool node_is_free(Node node) {
    return node.op == OP_PICK || node.op == OP_RATIO;
}

// instance.c

// The bits of the guesses whose kind leaves them to the budget.
typedef struct {
    uint32_t tick_bits;
    uint32_t size_bits;
    uint32_t counter_bits;
    uint32_t read_bits;
    uint32_t number_bits; // of an allocation; 0 to leave pointers whole
} Widths;

// Those of a usual budget, for estimates that must not follow the real one.
enum {
    USUAL_TICK_BITS = 15,
    USUAL_SIZE_BITS = 11,
    USUAL_COUNTER_BITS = 17,
    USUAL_READ_BITS = 12,
    USUAL_NUMBER_BITS = 16
};

// Makes the segment's unit, and gives the scout its ports as outputs. After them the unit takes
// the challenge; it gives the sum of its fractions. `misfit` is the flag for a value too wide.
void instance_build(Body *body, Widths widths, uint32_t misfit, Unit *unit);

// For fitting, gives the scout two outputs: the OR of the sizes, and that of the pointers.
void instance_measure(Body *body);

#endif
