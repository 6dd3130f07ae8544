// One short timed run.
#ifndef ASSIGNER_BENCH_KERNELS_TIMING_H
#define ASSIGNER_BENCH_KERNELS_TIMING_H

#include "contender.h"

typedef enum {
    LATENCY,    // each call takes the result of the one before
    THROUGHPUT, // calls on independent elements
    ARRAY,      // one call for all elements
    MEASURE_COUNT,
} Measure;

double nanoseconds(void);

// Nanoseconds per element. Changes the workload's elements.
double time_once(const Contender *contender, BenchOperation operation, Measure measure,
                 Workload *work);

#endif
