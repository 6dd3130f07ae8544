// Over a tiny prime, tries every witness of an R1CS, knowing nothing but its constraints.
#include "fields.h"
#include "operations.h"
#include "r1cs/build.h"
#include "trace/truth.h"

// The smallest prime in which logic is fused.
enum { PRIME = 257, UNKNOWN = PRIME, MOST_WIRES = 256 };

typedef struct {
    const R1cs *system;
    size_t ignored; // a constraint to leave out
    uint64_t wires[MOST_WIRES];
    uint64_t expected[MOST_WIRES];
    size_t right;
    size_t wrong;
} Search;

static size_t start_of(const R1cs *system, size_t combination) {
    return combination ? system->ends.items[combination - 1] : 0;
}

static uint64_t evaluate(const Search *search, size_t combination) {
    const R1cs *system = search->system;
    uint64_t sum = 0;
    for (size_t i = start_of(system, combination); i < system->ends.items[combination]; i++) {
        R1csTerm term = system->terms.items[i];
        sum += system->coefficients.items[term.coefficient] * search->wires[term.wire];
    }
    return sum % PRIME;
}

static bool holds(const Search *search, size_t constraint) {
    return evaluate(search, 3 * constraint) * evaluate(search, 3 * constraint + 1) % PRIME ==
           evaluate(search, 3 * constraint + 2);
}

// 0, 1, or 2 for more.
static int count_unknowns(const Search *search, size_t constraint, uint32_t *wire) {
    const R1cs *system = search->system;
    int count = 0;
    for (size_t i = start_of(system, 3 * constraint);
         count < 2 && i < start_of(system, 3 * constraint + 3); i++) {
        uint32_t other = system->terms.items[i].wire;
        if (search->wires[other] == UNKNOWN && (count == 0 || other != *wire)) {
            count++;
            *wire = other;
        }
    }
    return count;
}

static void count_solution(Search *search) {
    bool is_right = true;
    for (uint32_t wire = 1; wire <= search->system->results; wire++) {
        is_right = is_right && search->wires[wire] == search->expected[wire];
    }
    search->right += is_right;
    search->wrong += !is_right;
}

// Branches on a wire that some constraint has as its only unknown, if there is one.
static void explore(Search *search) {
    size_t chosen = SIZE_MAX;
    uint32_t next = 0;
    for (size_t i = 0; i < r1cs_constraint_count(search->system); i++) {
        uint32_t wire = 0;
        int unknowns = i == search->ignored ? -1 : count_unknowns(search, i, &wire);
        if (unknowns == 0 && !holds(search, i)) {
            return;
        }
        if (unknowns > 0 && chosen == SIZE_MAX) {
            next = wire;
            chosen = unknowns == 1 ? i : SIZE_MAX;
        }
    }
    if (!next) {
        count_solution(search);
        return;
    }
    for (uint64_t value = 0; value < PRIME && !search->wrong; value++) {
        search->wires[next] = value;
        if (chosen == SIZE_MAX || holds(search, chosen)) {
            explore(search);
        }
    }
    search->wires[next] = UNKNOWN;
}

static void build_system(Rig *rig, R1csBuild *build) {
    rig->trace.lacks_lookups = true;
    rig_lower(rig);
    rig_emit(rig);
    rig_assert(rig, r1cs_build(build, &rig->builder, rig->field, true), "the R1CS is built");
    assert_in_range(build->system.wires, 1, MOST_WIRES);
    assert_int_equal(build->system.public_inputs, rig->inputs.count);
}

static Search search_all(const Rig *rig, const R1cs *system, size_t ignored) {
    Search search = {.system = system, .ignored = ignored, .wires = {1}};
    for (uint32_t wire = 1; wire < system->wires; wire++) {
        search.wires[wire] = UNKNOWN;
    }
    for (uint32_t i = 0; i < system->results; i++) {
        search.expected[1 + i] = rig->must_fail ? UINT64_MAX : num_low_u64(rig->expected.items[i]);
    }
    for (uint32_t i = 0; i < system->public_inputs; i++) {
        search.wires[1 + system->results + i] = num_low_u64(rig->inputs.items[i]);
    }
    explore(&search);
    return search;
}

static void assert_one_outcome(const Rig *rig, const R1cs *system) {
    Search search = search_all(rig, system, SIZE_MAX);
    rig_assert(rig, !search.wrong, "no witness has a wrong outcome");
    rig_assert(rig, rig->must_fail || search.right, "some witness has the right one");
}

static void every_operation_has_one_outcome(void **state) {
    enum { BITS = 2, WORDS = 1 << BITS };
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
        Rig *rig = operation_rig(shared_field(state, F_257), operation, BITS);
        R1csBuild build;
        build_system(rig, &build);
        for (int both = 0; both < WORDS * WORDS; both++) {
            operation_set(rig, operation, num_small(both % WORDS), num_small(both / WORDS), BITS);
            assert_one_outcome(rig, &build.system);
        }
        rig->inputs.items[0] = num_small(WORDS);
        rig->must_fail = true;
        assert_one_outcome(rig, &build.system);
        r1cs_build_free(&build);
        rig_free(rig);
    }
}

// As a tree of selections.
static Term function_of(Trace *trace, const Term *bits, uint32_t count, uint32_t table) {
    if (count == 0) {
        return num_small(table & 1);
    }
    Term high = function_of(trace, bits, count - 1, table >> (1U << (count - 1)));
    return trace_select(trace, bits[count - 1], high, function_of(trace, bits, count - 1, table));
}

static Rig *function_rig(const Field *field, uint32_t table, R1csBuild *build) {
    Rig *rig = rig_new(field, "truth table %u", table);
    Term bits[TRUTH_INPUTS];
    for (size_t i = 0; i < TRUTH_INPUTS; i++) {
        bits[i] = rig_input(rig, 1);
    }
    rig_output(rig, function_of(&rig->trace, bits, TRUTH_INPUTS, table));
    build_system(rig, build);
    return rig;
}

static void set_row(Rig *rig, uint32_t table, uint32_t row) {
    for (size_t i = 0; i < TRUTH_INPUTS; i++) {
        rig_set(rig, i, num_small(row >> i & 1));
    }
    rig_expect(rig, 0, num_small(table >> row & 1));
}

static void every_function_of_three_bits_has_one_outcome(void **state) {
    for (uint32_t table = 0; table < TRUTH_TABLES; table++) {
        R1csBuild build;
        Rig *rig = function_rig(shared_field(state, F_257), table, &build);
        for (uint32_t row = 0; row < TRUTH_ROWS; row++) {
            set_row(rig, table, row);
            assert_one_outcome(rig, &build.system);
        }
        assert_in_range(r1cs_constraint_count(&build.system), TRUTH_INPUTS, TRUTH_INPUTS + 2);
        r1cs_build_free(&build);
        rig_free(rig);
    }
}

static void majority_choice_and_parity_take_one_constraint(void **state) {
    static const uint32_t TABLES[] = {0xe8, 0xca, 0x96};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        R1csBuild build;
        Rig *rig = function_rig(shared_field(state, F_257), TABLES[i], &build);
        assert_int_equal(r1cs_constraint_count(&build.system), TRUTH_INPUTS + 1);
        set_row(rig, TABLES[i], 3);
        // Without that constraint, the search must find a forgery.
        assert_true(search_all(rig, &build.system, TRUTH_INPUTS).wrong);
        r1cs_build_free(&build);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_has_one_outcome),
        cmocka_unit_test(every_function_of_three_bits_has_one_outcome),
        cmocka_unit_test(majority_choice_and_parity_take_one_constraint),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
