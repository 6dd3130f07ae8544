// A host program's locale changes nothing that the library reads or writes.
#include <cJSON.h>
#include <locale.h>
#include <stdlib.h>

#include "assigner/assigner.h"
#include "project.h"
#include "support/file.h"

static void keep_text(void *text, const char *bytes, size_t size) {
    text_append(text, bytes, size);
}

static void expect_seconds_in_json(const char *path) {
    Text text = {0};
    Diag diag = {0};
    assert_true(file_read(&text, path, SIZE_MAX, &diag));
    cJSON *stats = cJSON_Parse(text_string(&text));
    assert_true(cJSON_IsNumber(cJSON_GetObjectItem(cJSON_GetObjectItem(stats, "seconds"), "load")));
    cJSON_Delete(stats);
    text_free(&text);
}

static void test_numbers_keep_their_point(void **state) {
    (void)state;
    assert_int_equal(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    write_file("half.c", "#include <stdio.h>\n"
                         "[[circuit]] double half(double x) {\n"
                         "    printf(\"%.2f %e %g\", x, x, x);\n"
                         "    return x / 2;\n"
                         "}\n");
    Text printed = {0};
    assigner_error error = {0};
    assigner_field *field = NULL;
    assigner_program *program = NULL;
    assigner_run *run = NULL;
    assigner_options options = {.public_text = "[2.5]", .printer = {keep_text, &printed}};
    if (assigner_field_open(&field, NULL, NULL, &error) ||
        assigner_program_load(&program, "half.c", &error) ||
        assigner_run_program(&run, program, field, &options, &error) ||
        assigner_run_write(run, &(assigner_outputs){.stats = "stats.json"}, &error)) {
        fail_msg("%s", error.message);
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_string_equal(text_string(&printed), "2.50 2.500000e+00 2.5");
    expect_seconds_in_json("stats.json");
    assert_string_equal(assigner_run_result(run, 0, ASSIGNER_DECIMAL), "1.25");
    text_free(&printed);
    assigner_run_free(run);
    assigner_program_free(program);
    assigner_field_free(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {PROJECT_TEST(test_numbers_keep_their_point)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
