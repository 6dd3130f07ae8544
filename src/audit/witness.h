// Runs witness steps one by one, with every wire open to tampering. It is the audit's oracle: what
// is written or proved comes from a plan.
#ifndef ASSIGNER_AUDIT_WITNESS_H
#define ASSIGNER_AUDIT_WITNESS_H

#include "audit/values.h"
#include "circuit/advising.h"

typedef struct {
    const Steps *steps;
    NumPool *numbers;
    const Num *inputs; // each below the modulus
    Adviser *advise;
    void *advisor;
    // Optional: sees each wire as it is set, and may change it to play a dishonest prover. The
    // step's own wires count from the values' `base`.
    void (*tamper)(void *tamperer, const Step *step, Wire wire, Values *values);
    void *tamperer;
} WitnessJob;

// Sets every wire, even past a failed requirement; `failure` gets the lowest of those. Steps with
// calls need values that have their units.
MUST_USE bool witness_run(const WitnessJob *job, Values *values, uint32_t *failure);

#endif
