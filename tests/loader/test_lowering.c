// What the loader replaces, so that the interpreter need not know it.
#include <string.h>

#include "loading.h"

static void expect_opcodes(const IrFunction *function, const IrOpcode *opcodes, uint32_t count) {
    assert_int_equal(function->instruction_count, count);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(function->instructions[i].opcode, opcodes[i]);
    }
}

TEST(atomics_become_loads_and_stores) {
    IrModule *module = parse("define i32 @f(ptr %p, i32 %x) {\n"
                             "  fence seq_cst\n"
                             "  %old = atomicrmw volatile sub ptr %p, i32 %x seq_cst\n"
                             "  ret i32 %old }");
    const IrFunction *f = function_named(module, "f");
    expect_opcodes(f, (IrOpcode[]){IR_LOAD, IR_SUB, IR_STORE, IR_RETURN}, 4);
    assert_int_equal(f->instructions[3].operands[0].index, f->instructions[0].result);
    assert_int_equal(f->instructions[2].place.line, 3);
    assert_non_null(strstr(f->instructions[2].text, "atomicrmw volatile sub"));
    ir_free(module);
}

TEST(invoke_becomes_a_call_and_a_jump) {
    IrModule *module = parse("declare i8 @g()\n"
                             "define i8 @f() personality ptr @g {\n"
                             "  %r = invoke i8 @g()\n to label %done unwind label %pad\n"
                             "pad: %e = landingpad i8 cleanup\n resume i8 %e\n"
                             "done: ret i8 %r }");
    const IrFunction *f = function_named(module, "f");
    expect_opcodes(f, (IrOpcode[]){IR_CALL, IR_JUMP, IR_UNSUPPORTED, IR_UNSUPPORTED, IR_RETURN}, 5);
    assert_int_equal(f->blocks[0].count, 2);
    assert_int_equal(f->instructions[1].blocks[0], 2);
    assert_int_equal(f->instructions[4].place.line, 7);
    ir_free(module);
}

// Nothing in the module may be left for the interpreter to refuse.
static void expect_runnable(const IrModule *module) {
    for (uint32_t i = 0; i < module->function_count; i++) {
        const IrFunction *function = &module->functions[i];
        assert_true(function->block_count || strncmp(function->name, "llvm.", 5) == 0 ||
                    strncmp(function->name, "__assigner_float_", 17) == 0);
        for (uint32_t k = 0; k < function->instruction_count; k++) {
            assert_int_not_equal(function->instructions[k].opcode, IR_UNSUPPORTED);
            assert_true(*function->instructions[k].text);
        }
    }
}

TEST(floats_call_just_the_library_functions_that_they_need) {
    IrModule *module = parse("declare double @sqrt(double)\n"
                             "define <2 x float> @f(<2 x float> %v, double %d, ptr %p) {\n"
                             "  %root = call double @sqrt(double %d)\n"
                             "  atomicrmw fadd ptr %p, double %d seq_cst\n"
                             "  %r = frem <2 x float> %v, %v\n"
                             "  ret <2 x float> %r }");
    expect_runnable(module);
    assert_true(function_named(module, "__assigner_float_remainder")->is_runtime);
    assert_non_null(function_named(module, "__assigner_float_square_root"));
    assert_non_null(function_named(module, "__assigner_float_add"));
    for (uint32_t i = 0; i < module->function_count; i++) {
        assert_null(strstr(module->functions[i].name, "minimum"));
    }
    Diag diag = {0};
    const IrFunction *f = ir_find_entry(module, NULL, &diag);
    assert_ptr_equal(f, function_named(module, "f"));
    int divisions = 0;
    for (uint32_t i = 0; i < f->instruction_count; i++) {
        const IrInstruction *at = &f->instructions[i];
        divisions += at->opcode == IR_CALL && at->place.line == 5 &&
                     strcmp(at->text, "%r = frem <2 x float> %v, %v") == 0;
    }
    assert_int_equal(divisions, 2);
    ir_free(module);
}

TEST(the_programs_own_definitions_win) {
    IrModule *module = parse("define weak double @floor(double %x) { ret double %x }\n"
                             "declare double @ceil(double)\n"
                             "define double @f(double %x) {\n"
                             "  %a = call double @floor(double %x)\n"
                             "  %b = call double @ceil(double %a)\n"
                             "  ret double %b }");
    assert_false(function_named(module, "floor")->is_runtime);
    assert_int_equal(function_named(module, "floor")->instruction_count, 1);
    assert_true(function_named(module, "ceil")->is_runtime);
    ir_free(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(atomics_become_loads_and_stores),
        cmocka_unit_test(invoke_becomes_a_call_and_a_jump),
        cmocka_unit_test(floats_call_just_the_library_functions_that_they_need),
        cmocka_unit_test(the_programs_own_definitions_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
