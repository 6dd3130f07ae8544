// Adds up sparse linear combinations modulo the prime, at a constant cost for each term.
#ifndef ASSIGNER_BACKEND_R1CS_ACCUMULATOR_H
#define ASSIGNER_BACKEND_R1CS_ACCUMULATOR_H

#include "circuit/builder.h"

// A longer equation is neither substituted nor expanded, or a running sum would make the system
// grow quadratically.
enum { LONGEST_SUM = 400 };

typedef struct {
    Builder *builder;
    Num constant;
    Num *coefficients; // by wire
    bool *is_held;     // by wire
    WireList arrivals; // a wire is appended when it becomes held; the caller empties the list
} Accumulator;

// It takes the wires that the builder has now, and is the caller's to free even on failure.
MUST_USE bool accumulator_init(Accumulator *sum, Builder *builder);
void accumulator_free(Accumulator *sum);

void accumulator_add_term(Accumulator *sum, LinearTerm term, Num factor);
void accumulator_add(Accumulator *sum, const Linear *linear, Num factor);

// Removes the wire's term, whose coefficient may have cancelled to zero.
static inline LinearTerm accumulator_take(Accumulator *sum, Wire wire) {
    LinearTerm term = {sum->coefficients[wire], wire};
    sum->coefficients[wire] = NUM_ZERO;
    sum->is_held[wire] = false;
    return term;
}

#endif
