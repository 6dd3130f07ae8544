// Stock IR to the structures of ir.h.
#include <string.h>

#include "loading.h"

TEST(instructions_keep_their_place_and_spelling) {
    IrModule *module = parse("; define in a comment\r\n"
                             "define { i32, i1 } @f(i32 %a, ptr %p) {\r\n"
                             "add:\r\n"
                             "\t%b   = add i32 %a, ; why\n"
                             "      1, !note !0\n"
                             "  store i64 ptrtoint (ptr @f to i64), ptr %p  br label %ret\n"
                             "ret:\n"
                             "  ret { i32, i1 } zeroinitializer\n"
                             "}\n"
                             "!0 = !{}\n");
    const IrFunction *f = function_named(module, "f");
    static const struct {
        const char *text;
        uint32_t line, column;
    } expected[] = {{"%b = add i32 %a, 1", 4, 2},
                    {"store i64 ptrtoint (ptr @f to i64), ptr %p", 6, 3},
                    {"br label %ret", 6, 47},
                    {"ret { i32, i1 } zeroinitializer", 8, 3}};
    assert_int_equal(f->place.line, 2);
    assert_int_equal(f->instruction_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_string_equal(f->instructions[i].text, expected[i].text);
        assert_string_equal(f->instructions[i].place.file, "t.ll");
        assert_int_equal(f->instructions[i].place.line, expected[i].line);
        assert_int_equal(f->instructions[i].place.column, expected[i].column);
    }
    ir_free(module);
}

TEST(branches_list_their_blocks_in_the_promised_order) {
    IrModule *module = parse("define i8 @f(i1 %c, i8 %x) {\n"
                             "start: br i1 %c, label %end, label %pick\n"
                             "pick: switch i8 %x, label %end [ i8 7, label %seven ]\n"
                             "seven: unreachable\n"
                             "end: %r = phi i8 [ %x, %pick ], [ 3, %start ]\n"
                             "  ret i8 %r }");
    const IrInstruction *code = function_named(module, "f")->instructions;
    assert_int_equal(code[0].opcode, IR_BRANCH);
    assert_memory_equal(code[0].blocks, ((uint32_t[]){3, 1}), 2 * sizeof(uint32_t));
    assert_int_equal(code[1].operand_count, 2);
    assert_memory_equal(code[1].blocks, ((uint32_t[]){3, 2}), 2 * sizeof(uint32_t));
    expect_number(constant_of(module, code[1].operands[1]), "7");
    assert_memory_equal(code[3].blocks, ((uint32_t[]){1, 0}), 2 * sizeof(uint32_t));
    assert_int_equal(code[3].operands[0].index, 1);
    assert_int_equal(code[4].operands[0].index, code[3].result);
    ir_free(module);
}

TEST(indices_become_offsets_and_leaves) {
    IrModule *module =
        parse("%s = type { i8, [3 x { i16, i64 }], i32 }\n"
              "define void @f(ptr %p, i32 %i, %s %v, <2 x i8> %w) {\n"
              "  getelementptr %s, ptr %p, i8 -1, i32 1, i32 %i, i32 1\n"
              "  extractvalue %s %v, 1, 2, 1\n"
              "  shufflevector <2 x i8> %w, <2 x i8> %w, <2 x i32> <i32 3, i32 poison>\n"
              "  icmp sge i32 %i, 0\n"
              "  ret void }");
    const IrInstruction *code = function_named(module, "f")->instructions;
    assert_int_equal(code[0].offset, (uint64_t)(-64 + 8 + 8));
    assert_int_equal(code[0].operand_count, 2);
    assert_int_equal(code[0].scales[1], 16);
    assert_int_equal(code[1].offset, 6);
    assert_memory_equal(code[2].mask, ((uint32_t[]){3, IR_NONE}), 2 * sizeof(uint32_t));
    assert_int_equal(code[3].predicate, IR_SGE);
    ir_free(module);
}

TEST(constants_decode_at_any_width) {
    IrModule *module =
        parse("@wide = global i130 -2\n"
              "@huge = global i8388607 5\n"
              "@real = global float 1.5\n"
              "@data = global [2 x i16] [i16 1, i16 -2]\n"
              "@self = global { ptr, i1 } { ptr @alias, i1 true }\n"
              "@alias = alias i8, ptr @self\n"
              "@absent = extern_weak global i8\n"
              "@weak = global ptr @absent\n"
              "@llvm.used = appending global [1 x ptr] [ptr @wide], section \"llvm.metadata\"");
    expect_number(initializer_of(module, "wide"), "3fffffffffffffffffffffffffffffffe");
    expect_number(initializer_of(module, "huge"), "5");
    expect_number(initializer_of(module, "real"), "3fc00000");
    assert_memory_equal(initializer_of(module, "data")->bytes, "\x01\x00\xfe\xff", 4);
    const IrConstant *address = &module->constants[initializer_of(module, "self")->elements[0]];
    assert_string_equal(module->globals[address->index].name, "self");
    assert_int_equal(initializer_of(module, "weak")->kind, IR_CONSTANT_ZERO);
    assert_int_equal(module->global_count, 7);
    ir_free(module);
}

TEST(sizes_saturate_and_circular_types_are_refused) {
    IrModule *module = parse("@vast = external global [4294967296 x [4294967296 x i64]]\n");
    assert_int_equal(module->globals[0].type->size, UINT64_MAX);
    assert_int_equal(module->globals[0].type->leaves, UINT64_MAX);
    ir_free(module);
    expect_refusal("%loop = type { %loop, %loop }\n", ASSIGNER_BAD_INPUT, "is recursive");
}

TEST(a_program_that_outgrows_the_first_region_still_loads) {
    Text text = {0};
    for (int i = 0; i < 12; i++) {
        text_printf(&text, "@g%d = global i8388607 %d\n", i, i);
    }
    IrModule *module = parse(text.items);
    expect_number(initializer_of(module, "g11"), "b");
    ir_free(module);
    text_free(&text);
}

TEST(constructors_run_by_priority_then_in_order) {
    IrModule *module = parse("define void @a() { ret void } define void @b() { ret void } define "
                             "void @c() { ret void }\n"
                             "@llvm.global_ctors = appending global [3 x { i32, ptr, ptr }] [\n"
                             "  { i32, ptr, ptr } { i32 9, ptr @c, ptr null },\n"
                             "  { i32, ptr, ptr } { i32 9, ptr @a, ptr null },\n"
                             "  { i32, ptr, ptr } { i32 1, ptr @b, ptr null }]");
    assert_int_equal(module->constructor_count, 3);
    assert_memory_equal(module->constructors, ((uint32_t[]){1, 2, 0}), 3 * sizeof(uint32_t));
    ir_free(module);
}

TEST(what_cannot_run_is_named) {
    IrModule *module = parse("define void @f(ptr %p, x86_fp80 %x) {\n"
                             "  %a = fadd x86_fp80 %x, %x\n"
                             "  %b = va_arg ptr %p, i32\n"
                             "  call void asm \"nop\", \"\"()\n"
                             "  indirectbr ptr %p, [] }");
    const IrFunction *f = function_named(module, "f");
    const char *expected[] = {"fadd on x86_fp80", "va_arg", "inline assembly", "indirectbr"};
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(f->instructions[i].opcode, IR_UNSUPPORTED);
        assert_string_equal(f->instructions[i].unsupported, expected[i]);
    }
    ir_free(module);
}

TEST(the_entry_is_found_by_mark_or_by_any_name) {
    IrModule *module = parse("define void @_ZN6ledger5totalEi(i32) { ret void }\n"
                             "define void @_Z5twiceIiET_S0_(i32) \"circuit\" { ret void }\n"
                             "define void @_Z3sumi(i32) { ret void }\n"
                             "define void @_Z3suml(i64) { ret void }\n");
    Diag diag = {0};
    assert_string_equal(ir_find_entry(module, NULL, &diag)->source_name, "twice<int>");
    assert_ptr_equal(ir_find_entry(module, "ledger::total", &diag), &module->functions[0]);
    assert_ptr_equal(ir_find_entry(module, "total", &diag), &module->functions[0]);
    assert_ptr_equal(ir_find_entry(module, "_Z3suml", &diag), &module->functions[3]);
    assert_null(ir_find_entry(module, "sum", &diag));
    expect_message(&diag, ASSIGNER_BAD_INPUT, "t.ll:4:1: note: candidate: sum (_Z3suml)");
    diag = (Diag){0};
    assert_null(ir_find_entry(module, "otal", &diag));
    expect_message(&diag, ASSIGNER_BAD_INPUT, "no function named 'otal'");
    ir_free(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_keep_their_place_and_spelling),
        cmocka_unit_test(branches_list_their_blocks_in_the_promised_order),
        cmocka_unit_test(indices_become_offsets_and_leaves),
        cmocka_unit_test(constants_decode_at_any_width),
        cmocka_unit_test(sizes_saturate_and_circular_types_are_refused),
        cmocka_unit_test(a_program_that_outgrows_the_first_region_still_loads),
        cmocka_unit_test(constructors_run_by_priority_then_in_order),
        cmocka_unit_test(what_cannot_run_is_named),
        cmocka_unit_test(the_entry_is_found_by_mark_or_by_any_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
