// Inputs as people write them: by name, in other encodings, with slips, and from a template.
#include <string.h>

#include "reading.h"

#define POINT "__zkllvm_curve_pallas"
#define MINUS_ONE "28948022309329048855892746252171976963363056481941560715954676764349967630336"

static void expect_outcome(const IrModule *module, const char *public_json,
                           const char *private_json, const char *expected) {
    Text outcome = {0};
    read_leaves(&outcome, module, public_json, private_json);
    if (!strstr(outcome.items, expected)) {
        fail_msg("wanted \"%s\", got \"%s\"", expected, outcome.items);
    }
    text_free(&outcome);
}

TEST(parameters_may_be_named_in_any_order) {
    IrModule *module = program("ptr sret(i8) %out, i8 %a, i8 private_input %key, i8 %int", "");
    expect_outcome(module, "{'int': {'int': 3}, 'a': 1}", "{'key': 2}", "1 2 3 ");
    expect_outcome(module, "[1, 3]", "{'key': 2.0}", "1 2 3 ");
    expect_outcome(module, "{'a': 1}", "[2]", "no entry for parameter 'int' of 'f'");
    expect_outcome(module, "{'a': 1, 'int': 3,\n 'a': 1}", "[2]",
                   "in.json:2:7: error: duplicate key: parameter 'a' is given twice");
    expect_outcome(module, "{'a': 1, 'out': 3}", "[2]", "which are 'a', 'int'");
    ir_free(module);
    module = program("i8 %0", "");
    expect_error(module, "{}", "it has no name, so the inputs must be a JSON array");
    ir_free(module);
}

TEST(a_value_in_the_wrong_file_is_pointed_out) {
    IrModule *module = program("i8 %a, i8 private_input %key", "");
    const char *advice = "parameter 'key' is private, so its value belongs in the -p file";
    expect_outcome(module, "{'a': 1, 'key': 2}", NULL, advice);
    expect_outcome(module, "{'a': 1, 'key': 2}", "[2]", advice);
    expect_outcome(module, "[1, 2]", NULL, advice);
    expect_outcome(module, NULL, "{'a': 1, 'key': 2}",
                   "secret.json:1:7: error: parameter 'a' is public");
    ir_free(module);
}

TEST(points_have_keys_and_named_coordinates) {
    IrModule *module = program("{ " POINT " } %p", "");
    static const char *const identities[] = {
        "[[[0, 0]]]", "[{'struct<curve<pallas>>': [['0', '0x1']]}]", "[[{'curve': [0, 0]}]]",
        "{'p': [{'y': 1, 'x': 0}]}", "[[{'curve': {'x': 0, 'y': 0}}]]"};
    for (size_t i = 0; i < COUNT_OF(identities); i++) {
        expect_leaves(module, identities[i], "0 1 ");
    }
    expect_leaves(module, "[[[" MINUS_ONE ", 2]]]", MINUS_ONE " 2 ");
    static const char *const cases[][2] = {
        {"[[ [52, 647]]]",
         "in.json:1:4: error: parameter 'p', at .0: the point is not on the curve"},
        {"[[{'curve<vesta>': [0, 1]}]]", "names another curve"},
        {"[[{'array': [0, 1]}]]", "needs the key \"curve\""},
        {"[[[0]]]", "has 2 coordinates, but the input has 1"},
        {"[[[0, 1e99]]]", "at .0.y: the value does not fit"},
        {"[[{'x': 0}]]", "at .0.y: this member is missing"},
        {"[[{'x': 0, 'x': 0}]]", "duplicate key: 'x' is given twice"},
        {"[[{'z': 0}]]", "are 'x', 'y'"},
        {"[{'first': [0, 1]}]", "does not name the members"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_error(module, cases[i][0], cases[i][1]);
    }
    ir_free(module);
    module = program("__zkllvm_curve_curve25519 %p", "");
    expect_leaves(module, "[{'curve<ed25519>': [0, 1]}]", "0 1 ");
    expect_error(module, "[[0, 0]]", "not on the curve");
    ir_free(module);
}

static assigner_status read_bytes(Inputs *inputs, const IrModule *module, const char *bytes,
                                  size_t size, Diag *diag) {
    bool ok = inputs_read(inputs, module, module->functions, (InputFile){"in", bytes, size},
                          (InputFile){0}, diag);
    assert_int_equal(ok, diag_ok(diag));
    return diag->status;
}

TEST(utf16_is_read_in_either_order) {
    enum { PADDING = 5000 }; // more than is converted at once
    IrModule *module = program("ptr %text", "");
    static const uint16_t end[] = {'\r', '\n', '[', '"', 0xe9, 0xd83d, 0xde00, '"', ']'};
    static const char expected[] = "\xc3\xa9\xf0\x9f\x98\x80";
    for (unsigned high = 0; high < 2; high++) {
        char bytes[2 * (PADDING + COUNT_OF(end))];
        for (size_t i = 0; 2 * i < sizeof bytes; i++) {
            unsigned unit = i < PADDING ? ' ' : end[i - PADDING];
            unit = i ? unit : 0xfeff;
            bytes[2 * i + high] = (char)(unit >> 8);
            bytes[2 * i + 1 - high] = (char)unit;
        }
        Inputs inputs = {0};
        Diag diag = {0};
        assert_int_equal(read_bytes(&inputs, module, bytes, sizeof bytes, &diag), ASSIGNER_OK);
        assert_int_equal(inputs.leaves.count, sizeof expected);
        for (size_t i = 0; i < sizeof expected; i++) {
            assert_int_equal(mpz_get_ui(inputs.leaves.items[i].value), (uint8_t)expected[i]);
        }
        inputs_free(&inputs);
        read_bytes(&inputs, module, bytes, sizeof bytes - 6, &diag); // within a surrogate pair
        assert_non_null(strstr(diag.message, "in:2:5: error: this is not valid UTF-16"));
        diag = (Diag){0};
        read_bytes(&inputs, module, bytes + 2, PADDING, &diag);
        assert_non_null(strstr(diag.message, "byte-order mark"));
    }
    ir_free(module);
}

TEST(slips_of_the_hand_are_named) {
    IrModule *module = program("i8 %x", "");
    static const char *const cases[][2] = {
        {"[1,\n]", "2:1: error: this is not valid JSON: it has no comma before a closing"},
        {"{'x': 1,}", "1:9: error: this is not valid JSON: it has no comma"},
        {"// x\n[1]", "1:1: error: this is not valid JSON: it has no comments"},
        {"{x: 1}", "1:2: error: this is not valid JSON: a key or a string needs double quotes"},
        {"```json\n[1]", "1:1: error: this is not valid JSON: only a string can hold this"},
        {"['caf\xe9']", "1:6: error: this is not valid UTF-8"},
        {"['\xff']", "1:3: error: this is not valid UTF-8"},
        {"[True]", "needs double quotes"},
        {"[\u201c1\u201d]", "only straight double quotes"},
        {"[[1]\n[2]]", "2:1: error: this is not valid JSON: a comma or a colon is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_error(module, cases[i][0], cases[i][1]);
    }
    ir_free(module);
}

TEST(a_file_over_the_size_limit_is_refused_unread) {
    IrModule *module = program("i8 %x", "");
    char *bytes = calloc(INPUT_MAX_FILE_BYTES + 1, 1);
    assert_non_null(bytes);
    Inputs inputs = {0};
    Diag diag = {0};
    assert_int_equal(read_bytes(&inputs, module, bytes, INPUT_MAX_FILE_BYTES + 1, &diag),
                     ASSIGNER_UNSUPPORTED);
    free(bytes);
    ir_free(module);
}

static void write_type(Text *text, uint64_t *seed, unsigned depth) {
    static const char *const leaves[] = {"i1",     "i8",   "i200",
                                         "double", PALLAS, ("<2 x " PALLAS ">"),
                                         POINT,    "{}",   "__zkllvm_curve_curve25519"};
    uint32_t choice = depth ? random_below(seed, 4) : 0;
    if (choice == 0) {
        text_printf(text, "%s", leaves[random_below(seed, COUNT_OF(leaves))]);
    } else if (choice == 1) {
        text_printf(text, "[%u x ", random_below(seed, 3));
        write_type(text, seed, depth - 1);
        text_printf(text, "]");
    } else {
        for (uint32_t i = 1; i < choice; i++) {
            text_printf(text, i == 1 ? "{ " : ", ");
            write_type(text, seed, depth - 1);
        }
        text_printf(text, " }");
    }
}

TEST(a_template_reads_back_as_the_blank_inputs) {
    enum { PARAMETERS = 300 };
    uint64_t seed = 8;
    Text parameters = {0};
    for (int i = 0; i < PARAMETERS; i++) {
        write_type(&parameters, &seed, 4);
        text_printf(&parameters, " %%\"p\\22\\0a%d\"%s", i, i + 1 < PARAMETERS ? ", " : "");
    }
    IrModule *module = program(parameters.items, "");
    Text template = {0};
    Diag diag = {0};
    Inputs read = {0};
    Inputs blank = {0};
    InputChoice absent = {.is_optional = true};
    assert_true(inputs_write_template(&template, module, module->functions, false, &diag));
    read_bytes(&read, module, template.items, template.count, &diag);
    assert_string_equal(diag.message, "");
    assert_true(inputs_read_given(&blank, module, module->functions, absent, absent, &diag));
    assert_true(read.leaves.count > PARAMETERS);
    assert_int_equal(read.leaves.count, blank.leaves.count);
    for (size_t i = 0; i < read.leaves.count; i++) {
        assert_ptr_equal(read.leaves.items[i].type, blank.leaves.items[i].type);
        assert_int_equal(mpz_cmp(read.leaves.items[i].value, blank.leaves.items[i].value), 0);
    }
    inputs_free(&read);
    inputs_free(&blank);
    text_free(&template);
    text_free(&parameters);
    ir_free(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_may_be_named_in_any_order),
        cmocka_unit_test(a_value_in_the_wrong_file_is_pointed_out),
        cmocka_unit_test(points_have_keys_and_named_coordinates),
        cmocka_unit_test(utf16_is_read_in_either_order),
        cmocka_unit_test(slips_of_the_hand_are_named),
        cmocka_unit_test(a_file_over_the_size_limit_is_refused_unread),
        cmocka_unit_test(a_template_reads_back_as_the_blank_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
