#include "trace/truth.h"

static const int SLOPES[] = {1, -1, 2, -2, 3, -3};

enum { SLOPE_COUNT = sizeof SLOPES / sizeof *SLOPES, LARGEST_CONSTANT = 7 };

static int evaluate(const int form[TRUTH_INPUTS + 1], uint32_t row) {
    int value = form[TRUTH_INPUTS];
    for (uint32_t i = 0; i < TRUTH_INPUTS; i++) {
        value += row >> i & 1 ? form[i] : 0;
    }
    return value;
}

static int left_side(const TruthConstraint *constraint, uint32_t table, uint32_t row) {
    int out = (int)(table >> row & 1);
    return (constraint->scale * out + evaluate(constraint->shift, row)) *
           evaluate(constraint->factor, row);
}

// out * factor is a polynomial in the bits. If it has no cubic term, the shift can cancel its three
// quadratic ones, and what is left is the product.
bool truth_solve(uint32_t table, uint32_t candidate, TruthConstraint *constraint) {
    int *factor = constraint->factor;
    *constraint = (TruthConstraint){.scale = 2};
    for (uint32_t i = 0; i < TRUTH_INPUTS; i++, candidate /= SLOPE_COUNT) {
        factor[i] = SLOPES[candidate % SLOPE_COUNT];
        constraint->scale *= factor[i];
    }
    factor[TRUTH_INPUTS] = (int)candidate + 1;
    int values[TRUTH_ROWS];
    for (uint32_t row = 0; row < TRUTH_ROWS; row++) {
        values[row] = table >> row & 1 ? evaluate(factor, row) : 0;
    }
    int weights[TRUTH_INPUTS];
    for (uint32_t i = 0; i < TRUTH_INPUTS; i++) {
        uint32_t first = 1U << (i + 1) % TRUTH_INPUTS;
        uint32_t second = 1U << (i + 2) % TRUTH_INPUTS;
        weights[i] =
            factor[i] * (values[first | second] - values[first] - values[second] + values[0]);
    }
    for (uint32_t i = 0; i < TRUTH_INPUTS; i++) {
        constraint->shift[i] = factor[i] * (2 * weights[i] - weights[0] - weights[1] - weights[2]);
    }
    constraint->product[TRUTH_INPUTS] = left_side(constraint, table, 0);
    for (uint32_t i = 0; i < TRUTH_INPUTS; i++) {
        constraint->product[i] =
            left_side(constraint, table, 1U << i) - left_side(constraint, table, 0);
    }
    bool holds = true;
    for (uint32_t row = 0; row < TRUTH_ROWS; row++) {
        holds = holds && evaluate(factor, row) != 0 &&
                left_side(constraint, table, row) == evaluate(constraint->product, row);
    }
    return holds;
}

uint32_t truth_find_candidate(uint32_t table) {
    TruthConstraint constraint;
    for (uint32_t candidate = 0;
         candidate < SLOPE_COUNT * SLOPE_COUNT * SLOPE_COUNT * LARGEST_CONSTANT; candidate++) {
        if (truth_solve(table, candidate, &constraint)) {
            return candidate;
        }
    }
    return TRUTH_NO_CANDIDATE;
}
