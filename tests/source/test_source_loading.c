#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "project.h"

static void expect_failure(const char *path, const char *contents, const char *cause,
                           const char *from_clang) {
    SourceLog log = {0};
    Diag diag = {0};
    if (contents) {
        write_file(path, contents);
    }
    assert_null(source_load(&(assigner_sources){.paths = &path, .path_count = 1}, &log, &diag));
    assert_int_equal(diag.status, ASSIGNER_BAD_INPUT);
    expect_text(diag.message, cause);
    expect_text(text_string(&log.messages), from_clang);
    source_log_free(&log);
}

TEST(clang_reports_the_users_columns_and_text) {
    expect_failure("a.c", "[[circuit]] int f([[private_input]] int x) { return y; }\n",
                   "a.c: error: the file does not compile",
                   "a.c:1:53: error: use of undeclared identifier 'y'\n"
                   "    1 | [[circuit]] int f([[private_input]] int x) { return y; }");
    expect_failure("absent.cpp", NULL, "absent.cpp: error: ", "");
}

TEST(a_static_entry_keeps_its_signature_when_optimised) {
    IrModule *module =
        build_one("-odd name.cpp",
                  "namespace n {\n"
                  "static int twice(int x) { return x + x; }\n"
                  "[[circuit]] static int f(int, [[private_input]] int unused, int c) {\n"
                  "  return twice(c); } }\n",
                  2);
    const IrFunction *entry = entry_of(module, NULL);
    assert_string_equal(entry->source_name, "n::f");
    assert_int_equal(entry->place.line, 3);
    assert_int_equal(entry->parameter_count, 3);
    assert_null(entry->parameters[0].name);
    assert_string_equal(entry->parameters[2].name, "c");
    assert_true(entry->parameters[1].is_private && !entry->parameters[2].is_private);
    assert_int_equal(entry->instruction_count, 2);
    assert_null(strstr(entry->instructions[0].text, "nsw"));
    ir_free(module);
}

static assigner_sources write_three_files(void) {
    static const char *const paths[] = {"main.c", "scale.cpp", "offset.ll"};
    static const char *const folders[] = {"my $headers"};
    static const char *const definitions[] = {"WORD=short"};
    assert_int_equal(mkdir(folders[0], 0700), 0);
    write_file("my $headers/api.h", "struct Pair { WORD a, b; };\n"
                                    "#define SECRET [[private_input]]\n"
                                    "[[circuit]] WORD run(SECRET struct Pair p, long n);\n");
    write_file("main.c", "#include <api.h>\n"
                         "#ifdef __ASSIGNER__\n"
                         "int scale(int), offset(void);\n"
                         "#endif\n"
                         "WORD run(struct Pair p, long n) { return scale(p.a) + offset() + n; }\n");
    write_file("scale.cpp", "extern \"C\" int scale(int x) { return 3 * x; }\n");
    write_file("offset.ll", "define i32 @offset() {\n  ret i32 7\n}\n");
    return (assigner_sources){.paths = paths,
                              .path_count = 3,
                              .include_folders = folders,
                              .include_count = 1,
                              .definitions = definitions,
                              .definition_count = 1};
}

static void expect_three_files(IrModule *module) {
    const IrFunction *entry = entry_of(module, NULL);
    assert_true(entry->parameters[0].is_private && !entry->parameters[1].is_private);
    assert_string_equal(entry->parameters[0].byval->members[1]->name, "i16");
    assert_true(entry->result_is_signed);
    assert_string_equal(entry->place.file, "main.c");
    assert_string_equal(entry_of(module, "scale")->place.file, "scale.cpp");
    assert_string_equal(entry_of(module, "offset")->instructions[0].text, "ret i32 7");
    ir_free(module);
}

TEST(files_link_with_marks_from_headers) {
    expect_three_files(build(write_three_files()));
}

TEST(written_ir_loads_the_same) {
    assigner_sources files = write_three_files();
    SourceLog log = {0};
    Diag diag = {0};
    assert_true(source_write_ir("linked.ll", &files, &log, &diag));
    expect_three_files(
        build((assigner_sources){.paths = (const char *[]){"linked.ll"}, .path_count = 1}));

    assert_false(source_write_ir("./offset.ll", &files, &log, &diag));
    expect_text(diag.message, "also an input");
    write_file("main.c", "nonsense");
    assert_false(source_write_ir("broken.ll", &files, &log, &diag));
    assert_int_not_equal(access("broken.ll", F_OK), 0);
    source_log_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(clang_reports_the_users_columns_and_text),
        PROJECT_TEST(a_static_entry_keeps_its_signature_when_optimised),
        PROJECT_TEST(files_link_with_marks_from_headers),
        PROJECT_TEST(written_ir_loads_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
