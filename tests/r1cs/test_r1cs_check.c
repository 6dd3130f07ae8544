#include <stdio.h>
#include <string.h>

#include "backend/r1cs/check.h"
#include "r1cs/random_system.h"
#include "testing.h"

enum { CONSTRAINTS = 60 };

static void expect(const RandomSystem *made, assigner_status status, const char *fragment) {
    Diag diag = {0};
    assert_int_equal(r1cs_check(1, &made->system, &made->witness, NOWHERE, &diag),
                     status == ASSIGNER_OK);
    assert_int_equal(diag.status, status);
    assert_non_null(strstr(diag.message, fragment));
}

TEST(a_changed_limb_violates_the_constraint_that_defines_its_wire) {
    const char *moduli[] = {SMALL_PRIME, THREE_LIMB_PRIME, BN254_ORDER};
    for (size_t i = 0; i < COUNT_OF(moduli); i++) {
        RandomSystem made;
        random_system_make(&made, moduli[i], CONSTRAINTS);
        expect(&made, ASSIGNER_OK, "");
        const size_t limbs = made.field->limbs;
        for (size_t at = 0; at < CONSTRAINTS * limbs; at++) {
            char message[64];
            (void)snprintf(message, sizeof message, "constraint %zu is violated", at / limbs);
            made.values[FREE_WIRES * limbs + at] ^= 1;
            expect(&made, ASSIGNER_FAILED, message);
            made.values[FREE_WIRES * limbs + at] ^= 1;
        }
        random_system_free(&made);
    }
}

// Otherwise a witness of zeros would satisfy every system.
TEST(wire_zero_must_be_one) {
    RandomSystem made;
    random_system_make(&made, BN254_ORDER, CONSTRAINTS);
    made.values[3] = 1;
    expect(&made, ASSIGNER_FAILED, "wire 0");
    memset(made.values, 0, made.system.wires * made.field->limbs * sizeof(Limb));
    expect(&made, ASSIGNER_FAILED, "wire 0");
    random_system_free(&made);
}

TEST(the_witness_of_another_system_is_refused) {
    RandomSystem made;
    RandomSystem other;
    random_system_make(&made, BN254_ORDER, CONSTRAINTS);
    random_system_make(&other, SMALL_PRIME, CONSTRAINTS);
    made.witness.wires--;
    expect(&made, ASSIGNER_BAD_INPUT, "has 63 wires");
    made.witness = other.witness;
    expect(&made, ASSIGNER_BAD_INPUT, "different fields");
    random_system_free(&made);
    random_system_free(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_limb_violates_the_constraint_that_defines_its_wire),
        cmocka_unit_test(wire_zero_must_be_one),
        cmocka_unit_test(the_witness_of_another_system_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
