// Runs a plan on inputs.
#ifndef ASSIGNER_WITNESS_WITNESS_H
#define ASSIGNER_WITNESS_WITNESS_H

#include "witness/advising.h"
#include "witness/values.h"

#define NO_FAILURE UINT32_MAX

typedef struct {
    const Plan *plan;
    NumPool *numbers;
    const Num *inputs; // each below the modulus
    Adviser *advise;
    void *advisor;
    // Optional: sees each wire as it is set, and may change it to play a dishonest prover.
    void (*tamper)(void *tamperer, const Step *step, Wire wire, Values *values);
    void *tamperer;
} WitnessJob;

// Sets every wire, even past a failed requirement; `failure` gets the lowest of those.
MUST_USE bool witness_run(const WitnessJob *job, Values *values, uint32_t *failure);

#endif
