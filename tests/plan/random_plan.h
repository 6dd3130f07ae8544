// Random steps, each wire with the value that GMP's integers give it. Widths are claimed as tightly
// as that one run allows, which is more than a trace would dare.
#ifndef ASSIGNER_TESTS_RANDOM_PLAN_H
#define ASSIGNER_TESTS_RANDOM_PLAN_H

#include "audit/witness.h"
#include "field/field.h"

typedef struct {
    const Field *field;
    uint64_t seed;
    Diag diag;
    NumPool numbers;
    Num modulus;
    Steps steps;
    NumList values; // by wire
    NumList inputs;
    VEC(uint32_t) input_widths;
    VEC(Wire) bits; // wires that are 0 or 1
    uint32_t failure;
} RandomPlan;

// For the wire of a STEP_BITWISE, which only its bits may read.
#define NO_VALUE num_small(-1)

static inline bool has_value(const RandomPlan *made, Wire wire) {
    return !num_equal(made->values.items[wire], NO_VALUE);
}

// It must not move.
void random_plan_init(RandomPlan *made, const Field *field, uint64_t seed, uint32_t steps);
void random_plan_free(RandomPlan *made);

#endif
