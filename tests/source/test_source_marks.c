#include <string.h>

#include "source/marks.h"
#include "testing.h"

static void expect_rewrite(const char *source, const char *expected) {
    Text text = {0};
    text_printf(&text, "%s", source);
    assert_int_equal(marks_replace(&text), strcmp(source, expected) != 0);
    assert_string_equal(text.items, expected);
    marks_restore(&text);
    assert_string_equal(text.items, source);
    text_free(&text);
}

TEST(marks_are_found_however_they_are_spaced) {
    expect_rewrite("[[circuit]] int f([[private_input]] int circuit);",
                   "[[" CIRCUIT_MACRO "]] int f([[" PRIVATE_MACRO "]] int circuit);");
    expect_rewrite("[ [nodiscard(\"]]\"), /* ] */ circuit\\\n ]]",
                   "[ [nodiscard(\"]]\"), /* ] */ " CIRCUIT_MACRO "\\\n ]]");
    expect_rewrite("int n = 1'000; [[circuit]]", "int n = 1'000; [[" CIRCUIT_MACRO "]]");
    expect_rewrite("#warning don't\n'\"' [[circuit]]",
                   "#warning don't\n'\"' [[" CIRCUIT_MACRO "]]");
}

TEST(lookalikes_stay) {
    const char *sources[] = {"a[b[circuit]]",
                             "\"\\\" [[circuit]]\"",
                             "// comment \\\n [[circuit]]",
                             "/* [[circuit]] */",
                             "u8R\"x( )\" [[circuit]] )x\"",
                             "[[other::circuit, circuit::other, aligned(1, circuit, 2), circuits]]",
                             "[[circuit",
                             "[",
                             "R\"("};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        expect_rewrite(sources[i], sources[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_are_found_however_they_are_spaced),
        cmocka_unit_test(lookalikes_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
