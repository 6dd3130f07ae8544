#include <string.h>

#include "field/field.h"
#include "support/vec.h"
#include "testing.h"

static Field *open_modulus(const char *modulus) {
    Diag diag = {0};
    Field *field = field_open_modulus(modulus, &diag);
    assert_string_equal(diag.message, "");
    assert_non_null(field);
    return field;
}

// Each modulus is derived here from its curve's parameters, in decimal where there are none.
TEST(built_in_fields_have_their_moduli) {
    mpz_t expected[6];
    mpz_t x;
    const char *names[] = {"pallas", "vesta", "ed25519", "bn254", "bls12381-scalar", "bls12381"};
    mpz_init_set_str(expected[0], "45560315531419706090280762371685220353", 10);
    mpz_init_set_str(expected[1], "45560315531506369815346746415080538113", 10);
    mpz_setbit(expected[0], 254);
    mpz_setbit(expected[1], 254);
    mpz_inits(expected[2], expected[3], expected[4], expected[5], NULL);
    mpz_ui_pow_ui(expected[2], 2, 255);
    mpz_sub_ui(expected[2], expected[2], 19);
    static const unsigned bn_order[] = {36, 36, 18, 6, 1};
    for (size_t i = 0; i < COUNT_OF(bn_order); i++) {
        mpz_mul_ui(expected[3], expected[3], 4965661367192848881U);
        mpz_add_ui(expected[3], expected[3], bn_order[i]);
    }
    // r = x^4 - x^2 + 1 and p = (x - 1)^2 r / 3 + x.
    mpz_init_set_str(x, "-d201000000010000", 16);
    mpz_pow_ui(expected[4], x, 4);
    mpz_submul(expected[4], x, x);
    mpz_add_ui(expected[4], expected[4], 1);
    mpz_sub_ui(expected[5], x, 1);
    mpz_pow_ui(expected[5], expected[5], 2);
    mpz_mul(expected[5], expected[5], expected[4]);
    mpz_divexact_ui(expected[5], expected[5], 3);
    mpz_add(expected[5], expected[5], x);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Diag diag = {0};
        Field *field = field_open_named(names[i], &diag);
        assert_non_null(field);
        assert_string_equal(field->name, names[i]);
        assert_int_equal(mpz_cmp(field->modulus, expected[i]), 0);
        assert_null(field->jit);
        field_close(field);
        mpz_clear(expected[i]);
    }
    mpz_clear(x);
}

TEST(a_built_in_modulus_needs_no_compiler) {
    Field *field =
        open_modulus("0X7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFED");
    assert_string_equal(field->name, "ed25519");
    assert_null(field->jit);
    assert_int_equal(field->bits, 255);
    assert_int_equal(field->limbs, 4);
    assert_int_equal(field->bytes, 32);
    field_close(field);
}

static void expect_refusal(const char *modulus, assigner_status status, const char *reason) {
    Diag diag = {0};
    assert_null(field_open_modulus(modulus, &diag));
    assert_int_equal(diag.status, status);
    assert_non_null(strstr(diag.message, reason));
}

TEST(bad_moduli_are_refused) {
    const char *malformed[] = {"", "0x", "-7", "+7", " 7", "1 3", "7.0", "0b11", "0xg", "ff"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        expect_refusal(malformed[i], ASSIGNER_BAD_INPUT, "malformed");
    }
    expect_refusal("0", ASSIGNER_BAD_INPUT, "even");
    expect_refusal("2", ASSIGNER_BAD_INPUT, "even");
    expect_refusal("1", ASSIGNER_BAD_INPUT, "not prime");
    expect_refusal("561", ASSIGNER_BAD_INPUT, "not prime");
    expect_refusal("015", ASSIGNER_BAD_INPUT, "not prime"); // a prime, if it were octal
    char huge[2 + 1025 + 1] = "0x";
    memset(huge + 2, '1', 1025);
    expect_refusal(huge, ASSIGNER_UNSUPPORTED, "4097 bits");
}

TEST(an_unknown_name_lists_the_known_ones) {
    Diag diag = {0};
    assert_null(field_open_named("palas", &diag));
    assert_int_equal(diag.status, ASSIGNER_BAD_INPUT);
    assert_non_null(strstr(diag.message, "'palas'"));
    assert_non_null(strstr(diag.message, "bls12381-scalar"));
}

TEST(integers_are_reduced) {
    Field *field = open_modulus("47");
    mpz_t value;
    mpz_init(value);
    for (long i = -100; i <= 100; i++) {
        Limb element = 0;
        mpz_set_si(value, i);
        field_from_integer(field, &element, value);
        field_to_integer(field, value, &element);
        assert_int_equal(mpz_get_si(value), (i + 470) % 47);
    }
    mpz_clear(value);
    field_close(field);
}

static void check_batch(const Field *field, size_t count, uint64_t *seed) {
    Limb plain[200 * 6];
    Limb inverses[200 * 6];
    mpz_t expected;
    mpz_t actual;
    mpz_inits(expected, actual, NULL);
    for (size_t i = 0; i < count; i++) {
        mpz_ui_pow_ui(expected, random_below(seed, 4) ? random_next(seed) : 0, 7);
        field_from_integer(field, plain + i * field->limbs, expected);
    }
    Diag diag = {0};
    field->kernels.to_montgomery_array(inverses, plain, count);
    assert_true(field_invert_batch(field, inverses, count, &diag));
    field->kernels.from_montgomery_array(inverses, inverses, count);
    for (size_t i = 0; i < count; i++) {
        field_to_integer(field, expected, plain + i * field->limbs);
        field_to_integer(field, actual, inverses + i * field->limbs);
        assert_true(mpz_sgn(expected) == 0 || mpz_invert(expected, expected, field->modulus));
        assert_int_equal(mpz_cmp(actual, expected), 0);
    }
    mpz_clears(expected, actual, NULL);
}

TEST(batches_invert_and_keep_zeros) {
    Diag diag = {0};
    Field *fields[] = {open_modulus("3"), open_modulus("0xffffffff00000001"),
                       field_open_named("pallas", &diag), field_open_named("bls12381", &diag)};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        for (size_t count = 0; count <= 200; count++) {
            check_batch(fields[i], count, &seed);
        }
        field_close(fields[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_fields_have_their_moduli),
        cmocka_unit_test(a_built_in_modulus_needs_no_compiler),
        cmocka_unit_test(bad_moduli_are_refused),
        cmocka_unit_test(an_unknown_name_lists_the_known_ones),
        cmocka_unit_test(integers_are_reduced),
        cmocka_unit_test(batches_invert_and_keep_zeros),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
