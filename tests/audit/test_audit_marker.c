// What the marker calls determined in random equations, against all their solutions.
#include <string.h>

#include "audit/marker.h"
#include "gadgets/fields.h"
#include "testing.h"

enum { VARIABLES = 5, GIVEN = 2, MOST_VALUES = 5, MOST_EQUATIONS = 3, CASES = 6000 };

typedef struct {
    int64_t low;
    int64_t stride;
    int64_t count;
} Progression;

typedef struct {
    int64_t modulus;
    Progression values[VARIABLES];
    uint32_t equation_count;
    int64_t sides[MOST_EQUATIONS][SIDES][VARIABLES + 1]; // the constant is last
} Problem;

static int64_t random_signed(uint64_t *seed, int64_t most) {
    return (int64_t)random_below(seed, 2 * (uint32_t)most + 1) - most;
}

static int64_t evaluate(const int64_t sides[SIDES][VARIABLES + 1], const int64_t *point) {
    int64_t sums[SIDES];
    for (int side = 0; side < SIDES; side++) {
        sums[side] = sides[side][VARIABLES];
        for (int i = 0; i < VARIABLES; i++) {
            sums[side] += sides[side][i] * point[i];
        }
    }
    return sums[LEFT] * sums[RIGHT] + sums[REST];
}

// It has a solution.
static Problem random_problem(uint64_t seed, int64_t modulus) {
    Problem problem = {modulus, .equation_count = 1 + random_below(&seed, MOST_EQUATIONS)};
    int64_t point[VARIABLES];
    for (int i = 0; i < VARIABLES; i++) {
        Progression values = {random_signed(&seed, 2), 1, 2 + random_below(&seed, MOST_VALUES - 1)};
        values.stride += random_below(&seed, 3);
        problem.values[i] = values;
        point[i] = values.low + values.stride * random_below(&seed, (uint32_t)values.count);
    }
    for (uint32_t k = 0; k < problem.equation_count; k++) {
        for (int side = random_below(&seed, 2) ? LEFT : REST; side < SIDES; side++) {
            int64_t most = random_below(&seed, 3) ? 4 : modulus / 2;
            for (int i = 0; i <= VARIABLES; i++) {
                bool occurs = random_below(&seed, 5) < 2;
                problem.sides[k][side][i] = occurs ? random_signed(&seed, most) : 0;
            }
        }
        problem.sides[k][REST][VARIABLES] -= evaluate(((const Problem *)&problem)->sides[k], point);
    }
    return problem;
}

// Marks the variables in which two solutions with the same given values differ.
static void find_loose(const Problem *problem, bool *is_loose) {
    int64_t firsts[MOST_VALUES * MOST_VALUES][VARIABLES];
    bool is_solved[MOST_VALUES * MOST_VALUES] = {0};
    int64_t points = 1;
    for (int i = 0; i < VARIABLES; i++) {
        points *= problem->values[i].count;
    }
    for (int64_t number = 0; number < points; number++) {
        int64_t point[VARIABLES];
        for (int64_t i = 0, left = number; i < VARIABLES; left /= problem->values[i++].count) {
            Progression values = problem->values[i];
            point[i] = values.low + values.stride * (left % values.count);
        }
        bool holds = true;
        for (uint32_t k = 0; holds && k < problem->equation_count; k++) {
            holds = evaluate(problem->sides[k], point) % problem->modulus == 0;
        }
        int64_t given = number % (problem->values[0].count * problem->values[1].count);
        if (holds && !is_solved[given]) {
            is_solved[given] = true;
            memcpy(firsts[given], point, sizeof point);
        }
        for (int i = 0; holds && i < VARIABLES; i++) {
            is_loose[i] = is_loose[i] || point[i] != firsts[given][i];
        }
    }
}

static const Linear *make_linear(System *system, const int64_t *side) {
    Linear *linear =
        system_linear(system, system_reduce(system, num_small(side[VARIABLES])), VARIABLES);
    assert_non_null(linear);
    for (Variable i = 0; i < VARIABLES; i++) {
        if (side[i]) {
            linear->terms[linear->count++] = (LinearTerm){num_small(side[i]), i};
        }
    }
    return linear;
}

static void mark(const Problem *problem, const Field *field, bool *is_marked) {
    Diag diag = {0};
    System system;
    Deducer deducer;
    Marker marker;
    system_init(&system, field, &diag);
    for (int i = 0; i < VARIABLES; i++) {
        system_variable(&system, NUM_ZERO, (WireCell){0});
    }
    for (uint32_t k = 0; k < problem->equation_count; k++) {
        system_equation(&system, (Form){make_linear(&system, problem->sides[k][LEFT]),
                                        make_linear(&system, problem->sides[k][RIGHT]),
                                        make_linear(&system, problem->sides[k][REST])});
    }
    assert_true(deducer_init(&deducer, &system));
    deducer.limit = UINT32_MAX;
    for (Variable i = 0; i < VARIABLES; i++) {
        Progression values = problem->values[i];
        deducer_offer(&deducer, i,
                      (Domain){num_small(values.low), num_small(values.stride),
                               num_small(values.count - 1), 0});
    }
    assert_true(deducer_propagate(&deducer));
    assert_true(marker_init(&marker, &deducer));
    for (Variable i = 0; i < GIVEN; i++) {
        marker_mark(&marker, i);
    }
    marker_run(&marker);
    memcpy(is_marked, marker.is_determined, VARIABLES * sizeof *is_marked);
    marker_free(&marker);
    deducer_free(&deducer);
    system_free(&system);
    assert_true(diag_ok(&diag));
}

TEST(what_is_marked_has_one_value) {
    const FieldName fields[] = {F_17, F_61, F_257};
    uint32_t determined = 0;
    uint32_t marked = 0;
    for (uint32_t seed = 0; seed < CASES; seed++) {
        const Field *field = shared_field(state, fields[seed % COUNT_OF(fields)]);
        Problem problem = random_problem(seed, mpz_get_si(field->modulus));
        bool is_loose[VARIABLES] = {0};
        bool is_marked[VARIABLES];
        find_loose(&problem, is_loose);
        mark(&problem, field, is_marked);
        for (int i = GIVEN; i < VARIABLES; i++) {
            assert_false(is_marked[i] && is_loose[i]);
            determined += !is_loose[i];
            marked += is_marked[i];
        }
    }
    print_message("%u of %u determined variables were marked\n", marked, determined);
    assert_true(2 * marked > determined && determined < (VARIABLES - GIVEN - 1) * CASES);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_is_marked_has_one_value)};
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
