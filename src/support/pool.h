// Spreads numbered items over threads, and fails as doing them in order would.
#ifndef ASSIGNER_SUPPORT_POOL_H
#define ASSIGNER_SUPPORT_POOL_H

#include "support/diag.h"

// The items from `first` up to `end`. No two tasks run at once with the same `worker`, which is
// below pool_workers, so it can choose a thread's own scratch memory.
typedef struct {
    uint64_t first;
    uint64_t end;
    unsigned worker;
} PoolTask;

typedef struct {
    void *context;
    bool (*run)(void *context, PoolTask task, Diag *diag);
    uint64_t count;
    uint64_t share; // the items of one task, at least 1; the last task may have fewer
} PoolJob;

// The cores that this process may use, which a scheduler may have limited.
unsigned pool_cores(void);

// How many threads pool_run uses at most: 1 or more.
unsigned pool_workers(PoolJob job, unsigned threads);

// `threads` counts the caller, and 0 stands for all cores; fewer work if the system refuses some.
// Tasks start in order, and none after one has failed. The error is that of the first to fail in
// that order, and all before it have run.
MUST_USE bool pool_run(PoolJob job, unsigned threads, Diag *diag);

#endif
