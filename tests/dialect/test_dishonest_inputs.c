// Dishonest inputs and guesses, in IR and in C++.
#include "forging.h"

#define F "__zkllvm_field_pallas_base"
#define PALLAS_BASE "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001"
#define PALLAS_LAST "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000"
#define VESTA_LAST "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000000"
#define ED25519_LAST "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec"
#define ED25519_BASE "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"

static Subject build(const char *field, const char *text, const char *inputs) {
    return build_file(field, "a.ll", text, (assigner_options){.private_text = inputs});
}

// An unused parameter in C++. It is public, since an R1CS may leave out a private one.
static Subject declaring(const char *field, const char *types, const char *parameter,
                         const char *inputs) {
    Text text = {0};
    text_printf(&text, "%s\n[[circuit]] void f(%s) {}\n", types, parameter);
    Subject subject =
        build_file(field, "a.cpp", text.items, (assigner_options){.public_text = inputs});
    text_free(&text);
    return subject;
}

// The parameter is not even used, so nothing but the entry's constraints can refuse it.
static Subject taking(const char *field, const char *type, const char *inputs) {
    Text text = {0};
    text_printf(&text, "define void @f(%s private_input %%x) { ret void }", type);
    Subject subject = build(field, text.items, inputs);
    text_free(&text);
    return subject;
}

TEST(a_foreign_element_is_below_its_modulus) {
    // The circuit's field, the type, its last element, its modulus, and the modulus plus a little.
    static const char *const cases[][5] = {
        {"pallas", "__zkllvm_field_curve25519_base", ED25519_LAST, ED25519_BASE,
         "0x8000000000000000000000000000000000000000000000000000000000000000"},
        {"pallas", "__zkllvm_field_pallas_scalar", VESTA_LAST,
         "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001",
         "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000006"},
        {"pallas", "__zkllvm_field_curve25519_scalar",
         "0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ec",
         "0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed", PALLAS_LAST},
        {"vesta", F, PALLAS_LAST, PALLAS_BASE, VESTA_LAST},
        {"bn254", F, PALLAS_LAST, PALLAS_BASE, VESTA_LAST}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Subject subject = taking(cases[i][0], cases[i][1], "[5]");
        ACCEPTS(subject, .leaves = {cases[i][2]})
        REJECTS(subject, .leaves = {cases[i][3]})
        REJECTS(subject, .leaves = {cases[i][4]})
        subject_free(&subject);
    }
}

TEST(a_point_is_on_its_curve) {
    // The circuit's field, the type, and a point.
    static const char *const cases[][4] = {
        {"pallas", "__zkllvm_curve_pallas", PALLAS_LAST, "2"},
        {"bn254", "{ {}, [1 x __zkllvm_curve_vesta] }", VESTA_LAST, "2"},
        {"pallas", "__zkllvm_curve_curve25519", "0", ED25519_LAST},
        {"bls12381", "__zkllvm_curve_bls12381", "0", "2"},
        {"pallas", "__zkllvm_curve_bls12381", "0", "2"}};
    static const char *const strays[][2] = {{"0", "0"}, {"0", "3"}, {"1", "1"}, {"52", "647"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *identity = *cases[i][1] == '{' ? "[[[], [[0, 1]]]]" : "[[0, 1]]";
        Subject subject = taking(cases[i][0], cases[i][1], identity);
        ACCEPTS(subject, .leaves = {cases[i][2], cases[i][3]})
        ACCEPTS(subject, .leaves = {"0", "1"})
        for (size_t k = 0; k < COUNT_OF(strays); k++) {
            REJECTS(subject, .leaves = {strays[k][0], strays[k][1]})
        }
        subject_free(&subject);
    }
}

TEST(a_coordinate_plus_its_modulus_is_no_second_spelling) {
    Subject subject = taking("pallas", "__zkllvm_curve_curve25519", "[[0, 1]]");
    REJECTS(subject, .leaves = {ED25519_BASE, "1"})
    subject_free(&subject);
}

TEST(init_constrains_its_point) {
    Subject subject =
        build("pallas",
              "declare __zkllvm_curve_pallas @llvm.assigner.curve.init(" F ", " F ")\n"
              "define void @f(" F " private_input %x, " F " private_input %y) {\n"
              "  call __zkllvm_curve_pallas @llvm.assigner.curve.init(" F " %x, " F " %y)\n"
              "  ret void }",
              "[0, 0]");
    ACCEPTS(subject, .leaves = {PALLAS_LAST, "2"})
    REJECTS(subject, .leaves = {PALLAS_LAST, "3"})
    REJECTS(subject, .leaves = {PALLAS_LAST, "0"})
    subject_free(&subject);
}

#define DECOMPOSITION(count)                                                                       \
    "declare void @llvm.assigner.bit.decomposition.field(ptr, i32, " F ", i1)\n"                   \
    "define void @f(ptr sret([" #count " x " F "]) %bits, " F " private_input %x) {\n"             \
    "  call void @llvm.assigner.bit.decomposition.field(ptr %bits, i32 " #count ", " F             \
    " %x, i1 0)\n"                                                                                 \
    "  ret void }"

TEST(the_bits_of_x_plus_p_are_rejected) {
    Subject subject = build("pallas", DECOMPOSITION(255), "[1]");
    ACCEPTS(subject, .leaves = {"5"})
    REJECTS(subject, .leaves = {"5"}, .copy_excess = PALLAS_BASE)
    REJECTS(subject, .leaves = {"0"}, .copy_excess = PALLAS_BASE)
    subject_free(&subject);
}

TEST(guessed_bits_must_spell_the_element) {
    Subject subject = build("pallas", DECOMPOSITION(7), "[1]");
    ACCEPTS(subject, .leaves = {"5"}, .hint = "5")
    REJECTS(subject, .leaves = {"5"}, .hint = "4")
    REJECTS(subject, .leaves = {"133"}, .hint = "5")
    REJECTS(subject, .leaves = {"133"}, .hint = "133")
    subject_free(&subject);
}

TEST(composed_elements_are_bits) {
    Subject subject =
        build("pallas",
              "declare " F " @llvm.assigner.bit.composition(ptr, i32, i1)\n"
              "define " F " @f(ptr byval([3 x " F "]) private_input %bits) {\n"
              "  %x = call " F " @llvm.assigner.bit.composition(ptr %bits, i32 3, i1 0)\n"
              "  ret " F " %x }",
              "[[0, 0, 0]]");
    ACCEPTS(subject, .leaves = {"0", "1", "1"})
    REJECTS(subject, .leaves = {"2", "0", "1"})
    REJECTS(subject, .leaves = {"0", "1", PALLAS_LAST})
    subject_free(&subject);
}

TEST(a_number_past_the_modulus_has_not_the_bits_of_its_residue) {
    Subject subject = build("pallas",
                            "declare void @assigner_bit_decomposition_pallas(ptr, i64, ptr, i1)\n"
                            "define void @f(i256 private_input %x) {\n"
                            "  %bits = alloca [4 x i256]\n"
                            "  %number = alloca i256\n"
                            "  store i256 %x, ptr %number\n"
                            "  call void @assigner_bit_decomposition_pallas(ptr %bits, i64 4,"
                            " ptr %number, i1 0)\n"
                            "  ret void }",
                            "[5]");
    ACCEPTS(subject, .leaves = {"0"}, .hint = "0")
    REJECTS(subject, .leaves = {PALLAS_BASE}, .hint = "0")
    subject_free(&subject);
}

static void expect_number(Subject *subject, bool is_valid, unsigned value) {
    char text[16];
    (void)snprintf(text, sizeof text, "%u", value);
    EXPECT(*subject, is_valid ? ASSIGNER_OK : ASSIGNER_FAILED, .leaves = {text})
}

TEST(an_enum_is_one_of_its_enumerators) {
    // Each has the values from `low` to `high`, and `other`.
    static const struct {
        int low, high, other;
    } cases[] = {{0, 0, 0}, {0, 1, 0},   {0, 4, 0},    {1, 12, 1},
                 {2, 3, 9}, {-2, 1, -2}, {-40, 30, 99}};
    static const char *const fields[] = {"pallas", "127"};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(fields); i++) {
        int low = cases[i / 2].low;
        int high = cases[i / 2].high;
        Text types = {0};
        text_printf(&types, "enum E : signed char { OTHER = %d", cases[i / 2].other);
        for (int value = low; value <= high; value++) {
            text_printf(&types, ", E%d = %d", value - low, value);
        }
        text_printf(&types, "};");
        char inputs[16];
        (void)snprintf(inputs, sizeof inputs, "[%d]", low);
        Subject subject = declaring(fields[i % 2], types.items, "E e", inputs);
        for (int value = -128; value < 128; value++) {
            bool is_valid = (value >= low && value <= high) || value == cases[i / 2].other;
            expect_number(&subject, is_valid, (unsigned char)value);
        }
        subject_free(&subject);
        text_free(&types);
    }
}

TEST(source_types_hold_at_any_depth) {
    // The types, the parameter, honest inputs, a valid first leaf, and one that is not.
    static const char *const cases[][5] = {
        {"enum E { A = 1, B = 4 }; struct S { E e[1]; };", "const S *s", "[[[1]]]", "4", "5"},
        {"enum E { A, B, C, D = 9 }; struct S { E e : 2; };", "const S &s", "[[0]]", "2", "3"},
        {"enum class E : long { A = -1 };", "E e", "[-1]", "0xffffffffffffffff", "0xffffffff"},
        {"#include <cstddef>", "std::byte b", "[0]", "255", "256"},
        {"struct S { unsigned _BitInt(3) a; };", "S s", "[[0]]", "7", "8"},
        {"struct S { unsigned a : 5; };", "const S *s", "[[[0]]]", "31", "32"},
        {"", "const bool *b", "[[true]]", "1", "2"},
        {"#include <optional>\nstruct S {};", "std::optional<S> s", "[[true]]", "1", "2"},
        {"#include <variant>", "std::variant<bool, long> v", "[[true, 0, 0]]", "1", "2"},
        {"#include <variant>\nusing M = std::monostate;", "std::variant<M, M, M> v", "[[0]]", "2",
         "3"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Subject subject = declaring("pallas", cases[i][0], cases[i][1], cases[i][2]);
        ACCEPTS(subject, .leaves = {cases[i][3]})
        REJECTS(subject, .leaves = {cases[i][4]})
        REJECTS(subject, .leaves = {PALLAS_LAST})
        subject_free(&subject);
    }
}

TEST(a_private_vote_counts_once) {
    Subject subject = build_file(
        "pallas", "a.c",
        "enum Vote { NO, YES, BLANK = 7 };\n"
        "[[circuit]] int f([[private_input]] enum Vote a, [[private_input]] enum Vote b) {\n"
        "    return a + b; }\n",
        (assigner_options){.private_text = "[0, 1]"});
    ACCEPTS(subject, .leaves = {"7", "1"})
    REJECTS(subject, .leaves = {"2", "1"})
    REJECTS(subject, .leaves = {"1000", "1"})
    subject_free(&subject);
}

// The verifier supplies the last byte, so the circuit is that of an array.
TEST(a_public_string_is_any_bytes) {
    Subject subject = declaring("pallas", "", "const char *text", "[\"ab\"]");
    ACCEPTS(subject, .leaves = {"97", "98", "99"})
    REJECTS(subject, .leaves = {"97", "98", "256"})
    subject_free(&subject);
}

// A last byte other than zero would let any first byte through.
TEST(a_private_string_ends_in_zero) {
    Subject subject = build_file(
        "pallas", "a.c",
        "#include <assert.h>\n"
        "[[circuit]] void f([[private_input]] const char *s) { assert(s[2] || s[0] == 97); }\n",
        (assigner_options){.private_text = "[\"ab\"]"});
    ACCEPTS(subject, .leaves = {"97", "255", "0"})
    REJECTS(subject, .leaves = {"0", "98", "99"})
    REJECTS(subject, .leaves = {"0", "98", "256"})
    subject_free(&subject);
}

TEST(a_variadic_entry_holds_its_point_on_the_curve) {
    Subject subject = declaring("pallas", "#include <assigner/points.h>",
                                "assigner_curve_pallas p, ...", "[[0, 1]]");
    ACCEPTS(subject, .leaves = {PALLAS_LAST, "2"})
    REJECTS(subject, .leaves = {"5", "5"})
    subject_free(&subject);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foreign_element_is_below_its_modulus),
        cmocka_unit_test(a_point_is_on_its_curve),
        cmocka_unit_test(a_coordinate_plus_its_modulus_is_no_second_spelling),
        cmocka_unit_test(an_enum_is_one_of_its_enumerators),
        cmocka_unit_test(source_types_hold_at_any_depth),
        cmocka_unit_test(a_private_vote_counts_once),
        cmocka_unit_test(a_public_string_is_any_bytes),
        cmocka_unit_test(a_private_string_ends_in_zero),
        cmocka_unit_test(a_variadic_entry_holds_its_point_on_the_curve),
        cmocka_unit_test(init_constrains_its_point),
        cmocka_unit_test(the_bits_of_x_plus_p_are_rejected),
        cmocka_unit_test(guessed_bits_must_spell_the_element),
        cmocka_unit_test(composed_elements_are_bits),
        cmocka_unit_test(a_number_past_the_modulus_has_not_the_bits_of_its_residue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
