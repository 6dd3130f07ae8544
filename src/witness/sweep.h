// Checks many items on several threads, and reports what checking them in order would.
#ifndef ASSIGNER_WITNESS_SWEEP_H
#define ASSIGNER_WITNESS_SWEEP_H

#include "support/diag.h"

typedef struct {
    const void *context;
    // Checks the items from `first` up to `end`, in order. Threads call it at once.
    bool (*check)(const void *context, uint64_t first, uint64_t end, Diag *diag);
    uint64_t count;
    uint64_t share; // the items that a thread takes at a time
} Sweep;

// 0 threads stands for all cores.
MUST_USE bool sweep_run(Sweep sweep, unsigned threads, Diag *diag);

#endif
