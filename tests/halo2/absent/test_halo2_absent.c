// For a build without Rust.
#include "halo2/halo2.h"
#include "plonk/sample.h"

TEST(says_what_the_build_lacks) {
    Sample sample;
    sample_open(&sample, "pallas");
    Diag diag = {0};
    assert_false(halo2_is_available(sample.field, &diag));
    expect_diag(&diag, ASSIGNER_UNSUPPORTED, "built without Rust");
    diag = (Diag){0};
    assert_null(halo2_key_make(&sample.circuit, &sample.table, true, NULL, &diag));
    expect_diag(&diag, ASSIGNER_UNSUPPORTED, "built without Rust");
    sample_close(&sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(says_what_the_build_lacks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
