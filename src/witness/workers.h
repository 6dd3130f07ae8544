// Runs one function on several threads.
#ifndef ASSIGNER_WITNESS_WORKERS_H
#define ASSIGNER_WITNESS_WORKERS_H

#include <stdint.h>

// The cores that this process may use, which a scheduler may have limited.
unsigned workers_available(void);

// Returns when all are done. `threads` counts the caller, and 0 stands for all cores. No more than
// `useful` start, and fewer if the system refuses, so each must take tasks until none is left.
void workers_run(unsigned threads, uint64_t useful, void *(*work)(void *), void *context);

#endif
