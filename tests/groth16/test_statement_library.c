// Public values as text in memory, through assigner/statement.h.
#include <string.h>

#include "assigner/statement.h"
#include "support/text.h"
#include "testing.h"

static void collect(void *text, const char *bytes, size_t size) {
    text_append(text, bytes, size);
}

TEST(a_program_and_its_plan_give_one_statement) {
    // The size leaves out what follows the array.
    const assigner_json values = {.text = "[\"3100\", \"25000\"]]", .size = 17};
    const assigner_json too_wide = {.text = "[3100, 4294967296]", .size = 18};
    const assigner_options options = {.r1cs = true, .circuit_only = true};
    const char *line = "{\"public\": {\"reserve\": 25000}, \"result\": 3100, \"lengths\": {}}\n";
    assigner_error error;
    assigner_field *field = NULL;
    assigner_program *program = NULL;
    assigner_run *run = NULL;
    assigner_plan *plan = NULL;
    Text printed[2] = {0};
    assigner_printer first = {collect, &printed[0]};
    assigner_printer second = {collect, &printed[1]};
    if (assigner_field_open(&field, "bn254", NULL, &error) ||
        assigner_program_load(&program, EXAMPLE, &error) ||
        assigner_run_program(&run, program, field, &options, &error) ||
        assigner_plan_make(&plan, run, &error) ||
        assigner_program_statement(program, field, NULL, &values, ASSIGNER_DECIMAL, first,
                                   &error) ||
        assigner_plan_statement(plan, false, &values, ASSIGNER_DECIMAL, second, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(
        assigner_plan_statement(plan, false, &too_wide, ASSIGNER_DECIMAL, second, &error),
        ASSIGNER_BAD_INPUT);
    assert_non_null(strstr(error.message, "parameter 'reserve', is out of range"));
    assert_int_equal(
        assigner_plan_statement(plan, false, &(assigner_json){0}, ASSIGNER_DECIMAL, second, &error),
        ASSIGNER_BAD_INPUT);
    for (size_t i = 0; i < 2; i++) {
        assert_string_equal(text_string(&printed[i]), line);
        text_free(&printed[i]);
    }
    assigner_plan_free(plan);
    assigner_run_free(run);
    assigner_program_free(program);
    assigner_field_free(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_and_its_plan_give_one_statement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
