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

// The tables of x, y and z.
static const uint8_t TRUTH_COLUMNS[TRUTH_INPUTS] = {0xaa, 0xcc, 0xf0};

static inline uint64_t choose_bits(uint64_t chooser, uint64_t if_clear, uint64_t if_set) {
    return if_clear ^ (chooser & (if_clear ^ if_set));
}

// The function of one word that the low two rows of a table describe.
static inline uint64_t apply_rows(uint32_t rows, uint64_t x) {
    return choose_bits(x, -(uint64_t)(rows & 1), -(uint64_t)(rows >> 1 & 1));
}

// Applies a table to each bit of three words. Given three tables, that composes them.
static inline uint64_t truth_apply(uint32_t table, uint64_t x, uint64_t y, uint64_t z) {
    return choose_bits(z, choose_bits(y, apply_rows(table, x), apply_rows(table >> 2, x)),
                       choose_bits(y, apply_rows(table >> 4, x), apply_rows(table >> 6, x)));
}

static inline uint32_t truth_compose(uint32_t table, const uint32_t operands[TRUTH_INPUTS]) {
    return truth_apply(table, operands[0], operands[1], operands[2]) % TRUTH_TABLES;
}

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
