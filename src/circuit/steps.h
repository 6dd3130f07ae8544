// The witness steps, which compute every wire of a circuit from its inputs.
#ifndef ASSIGNER_CIRCUIT_STEPS_H
#define ASSIGNER_CIRCUIT_STEPS_H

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
// its `bits` or its widths in every honest run, until a requirement fails.
typedef enum {
    STEP_INPUT,    // wire = that `input`
    STEP_COMPUTE,  // wire = source, which fits `bits` bits unless that is 0
    STEP_SPLIT,    // `part_count` wires = the source, cut into the widths from `first_width` on
    STEP_IS_ZERO,  // wire = whether the source is zero
    STEP_INVERT,   // wire = 1 / source, or zero
    STEP_AND,      // wire = the bitwise AND of the source's two factors
    STEP_BITWISE,  // wire = `truth_table` of the source's three parts, bit by bit; see step_flips
    STEP_BIT,      // wire = bit `shift` of the source, which is the wire of a STEP_BITWISE
    STEP_TABLE,    // wire = the entry of `table` at the source
    STEP_ARGUMENT, // adds source * 2^shift to the last argument, or if `shift` is 0 starts one
    STEP_ADVICE,   // hands the arguments to the advisor, with `advice_kind` and `parameter`
    STEP_PICK,    // wire = bits of advice, whose number, output, offset, count are `first_width` on
    STEP_REQUIRE, // that `failure`, unless the source is zero
    STEP_CALL     // `part_count` wires = the outputs of that `call`
} StepKind;

typedef struct {
    StepKind kind;
    Wire wire; // for advice, its number
    union {
        uint32_t input;
        uint32_t first_width; // in Steps.widths
        uint32_t shift;
        uint32_t parameter;
        uint32_t failure;
        uint32_t call;
    };
    union {
        uint32_t bits;
        uint32_t part_count;
        uint32_t advice_kind;
        uint32_t truth_table;
    };
    Form source;
} Step;

#define NO_FAILURE UINT32_MAX

typedef struct {
    Wire wire;
    uint32_t input;
} InputWire;

typedef VEC(InputWire) InputWireList;

typedef VEC(Wire) WireList;

// Runs a unit's steps on wires of its own. Their inputs are the arguments, and the failures that
// they require count from `first_failure`. Its advice has nothing to do with any other's.
typedef struct {
    uint32_t unit;
    uint32_t instance; // among that unit's, from 0
    uint32_t first_argument;
    uint32_t argument_count;
    uint32_t first_failure;
} UnitCall;

// A whole port or result. Without lookups, the constraints may share its bits instead.
typedef struct {
    Wire wire;
    uint32_t bits; // it fits so many
} UnitWord;

// Starts as {0}. A step reads only what earlier steps wrote.
typedef struct {
    VEC(Step);
    Arena arena; // holds the linear combinations
    uint32_t wire_count;
    uint32_t advice_count;
    VEC(uint32_t) widths;
    NumList table;
    InputWireList inputs;
    // Of the circuit's own steps:
    bool has_challenge; // see trace/tally.h
    VEC(UnitCall) calls;
    WireList arguments;
    // Of a unit's:
    VEC(UnitWord) ports; // by input
    VEC(UnitWord) outputs;
} Steps;

// Reorders the steps so that inversions, and calls, which do not depend on each other come together
// before anything reads them, and can run as one batch.
MUST_USE bool steps_schedule(Steps *steps, Diag *diag);

void steps_free(Steps *steps);

// How many wires the step writes, from step.wire on.
uint32_t step_wire_count(const Step *step);

// The bits that a STEP_BITWISE complements last. Its operands are sums of bits, in the order of
// their weights, which are powers of two below 2^64. Only a STEP_BIT reads its wire, at one of
// those.
static inline uint64_t step_flips(const Steps *steps, const Step *step) {
    const uint32_t *halves = steps->widths.items + step->first_width;
    return (uint64_t)halves[1] << 32 | halves[0];
}

// Whether it is 1 or -1, and so needs neither a product nor an inverse.
static inline bool coefficient_is_unit(Num coefficient) {
    return num_is(coefficient, 1) || num_is(coefficient, -1);
}

static inline uint32_t linear_count(const Linear *linear) {
    return linear ? linear->count : 0;
}

static inline Num linear_constant(const Linear *linear) {
    return linear ? linear->constant : NUM_ZERO;
}

#endif
