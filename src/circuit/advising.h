// The advice of one run: its arguments are gathered, and its outputs kept for later picks.
#ifndef ASSIGNER_CIRCUIT_ADVISING_H
#define ASSIGNER_CIRCUIT_ADVISING_H

#include "kernels/table.h"
#include "support/num.h"

// Appends the outputs of a piece of advice.
typedef bool Adviser(void *advisor, uint32_t kind, uint32_t parameter, const NumList *arguments,
                     NumList *outputs);

// Functions yield false when out of memory.
typedef struct {
    NumPool *numbers;
    Adviser *advise;
    void *advisor;
    NumList arguments; // the last is still in `open`
    mpz_t open;
    mpz_t shifted;
    NumList outputs;    // of all advice so far
    VEC(size_t) bounds; // where each one's outputs end
} Advising;

void advising_init(Advising *advising, NumPool *numbers, Adviser *advise, void *advisor);

// Adds number * 2^shift to the last argument, or if `shift` is 0 starts one.
MUST_USE bool advising_add(Advising *advising, const Limb *number, size_t limbs, uint32_t shift);
MUST_USE bool advising_ask(Advising *advising, uint32_t kind, uint32_t parameter);

typedef struct {
    uint32_t advice;
    uint32_t output;
    uint32_t offset;
    uint32_t count;
} PickedBits;

// Fills all the limbs. An output that was not given is zero.
void advising_pick(Advising *advising, PickedBits picked, Limb *result, size_t limbs);

// Forgets all advice so far.
void advising_restart(Advising *advising);

void advising_free(Advising *advising);

#endif
