// Any function may end up in a hint, so a plan must be able to hold whatever the loader gives.
#include <glob.h>
#include <string.h>

#include "api/handles.h"
#include "plan/format/codec.h"
#include "plan/format/module_check.h"
#include "testing.h"

static void assert_round_trip(IrModule *module) {
    Diag diag = {0};
    Arena arena = {0};
    bool *is_kept = ARENA_NEW(&arena, bool, module->function_count);
    memset(is_kept, true, module->function_count);
    Codec writer = {.diag = &diag};
    codec_module(&writer, module, is_kept);
    const uint8_t *bytes = (const uint8_t *)writer.written.items;
    Codec reader = {&diag, bytes, bytes + writer.written.count, .arena = &arena};
    IrModule copy = {0};
    codec_module(&reader, &copy, NULL);
    if (writer.has_failed || reader.has_failed || !module_check(&copy, &diag)) {
        fail_msg("%s is refused", module->path);
    }
    Codec again = {.diag = &diag};
    codec_module(&again, &copy, is_kept);
    assert_int_equal(again.written.count, writer.written.count);
    assert_memory_equal(again.written.items, bytes, writer.written.count);
    codec_free(&writer);
    codec_free(&reader);
    codec_free(&again);
    arena_free(&arena);
}

static bool try_file(const char *path) {
    assigner_program *program = NULL;
    assigner_error error;
    bool loads = assigner_program_load(&program, path, &error) == ASSIGNER_OK;
    if (loads) {
        assert_round_trip(program->module);
    }
    assigner_program_free(program);
    return loads;
}

// $ASSIGNER_TEST_PROGRAMS names others, as a pattern.
TEST(programs_of_the_corpus) {
    const char *pattern = getenv("ASSIGNER_TEST_PROGRAMS");
    glob_t found;
    size_t loaded = 0;
    assert_int_equal(glob(pattern ? pattern : CORPUS "/[acdgrv]*/*.ll", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        loaded += try_file(found.gl_pathv[i]);
    }
    assert_true(loaded > found.gl_pathc / 2);
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(programs_of_the_corpus)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
