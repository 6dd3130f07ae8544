// Bitcode from stock clang: data/annotated.c at several settings.
#include <string.h>

#include "loading.h"

// A letter per parameter: P for private.
static void expect_privacy(const char *path, const char *name, const char *expected) {
    IrModule *module = load(path);
    Diag diag = {0};
    const IrFunction *entry = ir_find_entry(module, name, &diag);
    char actual[16] = {0};
    for (uint32_t i = 0; entry && i < entry->parameter_count; i++) {
        actual[i] = entry->parameters[i].is_private ? 'P' : '-';
    }
    assert_string_equal(entry ? actual : diag.message, expected);
    ir_free(module);
}

TEST(annotations_mark_the_entry_and_its_private_parameters) {
    // Without debug information the struct of three ints is two parameters.
    expect_privacy(MADE_FOLDER "/annotated-O0.bc", NULL, "-PPPPP-");
    expect_privacy(MADE_FOLDER "/annotated-O2-g.bc", NULL, "-PPPP-");
}

TEST(privacy_is_never_guessed) {
    expect_privacy(MADE_FOLDER "/annotated-O0.bc", "alike", "-P-");
    expect_privacy(MADE_FOLDER "/annotated-O2-g.bc", "alike", "-P-");
    const char *paths[] = {MADE_FOLDER "/annotated-O2.bc",
                           MADE_FOLDER "/annotated-O2-fno-discard-value-names.bc"};
    const char *names[] = {"alike", "distinct"};
    for (size_t i = 0; i < 4; i++) {
        IrModule *module = load(paths[i / 2]);
        Diag diag = {0};
        assert_null(ir_find_entry(module, names[i % 2], &diag));
        expect_message(&diag, ASSIGNER_BAD_INPUT, "cannot tell which parameter");
        ir_free(module);
    }
}

TEST(annotations_leave_no_trace) {
    IrModule *module = load(MADE_FOLDER "/annotated-O0.bc");
    assert_int_equal(module->global_count, 0);
    const IrFunction *f = function_named(module, "alike");
    for (uint32_t i = 0; i < f->instruction_count; i++) {
        assert_int_not_equal(f->instructions[i].opcode, IR_CALL);
    }
    ir_free(module);
}

TEST(bitcode_has_places_with_or_without_debug_information) {
    IrModule *module = load(MADE_FOLDER "/annotated-O2.bc");
    const IrInstruction *product = &function_named(module, "alike")->instructions[1];
    assert_string_equal(product->place.file, MADE_FOLDER "/annotated-O2.bc:@alike");
    assert_int_equal(product->place.line, 2);
    assert_non_null(strstr(product->text, "= mul nsw i32"));
    ir_free(module);

    module = load(MADE_FOLDER "/annotated-O2-g.bc");
    product = &function_named(module, "alike")->instructions[1];
    assert_non_null(strstr(product->place.file, "annotated.c"));
    assert_int_equal(product->place.line, 22);
    assert_int_equal(product->place.column, 18);
    ir_free(module);
}

TEST(pointees_are_found_through_spills_and_calls) {
    const char *paths[] = {MADE_FOLDER "/annotated-O0.bc", MADE_FOLDER "/annotated-O2.bc",
                           MADE_FOLDER "/annotated-O2-g.bc"};
    for (size_t i = 0; i < 3; i++) {
        IrModule *module = load(paths[i]);
        const IrFunction *f = function_named(module, "pointers");
        assert_int_equal(ir_pointee(module, f, 0)->leaves, 3);
        assert_string_equal(ir_pointee(module, f, 1)->name, "i16");
        assert_null(ir_pointee(module, f, 2));
        ir_free(module);
    }
}

static void expect_pointee(const char *body, const char *expected) {
    Text text = {0};
    text_printf(&text, "define void @f(ptr %%p, i64 %%i) { %s\n ret void }", body);
    IrModule *module = parse(text.items);
    const IrType *pointee = ir_pointee(module, &module->functions[0], 0);
    assert_string_equal(pointee ? pointee->name : "none", expected);
    ir_free(module);
    text_free(&text);
}

TEST(uses_that_disagree_give_no_pointee) {
    expect_pointee("load i32, ptr %p  %q = getelementptr i8, ptr %p, i64 8  load i32, ptr %q",
                   "i32");
    expect_pointee("load i32, ptr %p  load <4 x i32>, ptr %p", "i32");
    expect_pointee("%q = getelementptr i8, ptr %p, i64 %i  store i8 0, ptr %q", "i8");
    expect_pointee("load i32, ptr %p  %q = getelementptr i8, ptr %p, i64 8  load i64, ptr %q",
                   "none");
    expect_pointee("%q = getelementptr i8, ptr %p, i64 %i  load i32, ptr %q", "none");
    expect_pointee("%q = getelementptr i8, ptr %p, i64 2  load i32, ptr %q", "none");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(annotations_mark_the_entry_and_its_private_parameters),
        cmocka_unit_test(privacy_is_never_guessed),
        cmocka_unit_test(annotations_leave_no_trace),
        cmocka_unit_test(bitcode_has_places_with_or_without_debug_information),
        cmocka_unit_test(pointees_are_found_through_spills_and_calls),
        cmocka_unit_test(uses_that_disagree_give_no_pointee),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
