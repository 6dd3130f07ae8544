// The checker's arithmetic against GMP, and its reading of tables longer than a block.
#include <stdio.h>

#include "plonk/sample.h"

enum { NODES = 12, TRIALS = 200, ROW = 3 };

static void fill_at_random(Sample *sample, uint64_t *seed) {
    mpz_t value;
    mpz_init(value);
    for (uint32_t cell = 0; cell < 2 * SAMPLE_ROWS; cell++) {
        mpz_set_si(value, (long)random_below(seed, 3) - 1);
        for (uint32_t words = random_below(seed, 8); words; words--) {
            mpz_mul_2exp(value, value, 64);
            mpz_add_ui(value, value, random_next(seed));
        }
        field_from_integer(sample->field, sample_cell(sample, COLUMN_WITNESS, cell % 2, cell / 2),
                           value);
    }
    mpz_clear(value);
}

static void add_random_term(Sample *sample, mpz_t value, uint64_t *seed) {
    Cell factors[3];
    const uint32_t count = random_below(seed, COUNT_OF(factors) + 1);
    const long coefficient = (long)random_below(seed, 6) - 2;
    mpz_t factor;
    mpz_init(factor);
    mpz_set_si(value, coefficient);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = random_below(seed, SAMPLE_ROWS);
        factors[i] = WITNESS(random_below(seed, 2), (int32_t)row - ROW);
        field_to_integer(sample->field, factor,
                         sample_cell(sample, COLUMN_WITNESS, factors[i].column, row));
        mpz_mul(value, value, factor);
    }
    mpz_clear(factor);
    sample_term(sample, coefficient, factors, count);
}

static void add_random_node(Sample *sample, mpz_t *values, uint32_t at, uint64_t *seed) {
    const ExprKind kind = at < NODES / 3 ? EXPR_TERM : (ExprKind)(1 + random_below(seed, EXPR_MUL));
    if (kind == EXPR_TERM) {
        add_random_term(sample, values[at], seed);
        return;
    }
    uint32_t right = random_below(seed, at);
    if (kind == EXPR_POWER) {
        right = 1 + (random_below(seed, INT32_MAX) >> random_below(seed, 32));
        mpz_powm_ui(values[at], values[at - 1], right, sample->field->modulus);
    } else if (kind == EXPR_MUL) {
        mpz_mul(values[at], values[at - 1], values[right]);
    } else {
        (kind == EXPR_ADD ? mpz_add : mpz_sub)(values[at], values[at - 1], values[right]);
    }
    sample_node(sample, kind, at - 1, right);
}

// The gate says that a random expression equals w2.
static void try_expression(Sample *sample, uint64_t *seed) {
    mpz_t values[NODES];
    fill_at_random(sample, seed);
    for (uint32_t at = 0; at < NODES; at++) {
        mpz_init(values[at]);
        add_random_node(sample, values, at, seed);
    }
    sample_node(sample, EXPR_SUB, NODES - 1, sample_term(sample, 1, (Cell[]){WITNESS(2, 0)}, 1));
    sample_end_expression(sample);
    REQUIRE(VEC_PUSH(&sample->circuit.gates, (Gate){0, {0, 1}}));
    Limb *claim = sample_cell(sample, COLUMN_WITNESS, 2, ROW);
    field_from_integer(sample->field, claim, values[NODES - 1]);
    sample_expect(sample, ASSIGNER_OK, "");
    mpz_add_ui(values[NODES - 1], values[NODES - 1], 1);
    field_from_integer(sample->field, claim, values[NODES - 1]);
    sample_expect(sample, ASSIGNER_FAILED, "gate 0, row 3");
    for (uint32_t at = 0; at < NODES; at++) {
        mpz_clear(values[at]);
    }
    circuit_free(&sample->circuit);
}

TEST(random_expressions_agree_with_gmp) {
    const char *fields[] = {"pallas", "bls12381", "13", "18446744073709551557"};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Sample sample;
        sample_open_blank(&sample, fields[i], SAMPLE_ROWS, SAMPLE_PADDED_ROWS);
        sample_set(&sample, COLUMN_SELECTOR, 0, ROW, 1);
        for (int trial = 0; trial < TRIALS; trial++) {
            try_expression(&sample, &seed);
        }
        sample_close(&sample);
    }
}

// With w0 counting the rows, w0[+up] - w0[-down] - w1 is zero where w1 is their sum.
static void try_rotations(uint32_t down, uint32_t up) {
    enum { PADDED_ROWS = 1 << 14, ROWS = PADDED_ROWS - 1 };
    Sample sample;
    sample_open_blank(&sample, "pallas", ROWS, PADDED_ROWS);
    sample_term(&sample, 1, (Cell[]){WITNESS(0, (int32_t)up)}, 1);
    sample_term(&sample, 1, (Cell[]){WITNESS(0, -(int32_t)down)}, 1);
    sample_term(&sample, 1, (Cell[]){WITNESS(1, 0)}, 1);
    sample_node(&sample, EXPR_SUB, sample_node(&sample, EXPR_SUB, 0, 1), 2);
    sample_end_expression(&sample);
    REQUIRE(VEC_PUSH(&sample.circuit.gates, (Gate){0, {0, 1}}));
    for (uint32_t row = 0; row < ROWS; row++) {
        sample_cell(&sample, COLUMN_WITNESS, 0, row)[0] = row;
        sample_cell(&sample, COLUMN_WITNESS, 1, row)[0] = down + up;
        sample_cell(&sample, COLUMN_SELECTOR, 0, row)[0] = row >= down && row < ROWS - up;
    }
    sample_expect(&sample, ASSIGNER_OK, "");
    const uint32_t damaged_rows[] = {ROWS - up - 1, PADDED_ROWS / 2, PADDED_ROWS / 2 - 1, down};
    for (size_t i = 0; i < COUNT_OF(damaged_rows); i++) {
        char place[32];
        (void)snprintf(place, sizeof place, "row %u:", damaged_rows[i]);
        sample_cell(&sample, COLUMN_WITNESS, 1, damaged_rows[i])[0]++;
        sample_expect(&sample, ASSIGNER_FAILED, place);
    }
    sample_close(&sample);
}

TEST(rotations_reach_across_blocks) {
    try_rotations(1, 1);
    try_rotations(16, 15);
    try_rotations(17, 16);
    try_rotations(5000, 7001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_expressions_agree_with_gmp),
        cmocka_unit_test(rotations_reach_across_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
