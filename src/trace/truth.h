// Functions of three bits as one rank-1 constraint: (scale * out + shift) * factor = product.
//
// One answer: the three are linear in the bits, and the factor is not zero for any of their eight
// values, so the constraint can be solved for `out`.
#ifndef ASSIGNER_TRACE_TRUTH_H
#define ASSIGNER_TRACE_TRUTH_H

#include <stdbool.h>
#include <stdint.h>

// Bit x + 2y + 4z of a truth table is the function's value at (x, y, z).
enum { TRUTH_INPUTS = 3, TRUTH_ROWS = 1 << TRUTH_INPUTS, TRUTH_TABLES = 1 << TRUTH_ROWS };

// In a field of this many bits, none of the small numbers below is zero.
enum { TRUTH_FIELD_BITS = 8 };

// Each linear form is the coefficients of x, y and z, and then a constant.
typedef struct {
    int scale;
    int shift[TRUTH_INPUTS + 1];
    int factor[TRUTH_INPUTS + 1];
    int product[TRUTH_INPUTS + 1];
} TruthConstraint;

// Tries the candidate factor with this number. True only if the result holds on all eight rows.
bool truth_solve(uint32_t table, uint32_t candidate, TruthConstraint *constraint);

#define TRUTH_NO_CANDIDATE UINT32_MAX

// The first candidate that works, if any: the AND of three bits has none, and takes two
// constraints.
uint32_t truth_find_candidate(uint32_t table);

// Starts as {0}.
typedef struct {
    uint32_t candidates[TRUTH_TABLES]; // plus two
} TruthCache;

static inline uint32_t truth_candidate(TruthCache *cache, uint32_t table) {
    if (!cache->candidates[table]) {
        cache->candidates[table] = truth_find_candidate(table) + 2;
    }
    return cache->candidates[table] - 2;
}

#endif
