// Proves that loads from an array return what was stored, at a constant cost per access, with
// records in a tally.
#ifndef ASSIGNER_TRACE_PASSES_MEMORY_TALLY_H
#define ASSIGNER_TRACE_PASSES_MEMORY_TALLY_H

#include "trace/tally.h"

typedef struct {
    Term index;
    Term found; // a guess at what was there
    Term left;
    bool is_store;
    uint32_t site;
} TalliedAccess;

// Set the members up to `blanks` and zero the rest.
typedef struct {
    uint32_t array; // also the kind of its records
    // The cells from `begin` to `end` each have a record. Indices from `end` on may be far apart:
    // the prover names those that it needs, and they start as zero.
    uint32_t begin;
    uint32_t end;
    bool is_lookup;    // nothing is stored after the start, and all indices are below `end`
    bool blanks;       // a store does not guess what it overwrites
    const Term *cells; // what they start as, by index
    Num high;          // of all values so far
    VEC(TalliedAccess) accesses;
    Term last_advice;
} MemoryTally;

// Before the first access. `cells` must outlive the memory.
void memory_tally_start(Trace *trace, MemoryTally *memory, const Term *cells);

void memory_tally_store(Trace *trace, MemoryTally *memory, Term index, Term value);

// A guess, which means nothing until the memory and the tally are closed.
Term memory_tally_load(Trace *trace, MemoryTally *memory, Term index);

// Adds the records, and frees the memory.
void memory_tally_close(Tally *tally, MemoryTally *memory);

#endif
