// Adapters and lowered operations, run as circuits. The oracle is programs.c, built natively.
#include <inttypes.h>
#include <string.h>

#include "assigner/assigner.h"
#include "programs.h"
#include "project.h"

static void compile_to_ir(const char *path, unsigned optimization) {
    assigner_sources files = {.paths = &path, .path_count = 1, .optimization = optimization};
    SourceLog log = {0};
    Diag diag = {0};
    if (!source_write_ir("program.ll", &files, &log, &diag)) {
        fail_msg("%s%s", text_string(&log.messages), diag.message);
    }
    source_log_free(&log);
}

// Runs program.ll and checks its circuit. `expected` has a space after each leaf.
static void expect_results(const char *entry, const char *inputs, const char *expected) {
    assigner_error error = {0};
    assigner_field *field = NULL;
    assigner_program *program = NULL;
    assigner_run *run = NULL;
    assigner_options options = {.entry = entry, .public_inputs = "inputs.json"};
    write_file(options.public_inputs, inputs);
    if (assigner_field_open(&field, NULL, NULL, &error) ||
        assigner_program_load(&program, "program.ll", &error) ||
        assigner_run_program(&run, program, field, &options, &error) ||
        assigner_run_check(run, &error)) {
        fail_msg("%s", error.message);
    }
    // A note would say that inputs were pinned, and then nothing was computed in the circuit.
    assert_int_equal(assigner_run_note_count(run), 0);
    Text results = {0};
    for (size_t i = 0; i < assigner_run_result_count(run); i++) {
        text_printf(&results, "%s ", assigner_run_result(run, i, ASSIGNER_DECIMAL));
    }
    assert_string_equal(text_string(&results), expected);
    text_free(&results);
    assigner_run_free(run);
    assigner_program_free(program);
    assigner_field_free(field);
}

static void expect_words(const char *entry, const char *inputs, Words words) {
    Text expected = {0};
    for (size_t i = 0; i < sizeof words.words / sizeof *words.words; i++) {
        text_printf(&expected, "%" PRIu64 " ", words.words[i]);
    }
    expect_results(entry, inputs, expected.items);
    text_free(&expected);
}

TEST(structs_go_in_and_out_by_their_members) {
    Split split = {-7, -100000, 65000};
    Fields fields;
    memset(&fields, 0, sizeof fields); // the unnamed bit-field too
    fields.low = -2;
    fields.high = 4000;
    fields.after[0] = -3;
    fields.after[1] = 1;
    fields = step_fields(fields, split);
    Split stepped = step_split(split, (Split[]){{1, 2, 3}, {-4, 5, 6}}, -3);
    Text first = {0};
    Text second = {0};
    text_printf(&first, "%d %d %d %d %d ", fields.low, fields.high, fields.is_on, fields.after[0],
                fields.after[1]);
    text_printf(&second, "%d %d %d ", stepped.tag, stepped.value, stepped.extra);
    for (unsigned level = 0; level <= 2; level += 2) {
        compile_to_ir(PROGRAMS_PATH, level);
        expect_results("step_fields", "[[-2, 4000, false, [-3, 1]], [-7, -100000, 65000]]",
                       first.items);
        expect_results("step_split", "[[-7, -100000, 65000], [[1, 2, 3], [-4, 5, 6]], -3]",
                       second.items);
    }
    text_free(&first);
    text_free(&second);
}

TEST(bit_precise_integers_keep_their_sign) {
    write_file("a.c", "_BitInt(37) small(_BitInt(37) a, _BitInt(100) b) { return a + (b >> 98); }\n"
                      "_BitInt(200) large(_BitInt(200) a) { return a / 2; }\n");
    for (unsigned level = 0; level <= 2; level += 2) {
        compile_to_ir("a.c", level);
        expect_results("small", "[-5, -1]", "-6 ");
        expect_results("large", "[-10]", "-5 ");
    }
}

TEST(floats_and_atomics_match_native_code) {
    for (unsigned level = 0; level <= 2; level += 2) {
        compile_to_ir(PROGRAMS_PATH, level);
        expect_words("calculate", "[-1234.56789, 0.1]", calculate(-1234.56789, 0.1));
        expect_words("calculate", "[1e-40, -3e38]", calculate(1e-40, -3e38));
        expect_words("convert", "[-1500000.5, -9007199254740995]",
                     convert(-1500000.5, -9007199254740995));
        expect_words("update_atomically", "[-3, -3]", update_atomically(-3, -3));
        expect_words("update_atomically", "[7, 100]", update_atomically(7, 100));
    }
}

// The expected values are the language reference's.
TEST(operations_that_c_cannot_spell) {
    write_file("program.ll",
               "define { i8, i8 } @saturate(float %x) {\n"
               "  %s = call i8 @llvm.fptosi.sat.i8.f32(float %x)\n"
               "  %u = call i8 @llvm.fptoui.sat.i8.f32(float %x)\n"
               "  %a = insertvalue { i8, i8 } poison, i8 %s, 0\n"
               "  %b = insertvalue { i8, i8 } %a, i8 %u, 1\n"
               "  ret { i8, i8 } %b }\n"
               "define i32 @reduce(<3 x float> %v) {\n"
               "  %top = call float @llvm.vector.reduce.fmax.v3f32(<3 x float> %v)\n"
               "  %sum = call float @llvm.vector.reduce.fadd.v3f32(float %top, <3 x float> %v)\n"
               "  %n = fptoui float %sum to i32\n"
               "  ret i32 %n }\n"
               "define [2 x i8] @count(i8 %x, i8 %limit) {\n"
               "  %up = alloca [2 x i8]\n"
               "  %down = getelementptr i8, ptr %up, i8 1\n"
               "  store i8 %x, ptr %up\n"
               "  store i8 %x, ptr %down\n"
               "  atomicrmw uinc_wrap ptr %up, i8 %limit monotonic\n"
               "  atomicrmw udec_wrap ptr %down, i8 %limit monotonic\n"
               "  %both = load [2 x i8], ptr %up\n"
               "  ret [2 x i8] %both }\n");
    expect_results("saturate", "[200.9]", "127 200 ");
    expect_results("saturate", "[-1e9]", "128 0 ");
    expect_results("saturate", "[\"nan\"]", "0 0 ");
    expect_results("reduce", "[[1, 20, 4]]", "45 ");
    expect_results("count", "[0, 5]", "1 5 ");
    expect_results("count", "[5, 5]", "0 4 ");
    expect_results("count", "[6, 5]", "0 5 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(structs_go_in_and_out_by_their_members),
        PROJECT_TEST(bit_precise_integers_keep_their_sign),
        PROJECT_TEST(floats_and_atomics_match_native_code),
        PROJECT_TEST(operations_that_c_cannot_spell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
