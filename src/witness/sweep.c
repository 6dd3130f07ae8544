#include "witness/sweep.h"

#include <pthread.h>
#include <stdatomic.h>

#include "witness/workers.h"

typedef struct {
    Sweep sweep;
    _Atomic uint64_t next;
    _Atomic uint64_t failed; // the start of the first share that failed, or the count
    pthread_mutex_t lock;    // for changing that, and the error
    Diag error;
} Sweeping;

// Shares are taken in order, so all those before a failed one are checked to their end.
static void *check_shares(void *context) {
    Sweeping *sweeping = context;
    const Sweep *sweep = &sweeping->sweep;
    uint64_t first = 0;
    while ((first = atomic_fetch_add(&sweeping->next, sweep->share)) < sweeping->failed) {
        Diag error = {0};
        uint64_t end = sweep->count - first < sweep->share ? sweep->count : first + sweep->share;
        if (!sweep->check(sweep->context, first, end, &error)) {
            (void)pthread_mutex_lock(&sweeping->lock);
            if (first < sweeping->failed) {
                sweeping->failed = first;
                sweeping->error = error;
            }
            (void)pthread_mutex_unlock(&sweeping->lock);
        }
    }
    return NULL;
}

bool sweep_run(Sweep sweep, unsigned threads, Diag *diag) {
    if (threads == 1 || sweep.count <= sweep.share) {
        return sweep.check(sweep.context, 0, sweep.count, diag);
    }
    Sweeping sweeping = {.sweep = sweep, .failed = sweep.count, .lock = PTHREAD_MUTEX_INITIALIZER};
    workers_run(threads, (sweep.count - 1) / sweep.share + 1, check_shares, &sweeping);
    (void)pthread_mutex_destroy(&sweeping.lock);
    if (sweeping.failed < sweep.count && diag_ok(diag)) {
        *diag = sweeping.error;
    }
    return sweeping.failed == sweep.count;
}
