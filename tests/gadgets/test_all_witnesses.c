// Over a tiny prime, tries every witness of an R1CS, knowing nothing but its constraints.
#include <string.h>

#include "catalogue.h"
#include "fields.h"
#include "operations.h"
#include "trace/passes/lower.h"
#include "trace/truth.h"
#include "witness_search.h"

// The smallest fields in which logic is fused have this capacity.
enum { CAPACITY = 8 };

static void build_system(Rig *rig, R1csBuild *build) {
    rig_emit_without_lookups(rig);
    rig_build_system(rig, build);
}

static void every_operation_has_one_outcome(void **state) {
    enum { BITS = 3, WORDS = 1 << BITS };
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
        Rig *rig = operation_rig(field_near(state, CAPACITY, true), operation, BITS);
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
        Rig *rig = function_rig(field_near(state, CAPACITY, true), table, &build);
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
        Rig *rig = function_rig(field_near(state, CAPACITY, true), TABLES[i], &build);
        assert_int_equal(r1cs_constraint_count(&build.system), TRUTH_INPUTS + 1);
        set_row(rig, TABLES[i], 3);
        // Without that constraint, the search must find a forgery.
        assert_true(search_witnesses(rig, &build.system, TRUTH_INPUTS).has_wrong);
        r1cs_build_free(&build);
        rig_free(rig);
    }
}

// Each value of the input's width and four beyond it, and then the last element.
static uint32_t value_count(uint32_t bits) {
    return (1U << (bits == ANY_ELEMENT ? 3 : bits)) + 5;
}

// False past the last.
static bool set_inputs(Rig *rig, const Gadget *gadget, uint32_t index) {
    int64_t values[2];
    for (size_t i = 0; i < 2; i++) {
        uint32_t count = value_count(gadget->bits[i]);
        values[i] = index % count + 1 < count ? index % count : term_count(rig->trace.modulus) - 1;
        index /= count;
    }
    gadget_set(rig, gadget, values[0], values[1]);
    return index == 0;
}

static bool is_needed(Rig *rig, const Gadget *gadget, const R1cs *system, size_t constraint) {
    bool is_forged = false;
    for (uint32_t i = 0; !is_forged && set_inputs(rig, gadget, i); i++) {
        is_forged = search_witnesses(rig, system, constraint).has_wrong;
    }
    return is_forged;
}

enum { NOT_COUNTED = -1 };

// Exactly `spare` of its constraints are implied by the others.
static void assert_sound(const Field *field, const Gadget *gadget, int spare) {
    Rig *rig = gadget_rig(field, gadget);
    R1csBuild build;
    build_system(rig, &build);
    for (uint32_t i = 0; set_inputs(rig, gadget, i); i++) {
        assert_one_outcome(rig, &build.system);
    }
    if (spare != NOT_COUNTED) {
        for (size_t i = 0; i < r1cs_constraint_count(&build.system); i++) {
            spare -= !is_needed(rig, gadget, &build.system, i);
        }
        rig_assert(rig, spare == 0, "without one of its constraints, a forgery passes");
    }
    r1cs_build_free(&build);
    rig_free(rig);
}

static bool is_named(const Gadget *gadget, const char *name) {
    return strcmp(gadget->name, name) == 0;
}

TEST(each_gadget_has_one_outcome_and_needs_its_constraints) {
    for (size_t i = 0; gadget_at(i); i++) {
        const Gadget *gadget = gadget_at(i);
        // An R1CS has no tables, and the other two have too many bits to search.
        if (is_named(gadget, "table") || is_named(gadget, "memory") ||
            is_named(gadget, "bound on an element")) {
            continue;
        }
        // A requirement that leaves an input one value, or none, implies its range.
        int spare = is_named(gadget, "constant requirement") ? 2 : 0;
        spare = is_named(gadget, "certain failure") ? 5 : spare;
        assert_sound(field_near(state, CAPACITY, true), gadget,
                     is_named(gadget, "bits of an element") ? NOT_COUNTED : spare);
    }
}

static bool takes(const Field *field, const Gadget *gadget) {
    Rig *rig = gadget_rig(field, gadget);
    rig->trace.has_lookups = false;
    bool is_lowered = trace_lower(&rig->trace, NULL);
    assert_true(is_lowered || rig->diag.status == ASSIGNER_UNSUPPORTED);
    rig_free(rig);
    return is_lowered;
}

// A prime just above a power of two leaves the least room.
TEST(residues_have_one_outcome_in_the_smallest_field_that_takes_them) {
    for (size_t i = 0; residue_gadget_at(i); i++) {
        uint32_t capacity = 5;
        while (!takes(field_near(state, capacity, true), residue_gadget_at(i))) {
            capacity++;
        }
        assert_sound(field_near(state, capacity, true), residue_gadget_at(i), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_has_one_outcome),
        cmocka_unit_test(every_function_of_three_bits_has_one_outcome),
        cmocka_unit_test(majority_choice_and_parity_take_one_constraint),
        cmocka_unit_test(each_gadget_has_one_outcome_and_needs_its_constraints),
        cmocka_unit_test(residues_have_one_outcome_in_the_smallest_field_that_takes_them),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
