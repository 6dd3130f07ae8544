#include <string.h>

#include "reading.h"

TEST(keyed_typed_and_bare_forms_agree) {
    IrModule *module = program("ptr byval({ i32, [2 x " PALLAS "], <2 x i8> }) %s", "");
    const char *forms[] = {
        ("[{'struct': [{'int': 1}, {'array': [{'field': 2}, {'field': 3}]}, {'vector': [{'int': "
         "4}, "
         "{'int': 5}]}]}]"),
        "[{' struct< int , array<field<pallas_base>>,vector<int> >': [1, [2, 3], [4, 5]]}]",
        "[{'struct<int, array, vector>': [1, [{'field': 2}, 3], {'vector<int>': [4, 5]}]}]",
        "\xef\xbb\xbf[\r\n [1, [2, 3], [4, 5]]\r\n]\r\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect_leaves(module, forms[i], "1 2 3 4 5 ");
    }
    expect_error(module, "[[1,\r\n [2, 0.3], [4, 5]]]",
                 "in.json:2:6: error: parameter 's', at .1[1]: ");
    expect_error(module, "[[1, [2], [4, 5]]]", "has 2 elements, but the input has 1");
    expect_error(module, "[[1, [2, 3]]]", "has 3 members, but the input has 2");
    expect_error(module, "[[1, 2, [4, 5]]]", "at .1: [2 x " PALLAS "] needs a JSON array");
    expect_error(module, "[{'struct<int>': [1, [2, 3], [4, 5]]}]", "but the key lists 1");
    expect_error(module, "[{'struct<int, array<int>, vector>': [1, [2, 3], [4, 5]]}]",
                 "needs the key \"field\"");
    expect_error(module, "[{'struct<int,': []}]", "unknown key");
    ir_free(module);
}

TEST(a_struct_of_one_array_takes_either_key) {
    IrModule *module = program("ptr byval({ [1 x [1 x i8]] }) %a", "");
    expect_leaves(module, "[{'array': [{'array<int>': [7]}]}]", "7 ");
    expect_leaves(module, "[{'struct<array<array<int>>>': [[[7]]]}]", "7 ");
    expect_leaves(module, "[[[7]]]", "7 ");
    ir_free(module);
}

TEST(pointers_take_strings_and_arrays) {
    IrModule *module = program("ptr %p, ptr %unused", "load i16, ptr %p");
    expect_leaves(module, "[{'string': 'a\\u0000\\u00e9\\\\u0000'}, {'string': ''}]",
                  "97 0 195 169 92 117 48 48 48 48 0 0 ");
    expect_leaves(module, "[{'array<int>': [1, -1]}, {'array': []}]", "1 65535 ");
    expect_error(module, "[[], [1]]", "parameter 'unused': the program does not show");
    expect_error(module, "[{'int': 1}, []]", "parameter 'p': a pointer needs");
    ir_free(module);
}

TEST(arguments_say_where_their_leaves_are) {
    IrModule *module =
        program("ptr sret(i8) %out, ptr private_input %p, i8 %x", "load { i8, i8 }, ptr %p");
    Inputs inputs = {0};
    Diag diag = {0};
    const char *secret = "[[[1, 2], [3, 4], [5, 6]]]";
    assert_true(inputs_read(&inputs, module, &module->functions[0], (InputFile){"in", "[9]", 3},
                            (InputFile){"secret", secret, strlen(secret)}, &diag));
    const InputArgument *arguments = inputs.arguments.items;
    assert_int_equal(arguments[0].count, 0);
    assert_int_equal(arguments[1].count, 3);
    assert_string_equal(arguments[1].type->name, "{ i8, i8 }");
    assert_int_equal(arguments[2].first_leaf, 6);
    assert_int_equal(inputs.leaves.items[6].parameter, 2);
    assert_int_equal(mpz_get_ui(inputs.leaves.items[6].value), 9);
    inputs_free(&inputs);
    ir_free(module);
}

TEST(counts_name_the_parameter) {
    IrModule *module = program("ptr sret(i8) %0, i8 %1, i8 %2", "");
    expect_error(module, "[1]", "too few public inputs: there is no entry for parameter 2 of 'f'");
    expect_error(module, "[1, 2, 3]", "in.json:1:8: error: too many public inputs: 'f' takes 2");
    expect_error(module, NULL, "parameter 1 of 'f' needs a public input; give a file with -i");
    ir_free(module);
}

TEST(malformed_json_is_located) {
    IrModule *module = program("i8 %x", "");
    static const char *const cases[][2] = {
        {"", "in.json:1:1: error: the file is empty"},
        {"{'int': 1}", "must be a JSON array"},
        {"[1]\n x", "in.json:2:2: error: there is more text"},
        {"[1 2]", "in.json:1:4: error: this is not valid JSON"},
        {"[{'int': 1}", "cut off"},
        {"['1]", "in.json:1:2: error: the string is never closed"},
        {"['\\", "never closed"},
        {"['\\u12x4']", "four hex digits"},
        {"[\x01 1]", "control character"},
        {"\xff\xfe[", "UTF-16"},
        {"[{}]", "exactly one key"},
        {"[{'int': 1, 'int': 2}]", "in.json:1:20: error: parameter 'x': duplicate key"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_error(module, cases[i][0], cases[i][1]);
    }
    Text deep = {0};
    for (int i = 0; i < 200000; i++) {
        text_append(&deep, "[", 1);
    }
    expect_error(module, deep.items, "in.json:1:513: error: brackets are nested");
    text_free(&deep);
    ir_free(module);
}

TEST(messages_never_quote_the_private_file) {
    IrModule *module = program("i16 private_input %x", "");
    const char *files[] = {"[987654]",        "['987654z']", "[9876.54]",
                           "[{'987654': 1}]", "[1] 987654",  "[1, 987654]",
                           "[[987654]]",      "['987654",    "[{'field<987654>': 1}]"};
    Text outcome = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_int_equal(read_leaves(&outcome, module, NULL, files[i]), ASSIGNER_BAD_INPUT);
        assert_non_null(strstr(outcome.items, "secret.json:1:"));
        assert_null(strstr(outcome.items, "9876"));
    }
    text_free(&outcome);
    ir_free(module);
}

TEST(pointers_and_wide_floats_inside_inputs_are_unsupported) {
    const char *parameters[] = {"{ ptr } %x", "[1 x fp128] %x"};
    Text outcome = {0};
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        IrModule *module = program(parameters[i], "");
        assert_int_equal(read_leaves(&outcome, module, "[[0]]", NULL), ASSIGNER_UNSUPPORTED);
        ir_free(module);
    }
    text_free(&outcome);
}

TEST(damaged_files_are_read_or_refused_with_a_place) {
    IrModule *module = program("{ i32, [2 x i8] } %s, ptr %p", "");
    static const char signs[] = "[]{}',:\\u0-.ex <>\n";
    uint64_t seed = 1;
    Text outcome = {0};
    for (int i = 0; i < 20000; i++) {
        char json[] =
            "[{'struct<int, array>': [-15e1, [{'int': '0x7'}, 2]]}, {'string': 'a\\u0000'}]";
        for (int changes = 0; changes <= i % 3; changes++) {
            json[random_below(&seed, sizeof json - 1)] = signs[random_below(&seed, sizeof signs)];
        }
        if (read_leaves(&outcome, module, json, NULL) != ASSIGNER_OK) {
            assert_memory_equal(outcome.items, "in.json:", strlen("in.json:"));
        }
    }
    text_free(&outcome);
    ir_free(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keyed_typed_and_bare_forms_agree),
        cmocka_unit_test(a_struct_of_one_array_takes_either_key),
        cmocka_unit_test(pointers_take_strings_and_arrays),
        cmocka_unit_test(arguments_say_where_their_leaves_are),
        cmocka_unit_test(counts_name_the_parameter),
        cmocka_unit_test(malformed_json_is_located),
        cmocka_unit_test(messages_never_quote_the_private_file),
        cmocka_unit_test(pointers_and_wide_floats_inside_inputs_are_unsupported),
        cmocka_unit_test(damaged_files_are_read_or_refused_with_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
