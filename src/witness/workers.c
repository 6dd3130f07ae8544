#include "witness/workers.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

enum { MOST_WORKERS = 256 };

unsigned workers_available(void) {
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

void workers_run(unsigned threads, uint64_t useful, void *(*work)(void *), void *context) {
    pthread_t others[MOST_WORKERS];
    uint64_t wanted = threads || useful < 2 ? threads : workers_available();
    wanted = wanted < useful ? wanted : useful;
    unsigned started = 0;
    while (started + 1 < wanted && started < MOST_WORKERS &&
           pthread_create(&others[started], NULL, work, context) == 0) {
        started++;
    }
    work(context);
    while (started) {
        (void)pthread_join(others[--started], NULL);
    }
}
