// zkLLVM's dialect, and what LLVM 16 allowed.
#include <string.h>

#include "front/load.h"
#include "loading.h"
#include "support/vec.h"

TEST(fields_have_their_own_size_and_no_alignment) {
    IrModule *module = parse("@mixed = external global { i8, " PALLAS ", i32 }\n"
                             "@wide = external global [2 x __zkllvm_field_bls12381_base]\n"
                             "@lanes = external global <3 x " PALLAS ">\n");
    const IrType *mixed = module->globals[0].type;
    assert_string_equal(mixed->name, "{ i8, " PALLAS ", i32 }");
    assert_memory_equal(mixed->offsets, ((uint64_t[]){0, 1, 36}), 3 * sizeof(uint64_t));
    assert_int_equal(module->globals[1].type->size, 96);
    assert_int_equal(module->globals[2].type->size, 128);
    ir_free(module);

    module = parse("target datalayout = \"e-p:64:8-a:8-i32:8-v768:8\"\n"
                   "@packed = external global { i8, i32, <3 x " PALLAS "> }\n");
    assert_int_equal(module->globals[0].type->size, 101);
    ir_free(module);
}

TEST(no_integer_is_taken_for_a_field) {
    Text text = {0};
    text_printf(&text, "@field = external global " PALLAS "\n");
    for (int bits = 250; bits < 1300; bits++) {
        text_printf(&text, "@g%d = external global i%d\n", bits, bits);
    }
    IrModule *module = parse(text.items);
    assert_int_equal(module->globals[0].type->kind, IR_TYPE_FIELD);
    for (uint32_t i = 1; i < module->global_count; i++) {
        assert_int_equal(module->globals[i].type->kind, IR_TYPE_INTEGER);
        assert_int_equal(module->globals[i].type->bits, 249 + i);
    }
    ir_free(module);
    text_free(&text);
}

TEST(field_constants_are_reduced) {
    IrModule *module =
        parse("@a = global __zkllvm_field_curve25519_base "
              "f0x10000000000000000000000000000000000000000000000000000000000000000\n"
              "@b = global " PALLAS " f0x00aB\n");
    expect_number(initializer_of(module, "a"), "26"); // 2^256 = 2 * 19
    expect_number(initializer_of(module, "b"), "ab");
    ir_free(module);
}

TEST(lookalikes_of_keywords_stay_as_they_are) {
    IrModule *module =
        parse("@f0x1 = global [12 x i8] c\"circuit f0x1\" ; itogf \"\n"
              "define i8 @circuit(i8 %private_input, i8 private_input %" PALLAS ") {\n"
              "itogf: br label %cmul\n"
              "cmul: ret i8 %private_input, !circuit !{!\"zext (\"} }\n"
              "define void @g() circuit { ret void }");
    assert_memory_equal(initializer_of(module, "f0x1")->bytes, "circuit f0x1", 12);
    const IrFunction *f = function_named(module, "circuit");
    assert_false(f->is_circuit);
    assert_true(function_named(module, "g")->is_circuit);
    assert_false(f->parameters[0].is_private);
    assert_true(f->parameters[1].is_private);
    assert_string_equal(f->parameters[1].name, PALLAS);
    ir_free(module);
}

TEST(only_field_operations_apply_to_fields) {
    IrModule *module = parse("define void @f(i4096 %n, " PALLAS " %x, __zkllvm_curve_pallas %p) {\n"
                             "  %a = itogf i4096 %n to " PALLAS "\n"
                             "  %b = itogf i1 true to " PALLAS "\n"
                             "  %c = and " PALLAS " %x, f0x1\n"
                             "  %d = trunc " PALLAS " %x to i8\n"
                             "  %e = mul __zkllvm_curve_pallas %p, %p\n"
                             "  ret void }");
    const IrInstruction *code = function_named(module, "f")->instructions;
    assert_int_equal(code[0].opcode, IR_ITOGF);
    assert_int_equal(code[1].opcode, IR_ITOGF);
    assert_string_equal(code[2].unsupported, "and on " PALLAS);
    assert_string_equal(code[3].unsupported, "trunc on " PALLAS);
    assert_string_equal(code[4].unsupported, "mul on __zkllvm_curve_pallas");
    ir_free(module);
}

TEST(prover_tags_become_calls) {
    IrModule *module = parse("define i8 @f(i8 %x) {\n"
                             "entry:\n"
                             "  br label %next\n"
                             "next:\n"
                             "  %a = phi i8 [ %x, %entry ], !zk_multi_prover !{!\"1\"}\n"
                             "  %b = add i8 %a, 1, !zk_multi_prover !{!\"1\"}\n"
                             "  %c = call i8 @f(i8 %b), !zk_multi_prover !{!\"12\"}\n"
                             "  ret i8 %c, !zk_multi_prover !{!\"12\"} }");
    const IrFunction *f = function_named(module, "f");
    const IrFunction *prover = function_named(module, "__assigner_prover");
    static const char *const tags[] = {NULL, NULL, "1", NULL, "c", NULL, "c", NULL};
    assert_int_equal(f->instruction_count, COUNT_OF(tags));
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        const IrOperand *operands = f->instructions[i].operands;
        if (tags[i]) {
            assert_ptr_equal(&module->functions[constant_of(module, operands[1])->index], prover);
            expect_number(constant_of(module, operands[0]), tags[i]);
        }
    }
    ir_free(module);
    static const char *const malformed[] = {"",      "null",    "i32 1",
                                            "!\"\"", "!\"-1\"", "!\"4294967297\""};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        Text text = {0};
        text_printf(&text, "define void @f() {\n ret void, !zk_multi_prover !{%s} }", malformed[i]);
        expect_refusal(text.items, ASSIGNER_BAD_INPUT, "t.ll:2:2: error: !zk_multi_prover needs");
        text_free(&text);
    }
}

static void write_constant(Text *text, const IrModule *module, const IrConstant *constant) {
    static const char *const names[IR_UNSUPPORTED] = {
        [IR_SUB] = "sub",          [IR_SHL] = "shl",           [IR_LSHR] = "lshr",
        [IR_ASHR] = "ashr",        [IR_AND] = "and",           [IR_OR] = "or",
        [IR_ICMP] = "icmp",        [IR_TRUNC] = "trunc",       [IR_ZEXT] = "zext",
        [IR_SEXT] = "sext",        [IR_PTRTOINT] = "ptrtoint", [IR_INTTOPTR] = "inttoptr",
        [IR_BITCAST] = "bitcast",  [IR_ITOGF] = "itogf",       [IR_SELECT] = "select",
        [IR_GETELEMENTPTR] = "gep"};
    if (constant->kind == IR_CONSTANT_GLOBAL) {
        text_printf(text, "%s", module->globals[constant->index].name);
    } else if (constant->kind == IR_CONSTANT_EXPRESSION) {
        const IrInstruction *expression = constant->expression;
        text_printf(text, "%s:%s(", names[expression->opcode], expression->type->name);
        for (uint32_t i = 0; i < expression->operand_count; i++) {
            const IrConstant *operand = constant_of(module, expression->operands[i]);
            assert_true(operand < constant);
            write_constant(text, module, operand);
            text_printf(text, "%s", i + 1 < expression->operand_count ? " " : ")");
        }
    } else if (constant->kind == IR_CONSTANT_NUMBER) {
        text_printf(text, "%d", constant->bytes[0]);
    } else {
        text_printf(text, "%s", constant->unsupported ? constant->unsupported : "_");
    }
}

#define ADDRESS "i32 ptrtoint (i8* @a to i32)"

TEST(constant_expressions_of_llvm_16_decode) {
    static const char *const cases[][2] = {
        {"i64 zext (" ADDRESS " to i64)", "zext:i64(ptrtoint:i32(a))"},
        {"i8 trunc (i64 sext (" ADDRESS " to i64) to i8)", "trunc:i8(sext:i64(ptrtoint:i32(a)))"},
        {"i32 and (i32 or (" ADDRESS ", i32 1), i32 7)", "and:i32(or:i32(ptrtoint:i32(a) 1) 7)"},
        {"i32 shl nuw (i32 lshr exact (" ADDRESS ", i32 1), i32 ashr (i32 9, " ADDRESS "))",
         "shl:i32(lshr:i32(ptrtoint:i32(a) 1) ashr:i32(9 ptrtoint:i32(a)))"},
        {"i8* select (i1 icmp ult (i8* @a, i8* @b), i8* @a, i8* null)",
         "inttoptr:ptr(ptrtoint:i64(select:ptr(icmp:i1(a b) a _)))"},
        {"<2 x i1> icmp eq (<2 x ptr> <ptr @a, ptr @b>, <2 x ptr> zeroinitializer)",
         "bitcast:<2 x i1>(bitcast:i2(icmp:<2 x i1>(_ _)))"},
        {"ptr getelementptr inbounds ({ [4 x i8] }, ptr @a, i32 0, inrange i32 0, i32 2)",
         "gep:ptr(a)"},
        {PALLAS " sub (" PALLAS " f0x1, " PALLAS " itogf (i8 2 to " PALLAS "))",
         "sub:" PALLAS "(1 itogf:" PALLAS "(2))"},
        {"float sitofp (" ADDRESS " to float)", "bitcast:float(bitcast:i32(sitofp on float))"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Text text = {0};
        text_printf(&text, "@a = global i8 0\n@b = global i8 0\n@c = global %s", cases[i][0]);
        IrModule *module = parse(text.items);
        text.count = 0;
        write_constant(&text, module, initializer_of(module, "c"));
        assert_string_equal(text.items, cases[i][1]);
        assert_int_equal(module->function_count, 0);
        ir_free(module);
        text_free(&text);
    }
}

TEST(printed_fields_load_again) {
    static const char text[] = "@k = global " PALLAS " f0x2a\n"
                               "define " PALLAS " @f(i8 private_input %n) circuit {\n"
                               "  %x = itogf i8 %n to " PALLAS "\n"
                               "  ret " PALLAS " %x }";
    Text printed = {0};
    Diag diag = {0};
    assert_true(ir_print_linked(
        &printed, &(IrSource){.path = "t.ll", .bytes = text, .size = strlen(text)}, 1, &diag));
    IrModule *module = parse(printed.items);
    const IrFunction *f = function_named(module, "f");
    assert_true(f->is_circuit && f->parameters[0].is_private);
    assert_int_equal(f->instructions[0].opcode, IR_ITOGF);
    assert_string_equal(initializer_of(module, "k")->type->name, PALLAS);
    expect_number(initializer_of(module, "k"), "2a");
    ir_free(module);
    text_free(&printed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_have_their_own_size_and_no_alignment),
        cmocka_unit_test(no_integer_is_taken_for_a_field),
        cmocka_unit_test(field_constants_are_reduced),
        cmocka_unit_test(lookalikes_of_keywords_stay_as_they_are),
        cmocka_unit_test(only_field_operations_apply_to_fields),
        cmocka_unit_test(prover_tags_become_calls),
        cmocka_unit_test(constant_expressions_of_llvm_16_decode),
        cmocka_unit_test(printed_fields_load_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
