#include <string.h>

#include "reading.h"

TEST(integers_fit_the_signed_or_the_unsigned_range) {
    IrModule *module = program("i8 %x", "");
    for (int value = -300; value <= 300; value++) {
        Text json = {0};
        Text expected = {0};
        text_printf(&json, value % 2 ? "[{'int': %d}]" : "[{'int': '%d'}]", value);
        text_printf(&expected, "%d ", (uint8_t)value);
        if (value >= INT8_MIN && value <= UINT8_MAX) {
            expect_leaves(module, json.items, expected.items);
        } else {
            expect_error(module, json.items,
                         "in.json:1:10: error: parameter 'x': the value does not fit i8");
        }
        text_free(&json);
        text_free(&expected);
    }
    ir_free(module);
}

TEST(large_numbers_are_exact_in_every_spelling) {
    IrModule *module = program("i700 %x", "");
    gmp_randstate_t random;
    gmp_randinit_default(random);
    mpz_t value;
    mpz_init(value);
    const char *spellings[] = {"[{'int': %Zd}]",   "[{'int': '%Zd'}]", "[{'int': '0x%Zx'}]",
                               "[{'int': 0X%ZX}]", "[%Zd.000]",        "[%Zd00e-2]"};
    for (unsigned bits = 1; bits <= 700; bits++) {
        char json[300];
        char expected[300];
        mpz_rrandomb(value, random, bits);
        gmp_snprintf(json, sizeof json, spellings[bits % 6], value);
        gmp_snprintf(expected, sizeof expected, "%Zd ", value);
        expect_leaves(module, json, expected);
    }
    mpz_clear(value);
    gmp_randclear(random);
    ir_free(module);
}

TEST(only_whole_numbers_are_integers) {
    IrModule *module = program("i64 %x", "");
    expect_leaves(module, "[1.25e2]", "125 ");
    expect_leaves(module, "[-0]", "0 ");
    expect_leaves(module, "[0e99999999999999999999]", "0 ");
    expect_error(module, "[2.5]", "not a fraction");
    expect_error(module, "[1.0000000000000000000001]", "not a fraction");
    expect_error(module, "[1e-99999999999999999999]", "not a fraction");
    expect_error(module, "[1e99999999999999999999]", "does not fit");
    const char *malformed[] = {"['']",  "['0x']",        "['1 2']", "[' 1']", "[12abc]",
                               "[1.]",  "[1e]",          "['--1']", "[true]", "[null]",
                               "[[1]]", "['1\\u00002']", "[0x1g]"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        expect_error(module, malformed[i], "parameter 'x': i64 needs a number");
    }
    ir_free(module);
}

TEST(booleans_fit_one_bit) {
    IrModule *module = program("i1 %a, i1 %b, i1 %c", "");
    expect_leaves(module, "[{'int': true}, {'int': false}, {'int': 1}]", "1 0 1 ");
    expect_error(module, "[0, 0, 2]", "parameter 'c': the value does not fit i1");
    ir_free(module);
}

#define P_PREFIX "5789604461865809771178549250434395392663499233282028201972879200395656481994"

TEST(field_values_are_below_the_modulus) {
    IrModule *module = program("__zkllvm_field_curve25519_base %x", ""); // 2^255 - 19 ends in 49
    expect_leaves(module, "[{'field<ed25519_base>': " P_PREFIX "8}]", P_PREFIX "8 ");
    expect_error(module, "[{'field': " P_PREFIX "9}]", "does not fit");
    expect_leaves(module, "[{'field': -1}]", P_PREFIX "8 ");
    expect_leaves(module, "['-" P_PREFIX "8']", "1 ");
    expect_leaves(module, "['-0']", "0 ");
    expect_error(module, "['-" P_PREFIX "9']", "does not fit");
    expect_error(module, "[{'field<pallas_base>': 1}]", "another field");
    expect_error(module, "[{'int': 1}]", "needs the key \"field\", not \"int\"");
    ir_free(module);
}

TEST(floats_are_rounded_once) {
    IrModule *module = program("float %x", "");
    // Just above the tie between 1 and the next float; as a double it is the tie, and rounds down.
    expect_leaves(module, "[{'float': 1.00000005960464477539062500000001}]", "1065353217 ");
    expect_leaves(module, "[{'float': '-inf'}]", "4286578688 ");
    expect_leaves(module, "['0x1p-149']", "1 ");
    expect_error(module, "[1e39]", "does not fit float");
    expect_error(module, "['1.5x']", "needs a number");
    ir_free(module);
    module = program("double %x", "");
    expect_leaves(module, "[{'double': 0.1}]", "4591870180066957722 ");
    ir_free(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_fit_the_signed_or_the_unsigned_range),
        cmocka_unit_test(large_numbers_are_exact_in_every_spelling),
        cmocka_unit_test(only_whole_numbers_are_integers),
        cmocka_unit_test(booleans_fit_one_bit),
        cmocka_unit_test(field_values_are_below_the_modulus),
        cmocka_unit_test(floats_are_rounded_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
