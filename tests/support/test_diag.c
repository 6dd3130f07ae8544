// A message and its lines as data say the same, whatever the names and the sizes.
#include <string.h>

#include "support/diag.h"
#include "testing.h"

static void a_copy_keeps_exact_places(void **state) {
    (void)state;
    Diag first = {0};
    diag_report_code(&first, ASSIGNER_CODE_UNKNOWN_ENTRY, (Place){"a:1: error: \n.c", 2, 3},
                     "x\ty");
    diag_out_of_memory(&first);
    diag_note(&first, (Place){NULL, 4, 5}, "%s", "");
    Diag copy = first;
    memset(&first, 0xff, sizeof first);
    assert_string_equal(copy.message, "a:1: error: ?.c:2:3: error: x?y\nassigner: note: ");
    assert_int_equal(copy.status, ASSIGNER_BAD_INPUT);
    assert_int_equal(copy.code, ASSIGNER_CODE_UNKNOWN_ENTRY);
    assigner_diagnostic error = diag_get(&copy, 0);
    assert_int_equal(error.severity, ASSIGNER_SEVERITY_ERROR);
    assert_string_equal(error.place.file, "a:1: error: \n.c");
    assert_true(error.place.line == 2 && error.place.column == 3);
    assert_string_equal(error.text, "x?y");
    assigner_diagnostic note = diag_get(&copy, 1);
    assert_int_equal(note.severity, ASSIGNER_SEVERITY_NOTE);
    assert_true(!note.place.file && !note.place.line && !*note.text);
    assert_null(diag_get(&copy, 2).text);
}

static void each_line_that_fits_has_its_data(void **state) {
    (void)state;
    char word[ASSIGNER_MESSAGE_SIZE + 8] = "";
    for (size_t length = 0; length + 1 < sizeof word; word[length++] = 'w') {
        Diag diag = {0};
        for (int i = 0; i <= ASSIGNER_MOST_DIAGNOSTICS; i++) {
            diag_add(&diag, (assigner_diagnostic){ASSIGNER_SEVERITY_NOTE, {word, 1, 0}, word});
        }
        size_t lines = 0;
        for (const char *line = diag.message; line; lines++) {
            assigner_diagnostic data = diag_get(&diag, lines);
            size_t size = strcspn(line, "\n");
            size_t heading = length + strlen(":1: note: ");
            assert_int_equal(strlen(data.place.file), size < length ? size : length);
            assert_int_equal(strlen(data.text), size < heading ? 0 : size - heading);
            line = line[size] ? line + size + 1 : NULL;
        }
        assert_int_equal(diag.count, lines);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_copy_keeps_exact_places),
                                       cmocka_unit_test(each_line_that_fits_has_its_data)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
