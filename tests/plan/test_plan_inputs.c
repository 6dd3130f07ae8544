// Inputs and results through the library: the single file, the host's locale, and a plan's facts.
#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assigner/inputs.h"
#include "assigner/plan.h"
#include "plan/format/description.h"
#include "testing.h"

extern char **environ;

static void collect(void *text, const char *bytes, size_t size) {
    text_append(text, bytes, size);
}

static void run_command(char *const *words) {
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, words[0], NULL, NULL, words, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void expect_printed(Text *printed, const char *expected) {
    assert_non_null(strstr(text_string(printed), expected));
    text_free(printed);
}

static void check_halving(const char *path) {
    static const char INPUTS[] = "{\"x\": 2.5, \"by\": \"0.5\"}";
    assigner_error error;
    assigner_field *field = NULL;
    assigner_program *program = NULL;
    assigner_run *run = NULL;
    assigner_plan *plan = NULL;
    assigner_assignment *assignment = NULL;
    assigner_options options = {.inputs_text = INPUTS};
    assigner_assignment_options again = {.inputs = {NULL, INPUTS, strlen(INPUTS)}};
    Text printed = {0};
    assigner_printer printer = {collect, &printed};
    if (assigner_field_open(&field, NULL, NULL, &error) ||
        assigner_program_load(&program, path, &error) ||
        assigner_run_program(&run, program, field, &options, &error) ||
        assigner_plan_make(&plan, run, &error) ||
        assigner_plan_assign(&assignment, plan, &again, &error) ||
        assigner_run_result_json(run, ASSIGNER_DECIMAL, printer, &error) ||
        assigner_assignment_result_json(assignment, ASSIGNER_DECIMAL, printer, &error)) {
        fail_msg("%s", error.message);
    }
    expect_printed(&printed, "1.25\n1.25\n");
    assert_string_equal(assigner_run_result(run, 0, ASSIGNER_DECIMAL), "1.25");
    assert_string_equal(assigner_assignment_result(assignment, 0, ASSIGNER_DECIMAL), "1.25");
    assert_int_equal(assigner_program_privacy(program, NULL, printer, &error), ASSIGNER_OK);
    expect_printed(&printed, "sees: 'by';");
    assert_int_equal(assigner_plan_privacy(plan, printer, &error), ASSIGNER_OK);
    expect_printed(&printed, "sees: 'by';");
    assigner_assignment_free(assignment);
    assigner_plan_free(plan);
    assigner_run_free(run);
    assigner_program_free(program);
    assigner_field_free(field);
}

TEST(floats_ignore_a_decimal_comma) {
    char folder[] = "/tmp/locale-XXXXXX";
    char path[sizeof folder + 16];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/de_DE", folder);
    run_command((char *[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1", path, NULL});
    assert_int_equal(setenv("LOCPATH", folder, 1), 0);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    (void)snprintf(path, sizeof path, "%s/half.ll", folder);
    FILE *file = fopen(path, "w");
    assert_true(file &&
                fputs("define float @f(float private_input %x, float %by) {\n"
                      "  %y = fmul float %x, %by\n  ret float %y\n}\n",
                      file) >= 0 &&
                fclose(file) == 0);
    check_halving(path);
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    run_command((char *[]){"rm", "-r", folder, NULL});
}

// For an entry with one parameter, of an integer type or a pointer to one.
static bool reads_facts(uint32_t bits, bool is_pointer, const char *bytes, size_t size) {
    IrType type = {.kind = IR_TYPE_INTEGER, .bits = bits};
    IrType pointer = {.kind = IR_TYPE_POINTER};
    IrParameter parameter = {.type = is_pointer ? &pointer : &type,
                             .pointee = is_pointer ? &type : NULL};
    Description description = {.entry = {.parameter_count = 1, .parameters = &parameter},
                               .counts = &(uint64_t){1}};
    Arena arena = {0};
    Codec codec = {.diag = &(Diag){0},
                   .at = (const uint8_t *)bytes,
                   .end = (const uint8_t *)bytes + size,
                   .arena = &arena};
    shared_add(&codec, &codec.types, 0, &type);
    codec_facts(&codec, &description);
    bool is_valid = !codec.has_failed && codec.at == codec.end;
    codec_free(&codec);
    arena_free(&arena);
    return is_valid;
}

#define READS(bits, is_pointer, bytes) reads_facts(bits, is_pointer, bytes, sizeof(bytes) - 1)

// The bytes are the sign, whether it is a char, and the enumerators after their count. A pointer
// adds whether its length is declared, whether it is to void, and whether it is a string.
TEST(facts_that_no_source_gives_are_refused) {
    assert_false(READS(8, false, ""));
    assert_true(READS(8, false, "\2\1\2\1\5"));
    assert_false(READS(8, false, "\3\1\2\1\5"));
    assert_false(READS(16, false, "\2\1\2\1\5"));
    assert_false(READS(8, false, "\2\1\2\5\5"));
    assert_false(READS(8, false, "\2\1\2\1"));
    assert_true(READS(3, false, "\1\0\2\1\7"));
    assert_false(READS(2, false, "\1\0\2\1\7"));
    assert_false(READS(65, false, "\1\0\2\1\7"));
    assert_true(READS(8, true, "\0\0\0\1"));
    assert_false(READS(16, true, "\0\0\0\1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_ignore_a_decimal_comma),
        cmocka_unit_test(facts_that_no_source_gives_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
