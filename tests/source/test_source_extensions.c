// zkLLVM's additions to C++: when they apply, how they are rewritten, and the types that result.
#include <string.h>

#include "front/source/extensions.h"
#include "project.h"
#include "support/vec.h"

#define LANES "__attribute__((ext_vector_type(2)))"

static void expect_rewrite(bool (*replace)(Text *), const char *source, const char *expected) {
    Text text = {0};
    text_printf(&text, "%s", source);
    assert_int_equal(replace(&text), expected != NULL);
    assert_string_equal(text_string(&text), expected ? expected : source);
    text_free(&text);
}

static bool uses_extensions(const char *source) {
    Text text = {0};
    text_printf(&text, "%s", source);
    bool are_used = extensions_are_used(&text);
    text_free(&text);
    return are_used;
}

TEST(only_a_source_that_uses_them_gets_the_extensions) {
    assert_true(uses_extensions("__zkllvm_curve_pallas p;"));
    assert_true(uses_extensions("#define CHECK __builtin_assigner_exit_check"));
    assert_true(uses_extensions("\xef\xbb\xbf#include <nil/crypto3/hash/sha2.hpp>"));
    assert_true(uses_extensions("#include \"nil/crypto3/hash/sha2.hpp\""));
    assert_true(uses_extensions("#pragma zk_multi_prover 1"));
    assert_false(uses_extensions(""));
    assert_false(uses_extensions("#ifdef __ZKLLVM__\ntypedef int pair " LANES ";\n#endif"));
    assert_false(uses_extensions("int zk_multi_prover = nil / crypto3; // __zkllvm_curve_pallas"));
}

TEST(a_vector_keeps_its_lines_and_where_it_can_its_columns) {
    const char *cases[][2] = {
        {"typedef " LANES " F v;", "typedef __zkllvm_vector<(2),                F>v;"},
        {"typedef " LANES "\n a::g<b, c>::F\nv;",
         "typedef __zkllvm_vector<(2),               \n a::g<b, c>::F>\nv;"},
        {"typedef F v " LANES ";",
         "typedef __zkllvm_vector<(2),F>v                                    ;"},
        {"#define V(n) using v = \\\n__attribute__((__ext_vector_type__(n + (1)))) F\nint x;",
         "#define V(n) using v = __zkllvm_vector<(n + (1)),\\\n"
         "                                              F>\nint x;"},
        {"#define V " LANES "\ntypedef F x;", NULL},
        {"typedef F a, b " LANES ";", NULL},
        {"typedef F *p " LANES ";", NULL},
        {"typedef F v; F x " LANES ";", NULL},
        {"typedef " LANES "\n#if A\nF\n#endif\nv;", NULL},
        {"typedef g<F " LANES "> v;", NULL},
        {"typedef " LANES " v;", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_rewrite(extensions_replace_vectors, cases[i][0], cases[i][1]);
    }
}

TEST(a_pragma_becomes_a_call_that_suits_its_place) {
    const char *cases[][2] = {
        {"f();\n#if A\n #pragma zk_multi_prover 1 // one\n#endif\nint x;",
         "f();\n#if A\n __zkllvm_prover(        1)// one\n#endif\nint x;"},
        {"if (c)\n# pragma zk_multi_prover N + \\\n1\r\n{}",
         "if (c)\n__zkllvm_prover_of(      N + \\\n1)\r\n{}"},
        {"{ _Pragma(\"zk_multi_prover 12\") x; }", "{ __zkllvm_prover(         12 ) x; }"},
        {"#define P _Pragma(\"zk_multi_prover 1\")", NULL},
        {"#pragma zk_multi_provers 1\n/*\n#pragma zk_multi_prover 1 */", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_rewrite(extensions_replace_pragmas, cases[i][0], cases[i][1]);
    }
}

static size_t count_lines(const Text *text) {
    size_t count = 0;
    for (size_t i = 0; i < text->count; i++) {
        count += text->items[i] == '\n';
    }
    return count;
}

TEST(any_jumble_of_the_forms_keeps_its_lines) {
    static const char *const parts[] = {"typedef ",
                                        "using v = ",
                                        LANES,
                                        "F ",
                                        "F ",
                                        ";",
                                        "\n",
                                        "\\\n",
                                        "<",
                                        ">",
                                        "(",
                                        ")",
                                        "\"",
                                        "/*",
                                        "*/",
                                        "#define ",
                                        "\n#pragma zk_multi_prover ",
                                        "_Pragma(\"zk_multi_prover ",
                                        "__attribute__((ext_vector_type(",
                                        ")))"};
    uint64_t seed = 1;
    size_t changed = 0;
    for (int round = 0; round < 20000; round++) {
        Text text = {0};
        for (int i = round % 16; i >= 0; i--) {
            seed = seed * 6364136223846793005U + 1442695040888963407U;
            text_printf(&text, "%s", parts[(seed >> 33) % COUNT_OF(parts)]);
        }
        size_t lines = count_lines(&text);
        changed += extensions_replace_pragmas(&text);
        changed += extensions_replace_vectors(&text);
        assert_int_equal(count_lines(&text), lines);
        text_free(&text);
    }
    assert_true(changed > 1000);
}

static void expect_vector(const IrType *type, const char *lane, uint64_t count) {
    assert_int_equal(type->kind, IR_TYPE_VECTOR);
    assert_string_equal(type->element->name, lane);
    assert_int_equal(type->count, count);
}

static void expect_dialect_types(IrModule *module) {
    const IrParameter *parameters = entry_of(module, NULL)->parameters;
    const IrType *record = parameters[0].sret;
    assert_int_equal(record->members[1]->curve, IR_CURVE_BLS12381);
    assert_int_equal(record->offsets[2], 104);
    expect_vector(record->members[2], "__zkllvm_field_vesta_scalar", 3);
    assert_int_equal(record->leaves, 6);
    assert_true(parameters[1].is_private);
    assert_int_equal(parameters[1].byval->kind, IR_TYPE_FIELD);
    assert_int_equal(parameters[2].pointee->curve, IR_CURVE_ED25519);
    expect_vector(parameters[3].byval, "i32", 2);
    // Only the name and the size together make a field.
    assert_int_equal(parameters[4].byval->kind, IR_TYPE_STRUCT);
    ir_free(module);
}

// Nothing in the main file shows that it needs the prelude, and the first compile fails.
TEST(types_from_a_header_are_the_dialects_and_survive_as_ir) {
    write_file("types.h", "using F = __zkllvm_field_vesta_scalar;\n"
                          "using Point = __zkllvm_curve_curve25519;\n"
                          "template <int N> using Lanes __attribute__((ext_vector_type(N))) = F;\n"
                          "struct Record { char tag; __zkllvm_curve_bls12381 p; Lanes<3> v; };\n");
    write_file("a.cpp",
               "#include \"types.h\"\n"
               "typedef int Pair " LANES ";\n"
               "struct assigner_field_pallas_base { int small; };\n"
               "[[circuit]] Record f([[private_input]] const F &x, Point *points, Pair n,\n"
               "                     assigner_field_pallas_base) {\n"
               "    return {char(n.y), {}, {x}};\n}\n");
    SourceLog log = {0};
    Diag diag = {0};
    assigner_sources files = {
        .paths = (const char *[]){"a.cpp"}, .path_count = 1, .optimization = 2};
    assert_true(source_write_ir("a.ll", &files, &log, &diag));
    assert_string_equal(text_string(&log.messages), "");
    expect_dialect_types(
        build((assigner_sources){.paths = (const char *[]){"a.ll"}, .path_count = 1}));
    source_log_free(&log);
}

TEST(what_is_no_element_does_not_compile) {
    write_file("a.cpp", "#include <assigner/zkllvm/literals.hpp>\n"
                        "using F = __zkllvm_field_pallas_base;\n"
                        "F a = 1.5_cppui_modular255;\n"
                        "constexpr F b = F(1) / 0;\n"
                        "F c = 1.5;\n"
                        "F d = __zkllvm_field_vesta_scalar(1);\n");
    SourceLog log = {0};
    Diag diag = {0};
    assert_null(source_load(
        &(assigner_sources){.paths = (const char *[]){"a.cpp"}, .path_count = 1}, &log, &diag));
    const char *parts[] = {"literal_must_be_an_integer", "a.cpp:4:13: error", "a.cpp:5:3: error",
                           "a.cpp:6:3: error"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        expect_text(text_string(&log.messages), parts[i]);
    }
    source_log_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_source_that_uses_them_gets_the_extensions),
        cmocka_unit_test(a_vector_keeps_its_lines_and_where_it_can_its_columns),
        cmocka_unit_test(a_pragma_becomes_a_call_that_suits_its_place),
        cmocka_unit_test(any_jumble_of_the_forms_keeps_its_lines),
        PROJECT_TEST(types_from_a_header_are_the_dialects_and_survive_as_ir),
        PROJECT_TEST(what_is_no_element_does_not_compile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
