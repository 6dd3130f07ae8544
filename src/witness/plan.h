// A plan: the steps that compute every wire of a circuit from its inputs.
#ifndef ASSIGNER_WITNESS_PLAN_H
#define ASSIGNER_WITNESS_PLAN_H

#include "support/num.h"

typedef uint32_t Wire;

#define NO_WIRE UINT32_MAX

typedef struct {
    Num coefficient;
    Wire wire;
} LinearTerm;

// A constant plus multiples of distinct wires, in increasing order. NULL stands for zero. Numbers
// are at most half the modulus in magnitude.
typedef struct {
    Num constant;
    uint32_t count;
    LinearTerm terms[];
} Linear;

// left * right + rest. Without a product, both factors are NULL.
typedef struct {
    const Linear *left;
    const Linear *right;
    const Linear *rest;
} Form;

// Where a step reads a form as an integer, it takes the least natural residue. A source must fit
// its `count` or its widths in every honest run, until a requirement fails.
typedef enum {
    STEP_INPUT,    // wire = input number `index`
    STEP_COMPUTE,  // wire = source, which fits `count` bits unless that is 0
    STEP_SPLIT,    // `count` wires = the source, cut into the widths from widths[index]
    STEP_IS_ZERO,  // wire = whether the source is zero
    STEP_INVERT,   // wire = 1 / source, or zero
    STEP_AND,      // wire = the bitwise AND of the source's two factors
    STEP_TRUTH,    // wire = the bit of `index` that the source numbers
    STEP_TABLE,    // wire = the entry of `table` at the source
    STEP_ARGUMENT, // adds source * 2^index to the last argument, or if `index` is 0 starts one
    STEP_ADVICE,   // hands the arguments to the advisor, as kind `count` with parameter `index`
    STEP_PICK,     // wire = bits of advice: widths[index] on has its number, output, offset, count
    STEP_REQUIRE   // failure number `index` unless the source is zero
} StepKind;

typedef struct {
    StepKind kind;
    Wire wire; // for advice, its number
    uint32_t index;
    uint32_t count;
    Form source;
} Step;

// Starts as {0}. A step reads only what earlier steps wrote.
typedef struct {
    Arena arena; // holds the linear combinations
    uint32_t wire_count;
    uint32_t advice_count;
    VEC(Step) steps;
    VEC(uint32_t) widths;
    NumList table;
} Plan;

// Reorders the steps so that inversions which do not depend on each other run as one batch.
MUST_USE bool plan_schedule(Plan *plan, Diag *diag);

void plan_free(Plan *plan);

// How many wires the step writes, from step.wire on.
uint32_t step_wire_count(const Step *step);

static inline uint32_t linear_count(const Linear *linear) {
    return linear ? linear->count : 0;
}

static inline Num linear_constant(const Linear *linear) {
    return linear ? linear->constant : NUM_ZERO;
}

#endif
