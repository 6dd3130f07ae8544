// Over tiny primes, no table at all satisfies a circuit with a wrong result.
#include <string.h>

#include "catalogue.h"
#include "expression.h"
#include "fields.h"
#include "operations.h"
#include "sabotage.h"
#include "solver.h"

static void assert_one_answer(Solver *solver, const Rig *rig) {
    rig_assert(rig, !solver_finds_forgery(solver, rig), "no table has a wrong outcome");
    rig_assert(rig, rig->must_fail || solver_finds_proof(solver, rig) || solver->gave_up,
               "the search finds a table");
}

TEST(each_gadget_on_every_two_elements) {
    const FieldName fields[] = {F_17, F_31, F_37};
    for (size_t f = 0; f < COUNT_OF(fields); f++) {
        for (size_t i = 0; gadget_at(i); i++) {
            Rig *rig = gadget_rig(shared_field(state, fields[f]), gadget_at(i));
            rig_build(rig);
            Solver solver = solver_new(rig);
            for (uint32_t pair = 0; pair < solver.modulus * solver.modulus; pair++) {
                gadget_set(rig, gadget_at(i), pair / solver.modulus, pair % solver.modulus);
                assert_one_answer(&solver, rig);
            }
            solver_free(&solver);
            rig_free(rig);
        }
    }
}

static void search_operation(const Field *field, Operation operation, uint32_t bits) {
    Rig *rig = operation_rig(field, operation, bits);
    rig_build(rig);
    Solver solver = solver_new(rig);
    for (int64_t pair = 0; pair < 1 << 2 * bits; pair++) {
        operation_set(rig, operation, num_small(pair >> bits), num_small(pair % (1 << bits)), bits);
        assert_one_answer(&solver, rig);
    }
    solver_free(&solver);
    rig_free(rig);
}

// A product of these words outgrows the field, so the carries of limbs are searched too.
TEST(each_operation_on_every_input) {
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
        search_operation(shared_field(state, F_17), operation, 3);
        search_operation(shared_field(state, F_31), operation, 4);
        search_operation(shared_field(state, F_61), operation, 4);
    }
}

TEST(random_graphs) {
    enum { GRAPHS = 400 };
    uint32_t undecided = 0;
    for (uint32_t seed = 0; seed < GRAPHS; seed++) {
        const Field *field = shared_field(state, seed % 2 ? F_37 : F_61);
        Expression expression = expression_new(field, seed, 2 + seed % 3, 2 + seed % 7);
        expression.rig->trace.has_lookups = seed % 5 != 0;
        rig_build(expression.rig);
        Solver solver = solver_new(expression.rig);
        solver.may_give_up = true;
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            expression_set(&expression, sample);
            assert_one_answer(&solver, expression.rig);
        }
        undecided += solver.gave_up;
        solver_free(&solver);
        expression_free(&expression);
    }
    assert_true(undecided <= GRAPHS / 50);
}

static bool has_forgery(Rig *rig, const Gadget *gadget) {
    Solver solver = solver_new(rig);
    bool found = false;
    for (uint32_t pair = 0; !found && pair < solver.modulus * solver.modulus; pair++) {
        gadget_set(rig, gadget, pair / solver.modulus, pair % solver.modulus);
        found = solver_finds_forgery(&solver, rig);
    }
    solver_free(&solver);
    return found;
}

enum { NOT_COUNTED = -1 };

// How many constraints of a kind are implied by the others.
static int spare_count(const Gadget *gadget, Drop drop) {
    static const struct {
        const char *gadget;
        Drop drop;
        int count;
    } SPARE[] = {
        // a * flag = 0, where the flag must be 0. It takes no cell.
        {"inverse", DROP_EQUATION, 1},
        // A carry of one bit between two that are checked: two limbs together cannot wrap.
        {"bits of an element", DROP_EQUATION, 4},
        // A requirement that leaves an input one value, or none, implies its range.
        {"constant requirement", DROP_RANGE, 1},
        {"certain failure", DROP_RANGE, 2},
        // Digits below the bound are below the modulus too.
        {"bound on an element", DROP_REQUIREMENT, 1},
        {"bound on an element", DROP_EQUATION, 14},
        // The search does not end.
        {"memory", DROP_EQUATION, NOT_COUNTED},
        {"memory", DROP_RANGE, NOT_COUNTED},
    };
    for (size_t i = 0; i < COUNT_OF(SPARE); i++) {
        if (strcmp(SPARE[i].gadget, gadget->name) == 0 && SPARE[i].drop == drop) {
            return SPARE[i].count;
        }
    }
    return 0;
}

static void assert_spare(const Field *field, const Gadget *gadget, Drop drop, int spare) {
    bool exists = true;
    for (size_t index = 0; exists; index++) {
        Rig *rig = gadget_rig(field, gadget);
        exists = build_without(rig, drop, index);
        spare -= exists && !has_forgery(rig, gadget);
        rig_assert(rig, exists || spare == 0, "without one of its constraints, a forgery passes");
        rig_free(rig);
    }
}

TEST(the_search_notices_a_missing_constraint) {
    for (size_t i = 0; gadget_at(i); i++) {
        for (Drop drop = DROP_REQUIREMENT; drop <= DROP_TABLE_CHECK; drop++) {
            int spare = spare_count(gadget_at(i), drop);
            if (spare != NOT_COUNTED) {
                assert_spare(shared_field(state, F_37), gadget_at(i), drop, spare);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gadget_on_every_two_elements),
        cmocka_unit_test(each_operation_on_every_input),
        cmocka_unit_test(random_graphs),

        cmocka_unit_test(the_search_notices_a_missing_constraint),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
