#include "support/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_WORKERS = 1024 };

typedef struct {
    PoolJob job;
    _Atomic unsigned workers;
    _Atomic uint64_t next;
    _Atomic uint64_t failed; // the start of the first task that failed, or the count
    pthread_mutex_t lock;    // for changing that, and the error
    Diag *diag;
    bool had_error;
} Pool;

unsigned pool_cores(void) {
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

unsigned pool_workers(PoolJob job, unsigned threads) {
    if (job.count <= job.share) {
        return 1;
    }
    uint64_t tasks = (job.count - 1) / job.share + 1;
    unsigned wanted = threads ? threads : pool_cores();
    wanted = wanted < MOST_WORKERS ? wanted : MOST_WORKERS;
    return wanted < tasks ? wanted : (unsigned)tasks;
}

static void *work(void *context) {
    Pool *pool = context;
    const PoolJob job = pool->job;
    PoolTask task = {.worker = pool->workers++};
    Diag error = {0};
    while ((task.first = atomic_fetch_add(&pool->next, job.share)) < pool->failed) {
        task.end = job.count - task.first < job.share ? job.count : task.first + job.share;
        if (job.run(job.context, task, &error)) {
            continue;
        }
        (void)pthread_mutex_lock(&pool->lock);
        if (task.first < pool->failed) {
            pool->failed = task.first;
            if (!pool->had_error) {
                *pool->diag = error;
            }
        }
        (void)pthread_mutex_unlock(&pool->lock);
    }
    return NULL;
}

bool pool_run(PoolJob job, unsigned threads, Diag *diag) {
    Pool pool = {.job = job,
                 .failed = job.count,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .diag = diag,
                 .had_error = !diag_ok(diag)};
    pthread_t others[MOST_WORKERS];
    unsigned wanted = pool_workers(job, threads);
    unsigned started = 0;
    while (started + 1 < wanted && pthread_create(&others[started], NULL, work, &pool) == 0) {
        started++;
    }
    work(&pool);
    while (started) {
        (void)pthread_join(others[--started], NULL);
    }
    (void)pthread_mutex_destroy(&pool.lock);
    return pool.failed == job.count;
}
