// The advice of one run: its arguments are gathered, and its outputs kept for later picks.
#ifndef ASSIGNER_WITNESS_ADVISING_H
#define ASSIGNER_WITNESS_ADVISING_H

#include "support/num.h"

// Appends the outputs of a piece of advice.
typedef bool Adviser(void *advisor, uint32_t kind, uint32_t parameter, const NumList *arguments,
                     NumList *outputs);

// Set the first three members and zero the rest. Functions yield false when out of memory.
typedef struct {
    NumPool *numbers;
    Adviser *advise;
    void *advisor;
    NumList arguments;
    NumList outputs;    // of all advice so far
    VEC(size_t) bounds; // where each one's outputs end
} Advising;

// Adds number * 2^shift to the last argument, or if `shift` is 0 starts one.
MUST_USE bool advising_add(Advising *advising, Num number, uint32_t shift);
MUST_USE bool advising_ask(Advising *advising, uint32_t kind, uint32_t parameter);

// Zero if there is no such output.
Num advising_output(const Advising *advising, uint32_t advice, uint32_t output);

void advising_free(Advising *advising);

#endif
