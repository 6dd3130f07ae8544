// What the steps of packing share.
#ifndef ASSIGNER_BACKEND_R1CS_PACK_PACKER_H
#define ASSIGNER_BACKEND_R1CS_PACK_PACKER_H

#include "backend/r1cs/accumulator.h"

enum { FUNCTION_INPUTS = 3 };

// An equation whose one solution for `out`, whatever the input bits are, is the table's entry.
typedef struct {
    Wire out;
    Wire inputs[FUNCTION_INPUTS]; // in increasing order; input i is bit i of a row's number
    uint32_t count;
    uint32_t table;
    uint32_t equation;
    uint32_t uses;  // sums that hold it
    uint32_t owner; // the XOR of their numbers
    Num weight;     // in its one sum, before fusing
    uint32_t round; // the last round of matching that gave it a partner
} BitFunction;

// A linear equation over bits alone.
typedef struct {
    const Linear *zero;
    uint32_t equation;
    uint32_t host; // its own number, or that of the sum that it was fused into
    Num scale;     // its factor there
    Num bound;     // on its magnitude as an integer
    bool is_fused;
    bool is_changed;
} BitSum;

// An equation that does no more than name a linear combination of earlier names and bits.
typedef struct {
    Wire wire;
    uint32_t equation;
} Definition;

typedef struct {
    const Linear *expansion; // over bits, if it has a definition
    uint32_t function;       // plus one, if it is one's output
    bool is_bit;
    bool is_pinned; // used by something other than definitions and sums
    bool is_gone;
} PackWire;

typedef enum { EQUATION_OTHER, EQUATION_UNDERSTOOD, EQUATION_DROPPED } EquationRole;

typedef struct {
    Builder *builder;
    Arena arena;
    PackWire *wires; // of the plan before packing
    uint8_t *roles;  // by equation before packing
    VEC(BitFunction) functions;
    VEC(Definition) definitions; // each after those that it reads
    VEC(BitSum) sums;
    Accumulator collected;
    uint64_t budget; // terms that expansion may still read, which keeps it linear
    size_t pairs;
} Packer;

// The steps, in order.
void pack_find_functions(Packer *packer);
void pack_find_sums(Packer *packer);
void pack_separate_sums(Packer *packer);
void pack_match(Packer *packer);

void pack_pin(Packer *packer, const Linear *linear, Wire except);

// a + factor * b, in the packer's arena.
const Linear *pack_combine(Packer *packer, const Linear *a, const Linear *b, Num factor);

// The function that this wire is the output of, if only sums need it.
static inline BitFunction *pack_summand(const Packer *packer, Wire wire) {
    const PackWire *known = &packer->wires[wire];
    return known->function && !known->is_pinned ? &packer->functions.items[known->function - 1]
                                                : NULL;
}

#endif
