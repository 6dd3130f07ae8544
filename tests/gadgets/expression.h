// A seeded random graph over all the trace's constructors. GMP computes each term's value on a few
// sample inputs as it is added, knowing nothing of how the trace simplified it.
#ifndef ASSIGNER_TESTS_EXPRESSION_H
#define ASSIGNER_TESTS_EXPRESSION_H

#include "rig.h"

enum { SAMPLES = 6 };

typedef struct {
    Term term;
    Num values[SAMPLES];
} Sampled;

typedef VEC(Sampled) SampledList;

typedef struct {
    Rig *rig;
    uint64_t seed;
    uint32_t bits; // the usual width
    SampledList terms;
    SampledList inputs;
    SampledList outputs;
    bool fails[SAMPLES];
} Expression;

// The rig is not yet built.
Expression expression_new(const Field *field, uint64_t seed, uint32_t bits, uint32_t size);
void expression_free(Expression *expression);

// Gives the rig the sample's inputs and expectations.
void expression_set(const Expression *expression, size_t sample);

#endif
