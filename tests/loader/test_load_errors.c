// Bad files get a message with the user's place and spelling, and never a crash.
#include <string.h>
#include <unistd.h>

#include "front/load.h"
#include "loading.h"
#include "support/file.h"

TEST(parse_errors_point_into_the_original) {
    expect_refusal("define void @f(" PALLAS " private_input %x, i8 %n) circuit {\n"
                   "  %y = add " PALLAS " f0x1, %n\n"
                   "  ret void }",
                   ASSIGNER_BAD_INPUT,
                   "t.ll:2:45: error: '%n' defined with type 'i8' but expected '" PALLAS "'");
    expect_refusal("\n@c = global i8 and (i8 1, i8 bad)\n@d = global i8 0", ASSIGNER_BAD_INPUT,
                   "t.ll:2:30: error: ");
    expect_refusal("define i8 @f(i1 %b) {\n %x = itogf i1 %b to i8\n ret i8 %x }",
                   ASSIGNER_BAD_INPUT, "t.ll:2:7: error: ");
}

TEST(verifier_errors_point_at_the_instruction) {
    expect_refusal("define void @fine() { ret void }\n"
                   "define void @f() {\n"
                   "  %a = mul " PALLAS " %b, f0x1\n"
                   "  %b = add " PALLAS " f0x1, f0x1\n"
                   "  ret void }",
                   ASSIGNER_BAD_INPUT,
                   "t.ll:3:3: error: invalid IR: Instruction does not dominate all uses, at "
                   "'%a = mul " PALLAS " %b, f0x1'");
    expect_refusal("\n@g = common global i8 1", ASSIGNER_BAD_INPUT, "t.ll:2:1: error: invalid IR");
}

// LLVM's parser verifies such a module by itself, and aborts.
TEST(invalid_ir_with_debug_information_is_an_ordinary_error) {
    expect_refusal("define i8 @f() {\n %a = add i8 %a, 1\n ret i8 %a }\n"
                   "!llvm.module.flags = !{!0}\n"
                   "!0 = !{i32 2, !\"Debug Info Version\", i32 3}",
                   ASSIGNER_BAD_INPUT, "t.ll:2:2: error: invalid IR");
}

TEST(a_file_that_is_cut_off_says_so) {
    expect_refusal("define void @f() {\n call void @later()\n ret void }\n; the end",
                   ASSIGNER_BAD_INPUT,
                   "t.ll:2:12: error: use of undefined value '@later'; is the file cut off?");
    expect_refusal("define void @f() {\n %x = add i8", ASSIGNER_BAD_INPUT, "is the file cut off?");
    expect_refusal("define void @f() {\n %x = add i8 zext (i1 true to i8), 1\n", ASSIGNER_BAD_INPUT,
                   "t.ll:3:1: error: expected instruction opcode; is the file cut off?");
}

TEST(limits_are_named) {
    Text text = {0};
    text_printf(&text, "@g = external global ");
    for (int i = 0; i < 200000; i++) {
        text_append(&text, "{", 1);
    }
    expect_refusal(text.items, ASSIGNER_BAD_INPUT, "t.ll:1:278: error: brackets are nested");
    text.count = 0;
    text_printf(&text, "@g = global " PALLAS " f0x1%0300d", 0);
    expect_refusal(text.items, ASSIGNER_BAD_INPUT, "t.ll:1:40: error: a field constant has more");
    text_free(&text);
    expect_refusal("target datalayout = \"E\"", ASSIGNER_UNSUPPORTED, "little-endian");
    expect_refusal("target datalayout = \"e-p:32:32\"", ASSIGNER_UNSUPPORTED, "64-bit pointers");
}

static void expect_link_error(const char *first, const char *second, const char *expected) {
    IrSource sources[] = {{.path = "a.ll", .bytes = first, .size = strlen(first)},
                          {.path = "b.ll", .bytes = second, .size = strlen(second)}};
    Diag diag = {0};
    assert_null(ir_link(sources, 2, &diag));
    expect_message(&diag, ASSIGNER_BAD_INPUT, "b.ll: error: cannot link");
    expect_message(&diag, ASSIGNER_BAD_INPUT, expected);
}

TEST(files_that_do_not_go_together_are_refused) {
    expect_link_error("@g = global i8 0", "@g = global i8 1", "'g'");
    expect_link_error("target datalayout = \"e-i64:64\"", "target datalayout = \"e-i64:8\"",
                      "layout");
}

// Returns how many were refused.
static int load_damaged_copies(const Text *original, uint64_t seed, int count) {
    int refused = 0;
    Text copy = {0};
    for (int i = 0; i < count; i++) {
        copy.count = 0;
        text_append(&copy, original->items, original->count);
        uint32_t at = 4 + random_below(&seed, (uint32_t)copy.count - 4);
        copy.items[at] = (char)random_next(&seed);
        Diag diag = {0};
        IrModule *module = try_parse("damaged", copy.items, i % 8 ? copy.count : at, &diag);
        if (!module && diag.status != ASSIGNER_UNSUPPORTED) {
            expect_message(&diag, ASSIGNER_BAD_INPUT, "damaged:");
            refused++;
        }
        assert_true(module || !diag_ok(&diag));
        ir_free(module);
    }
    text_free(&copy);
    return refused;
}

TEST(damaged_bitcode_never_crashes_or_prints) {
    Text bitcode = {0};
    Diag diag = {0};
    assert_true(file_read(&bitcode, MADE_FOLDER "/annotated-O2-g.bc", 1 << 20, &diag));
    FILE *captured = tmpfile();
    int saved = dup(STDERR_FILENO);
    if (!captured || saved < 0) {
        fail();
    } else {
        dup2(fileno(captured), STDERR_FILENO);
        int refused = load_damaged_copies(&bitcode, 1, 120);
        dup2(saved, STDERR_FILENO);
        assert_true(refused >= 15);
        assert_int_equal(lseek(fileno(captured), 0, SEEK_END), 0);
        close(saved);
    }
    assert_true(captured && fclose(captured) == 0);
    text_free(&bitcode);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parse_errors_point_into_the_original),
        cmocka_unit_test(verifier_errors_point_at_the_instruction),
        cmocka_unit_test(invalid_ir_with_debug_information_is_an_ordinary_error),
        cmocka_unit_test(a_file_that_is_cut_off_says_so),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(files_that_do_not_go_together_are_refused),
        cmocka_unit_test(damaged_bitcode_never_crashes_or_prints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
