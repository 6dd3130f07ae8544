// Finds a private value that the program makes under one prover and reads under another.
//
// Such a value is usually shared, and so public. Where it needs no wire of its own, the work moves
// to the reader instead, whose table then holds the first prover's secrets. Which of the two
// happens is a matter of optimisation, so the trace is judged before that.
#ifndef ASSIGNER_BACKEND_PLONK_PARTS_CROSSING_H
#define ASSIGNER_BACKEND_PLONK_PARTS_CROSSING_H

#include "trace/trace.h"

typedef struct {
    bool exists;
    uint32_t input; // of the trace: a private one that the value depends on
    uint32_t owner; // the prover that made it, or first read it
    uint32_t reader;
    uint32_t owner_site; // where it did
    uint32_t reader_site;
} Crossing;

// For a trace that is not yet lowered. A public result may cross. Writes an owner for each input:
// the prover that reads it, or ANY_PROVER if it is public or none does.
MUST_USE bool crossing_find(Crossing *crossing, uint32_t *owners, const Trace *trace,
                            bool public_results);

#endif
