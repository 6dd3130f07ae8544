// Plans with a few bytes changed and the checksum put right get an error, or run to an end. The
// fuzz target does the sealing and the running.
#include "fuzz/fuzz.h"
#include "support/file.h"
#include "testing.h"

static void try_changes(const char *path, uint64_t seed) {
    enum { MUTANTS = 2500, DESCRIPTION_SIZE = 2000 };
    Text file = {0};
    Diag diag = {0};
    assert_true(file_read(&file, path, SIZE_MAX / 2, &diag));
    uint8_t *bytes = (uint8_t *)file.items;
    for (uint32_t i = 0; i < MUTANTS; i++) {
        // The description, at the end, has the most kinds of thing to get wrong.
        size_t at =
            file.count - 1 - random_below(&seed, i % 2 ? DESCRIPTION_SIZE : (uint32_t)file.count);
        uint8_t original = bytes[at];
        bytes[at] = (uint8_t)(i % 3 ? original + random_below(&seed, 5) - 2 : random_next(&seed));
        assert_int_equal(LLVMFuzzerTestOneInput(bytes, file.count), 0);
        bytes[at] = original;
    }
    text_free(&file);
}

TEST(changed_plans_never_crash) {
    try_changes(FIXTURES "/table.plan", 1);
    try_changes(FIXTURES "/witness.plan", 2);
    try_changes(VERSION2 "/table.plan", 3);
    try_changes(VERSION2 "/witness.plan", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(changed_plans_never_crash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
