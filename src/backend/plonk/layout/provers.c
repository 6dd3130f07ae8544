#include "backend/plonk/layout/provers.h"

typedef enum { PLACEHOLDER, HALO2, PROVERS } Prover;

typedef struct {
    TableRules table;
    // The padding has at least `spare_rows`, and `rows_per_rotation` more for each offset at which
    // one witness column is read, beyond the first `free_rotations`.
    uint32_t spare_rows;
    uint32_t rows_per_rotation;
    uint32_t free_rotations;
} Profile;

static const Profile PROFILES[PROVERS] = {
    [PLACEHOLDER] = {.table = {.fewest_rows = 7,
                               .first_table_row = 1,
                               .needs_gate = true,
                               .needs_public_cell = true},
                     .spare_rows = 1},
    // It fills its rows at random, one for each value of a column that a proof shows.
    [HALO2] = {.spare_rows = 6, .rows_per_rotation = 1, .free_rotations = 3},
};

// halo2's costs in nanoseconds, fitted as bench/proving describes.
static const struct {
    // For each row:
    uint64_t opening;    // once a proof
    uint64_t commitment; // to each polynomial
    // For each point of the extended domain:
    uint64_t transform; // of each polynomial
    uint64_t term;
    // Whatever the height:
    uint64_t polynomial;
    uint32_t least_degree; // of the whole argument: that of a lookup
} COSTS = {.opening = 260000,
           .commitment = 10200,
           .transform = 500,
           .term = 41,
           .polynomial = 5600000,
           .least_degree = 5};

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

TableRules rules_of_all_provers(void) {
    TableRules all = {0};
    for (Prover prover = 0; prover < PROVERS; prover++) {
        const TableRules *rules = &PROFILES[prover].table;
        all.fewest_rows = larger(all.fewest_rows, rules->fewest_rows);
        all.first_table_row = larger(all.first_table_row, rules->first_table_row);
        all.needs_gate |= rules->needs_gate;
        all.needs_public_cell |= rules->needs_public_cell;
    }
    return all;
}

uint32_t rows_reserved(uint32_t rotations) {
    uint32_t most = 0;
    for (const Profile *rules = PROFILES; rules < PROFILES + PROVERS; rules++) {
        uint32_t charged = larger(rotations, rules->free_rotations) - rules->free_rotations;
        most = larger(most, rules->spare_rows + rules->rows_per_rotation * charged);
    }
    return most;
}

// The quotient has a piece for each degree but one, and is computed on a domain that holds them. So
// one gate of a high degree, however seldom it is on, makes all the others dearer.
static uint64_t domain_factor(uint32_t degree) {
    uint64_t factor = 2;
    while (factor < degree - 1) {
        factor *= 2;
    }
    return factor;
}

// A copied column brings a fixed one and a share of a running product. A lookup brings its sorted
// inputs, its sorted table and a product.
uint64_t proving_cost(ProvingWork work) {
    uint32_t degree = larger(work.degree + 1, COSTS.least_degree);
    uint64_t products = (work.copied_columns + degree - 3) / (degree - 2);
    uint64_t polynomials = work.columns + work.copied_columns + products + 3 * work.lookups;
    uint64_t point = COSTS.transform * polynomials + COSTS.term * work.terms;
    uint64_t row = COSTS.opening + COSTS.commitment * polynomials + domain_factor(degree) * point;
    return work.padded_rows * row + COSTS.polynomial * polynomials;
}

RowPrices row_prices(void) {
    uint64_t factor = domain_factor(COSTS.least_degree);
    uint64_t polynomial = COSTS.commitment + factor * COSTS.transform;
    return (RowPrices){.gate_cell = 2 * polynomial + polynomial / (COSTS.least_degree - 2),
                       .selector = polynomial,
                       .term = factor * COSTS.term};
}

uint32_t cheap_gate_degree(void) {
    return (uint32_t)domain_factor(COSTS.least_degree);
}
