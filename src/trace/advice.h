// Advice: values that the honest prover computes outside the circuit. Nothing here is trusted;
// whoever asks for advice also adds the requirements that leave only one answer.
#ifndef ASSIGNER_TRACE_ADVICE_H
#define ASSIGNER_TRACE_ADVICE_H

#include "support/intern.h"
#include "support/num.h"

// Arguments are natural numbers. Outputs that are not given count as zero. Saved plans hold these
// numbers: only append.
typedef enum {
    ADVICE_COPY,   // (a) gives a
    ADVICE_DIVIDE, // (a, b) gives quotient and remainder
    ADVICE_ACCESS, // (previous access, index[, value]) on array `parameter` gives what was there
    ADVICE_ROUTE,  // (distinct keys) gives the switches of the network that sorts them
    ADVICE_HINT,   // host call number `parameter`: a hint, or one that prints
    ADVICE_REDUCE, // (a, m[, excess]) gives quotient and remainder of a - excess
    ADVICE_RATIO,  // (a, b, m) gives a / b modulo m
    // The first `parameter` indices of these two are an array's cells, and the rest its accesses.
    ADVICE_COUNT, // (indices) gives how often each cell is accessed
    ADVICE_CHAIN, // (index, whether it loads, ...) gives the links of history.h
    ADVICE_GAPS,  // (indices) gives the gaps before the distinct ones from `parameter` on, in order
    ADVICE_SCOUT, // see scout.h
    // (divisor, value, room), the last two as differences of two arguments, gives the largest shift
    // up to the room that keeps |value| * 2^shift / divisor within `parameter` bits, or else 0;
    // then that quotient, its remainder, and whether the value is negative.
    ADVICE_NORMALIZE,
    // (a) gives the shift for which the square root of a * 4^shift * 2^(parameter + 1) has
    // parameter + 1 bits; then that root, and what its square lacks.
    ADVICE_ROOT
} AdviceKind;

typedef struct {
    Num index;
    uint32_t array;
    Num value;
} ArrayElement;

typedef bool HintRunner(void *context, uint32_t hint, const NumList *arguments, NumList *outputs);

// The state of one run. Set the first three members and zero the rest.
typedef struct {
    NumPool *numbers;
    HintRunner *run_hint;
    void *hint_context;
    INTERNED(ArrayElement) elements;
} Advisor;

// `advisor` is an Advisor. Appends to `outputs`.
MUST_USE bool advise(void *advisor, uint32_t kind, uint32_t parameter, const NumList *arguments,
                     NumList *outputs);

// The element's place, valid until the next call, or NULL when out of memory.
Num *advisor_element(Advisor *advisor, uint32_t array, Num index);

// Zero if b has no inverse.
Num modular_ratio(NumPool *numbers, Num a, Num b, Num modulus);

void advisor_free(Advisor *advisor);

#endif
