// A prover who skips the input reader, or lies about bits, and computes every other wire by the
// rules. Each forgery has an honest twin that goes the same way, and must pass.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "api/handles.h"
#include "testing.h"
#include "trace/advice.h"

#define F "__zkllvm_field_pallas_base"
#define PALLAS_BASE "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001"
#define PALLAS_LAST "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000"
#define VESTA_LAST "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000000"
#define ED25519_LAST "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec"
#define ED25519_BASE "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"

enum { MOST_LEAVES = 4, BACK_ENDS = 2 };

// One circuit on both back ends.
typedef struct {
    assigner_field *field;
    assigner_program *program;
    assigner_run *runs[BACK_ENDS];
} Subject;

typedef struct {
    const char *leaves[MOST_LEAVES]; // the first of the inputs; the rest are 0
    const char *copy_excess;         // added where the prover copies a number to cut it up
    const char *hint;
} Claim;

typedef struct {
    Advisor honest;
    Claim claim;
} Liar;

static void write_temporary(char *path, const char *contents) {
    int file = mkstemp(path);
    assert_true(file >= 0);
    assert_int_equal(write(file, contents, strlen(contents)), strlen(contents));
    assert_int_equal(close(file), 0);
}

static Subject build(const char *field, const char *text, const char *inputs) {
    char program_path[] = P_tmpdir "/assigner-XXXXXX";
    char inputs_path[] = P_tmpdir "/assigner-XXXXXX";
    write_temporary(program_path, text);
    write_temporary(inputs_path, inputs);
    Subject subject = {0};
    assigner_error error = {0};
    assert_int_equal(assigner_field_open(&subject.field, field, NULL, &error), ASSIGNER_OK);
    assigner_program_load(&subject.program, program_path, &error);
    for (int i = 0; i < BACK_ENDS && !error.status; i++) {
        assigner_options options = {.private_inputs = inputs_path, .r1cs = i == 1};
        assigner_run_program(&subject.runs[i], subject.program, subject.field, &options, &error);
    }
    assert_int_equal(remove(program_path) | remove(inputs_path), 0);
    assert_string_equal(error.message, "");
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

static void subject_free(Subject *subject) {
    for (int i = 0; i < BACK_ENDS; i++) {
        assigner_run_free(subject->runs[i]);
    }
    assigner_program_free(subject->program);
    assigner_field_free(subject->field);
}

static Num number(NumPool *numbers, const char *text) {
    mpz_t value;
    assert_int_equal(mpz_init_set_str(value, text ? text : "0", 0), 0);
    Num result = num_from_mpz(numbers, value);
    mpz_clear(value);
    return result;
}

static bool lie(void *context, uint32_t kind, uint32_t parameter, const NumList *arguments,
                NumList *outputs) {
    Liar *liar = context;
    NumPool *numbers = liar->honest.numbers;
    if (kind == ADVICE_HINT) {
        return VEC_PUSH(outputs, number(numbers, liar->claim.hint));
    }
    if (kind == ADVICE_COPY) {
        Num excess = number(numbers, liar->claim.copy_excess);
        return VEC_PUSH(outputs, num_add(numbers, arguments->items[0], excess));
    }
    return advise(&liar->honest, kind, parameter, arguments, outputs);
}

static assigner_status check_claim(assigner_run *run, Claim claim) {
    NumList inputs = {0};
    for (size_t i = 0; i < run->execution.inputs.count; i++) {
        InputPart part = run->execution.inputs.items[i];
        Num whole = number(&run->numbers, part.leaf < MOST_LEAVES ? claim.leaves[part.leaf] : NULL);
        bool is_top = i + 1 == run->execution.inputs.count ||
                      run->execution.inputs.items[i + 1].leaf != part.leaf;
        assert_true(
            VEC_PUSH(&inputs, is_top ? num_shift_right(&run->numbers, whole, part.offset)
                                     : num_bits(&run->numbers, whole, part.offset, part.bits)));
    }
    Liar liar = {{.numbers = &run->numbers}, claim};
    WitnessJob job = {.plan = &run->plan,
                      .numbers = &run->numbers,
                      .inputs = inputs.items,
                      .advise = lie,
                      .advisor = &liar};
    uint32_t failure = NO_FAILURE;
    values_free(&run->values);
    assert_true(values_init(&run->values, run->field, run->plan.wire_count, &run->diag) &&
                witness_run(&job, &run->values, &failure));
    advisor_free(&liar.honest);
    VEC_FREE(&inputs);
    assigner_error error = {0};
    return assigner_run_check(run, &error);
}

#define EXPECT(subject, status, ...)                                                               \
    for (int end = 0; end < BACK_ENDS; end++) {                                                    \
        assert_int_equal(check_claim((subject).runs[end], (Claim){__VA_ARGS__}), status);          \
    }
#define ACCEPTS(subject, ...) EXPECT(subject, ASSIGNER_OK, __VA_ARGS__)
#define REJECTS(subject, ...) EXPECT(subject, ASSIGNER_FAILED, __VA_ARGS__)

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foreign_element_is_below_its_modulus),
        cmocka_unit_test(a_point_is_on_its_curve),
        cmocka_unit_test(a_coordinate_plus_its_modulus_is_no_second_spelling),
        cmocka_unit_test(init_constrains_its_point),
        cmocka_unit_test(the_bits_of_x_plus_p_are_rejected),
        cmocka_unit_test(guessed_bits_must_spell_the_element),
        cmocka_unit_test(composed_elements_are_bits),
        cmocka_unit_test(a_number_past_the_modulus_has_not_the_bits_of_its_residue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
