// The entry's parameters and result have the source's types, whatever the ABI made of them.
#include <stdlib.h>
#include <string.h>

#include "project.h"

static void write_type(Text *text, const IrType *type) {
    if (type->kind != IR_TYPE_STRUCT) {
        text_printf(text, "%s", type->name);
        return;
    }
    text_printf(text, "{");
    for (uint64_t i = 0; i < type->count; i++) {
        text_printf(text, "%s%s:", i ? " " : "", type->member_names[i]);
        write_type(text, type->members[i]);
    }
    text_printf(text, "}");
}

// "name:type ... -> type signs", with ! after a private parameter and * after a pointee.
static void expect_signature(const IrModule *module, const char *name, const char *expected) {
    const IrFunction *entry = entry_of(module, name);
    const IrType *result = entry->result;
    Text text = {0};
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        const IrParameter *parameter = &entry->parameters[i];
        if (parameter->sret) {
            result = parameter->sret;
            continue;
        }
        const IrType *type = parameter->pointee ? parameter->pointee : parameter->type;
        text_printf(&text, "%s:", parameter->name);
        write_type(&text, parameter->byval ? parameter->byval : type);
        text_printf(&text, "%s%s ", parameter->pointee ? "*" : "",
                    parameter->is_private ? "!" : "");
    }
    if (!entry->result_leaf_is_signed) {
        fail_msg("%s has no source types", name);
        abort();
    }
    text_printf(&text, "-> ");
    write_type(&text, result);
    for (uint64_t i = 0; i < result->leaves; i++) {
        text_printf(&text, "%s%c", i ? "" : " ", entry->result_leaf_is_signed[i] ? 's' : 'u');
    }
    assert_string_equal(text.items, expected);
    text_free(&text);
}

TEST(c_types_survive_the_abi) {
    for (unsigned level = 0; level <= 2; level += 2) {
        IrModule *module = build_one(
            "a.c",
            "typedef struct { char a; bool b; int c; unsigned short d[2]; } Small;\n"
            "typedef struct { long a[3]; } Large;\n"
            "typedef struct { int low : 3; unsigned : 2; unsigned high : 12; bool on : 1; } Bits;\n"
            "typedef union { char c; double d; long l; } Either;\n"
            "typedef struct {} Empty;\n"
            "enum Colour : unsigned char { RED };\n"
            "typedef int Lanes __attribute__((vector_size(8)));\n"
            "Small split(Empty e, [[private_input]] const Small s, Large l) { return s; }\n"
            "Bits bits(Bits b, Either e, enum Colour c) { return b; }\n"
            "Large memory(const Small *p, float _Complex z, Lanes v) { return (Large){}; }\n"
            "__int128 wide(int a, int b, int c, int d, __int128 e, __int128 f) { return f; }\n"
            "_BitInt(37) odd(_BitInt(7) a, _BitInt(37) b, _BitInt(100) c, _BitInt(200) d) { return "
            "b; }\n"
            "unsigned _BitInt(200) odder(unsigned _BitInt(256) a) { return a; }\n",
            level);
        expect_signature(module, "split",
                         "e:{} s:{a:i8 b:i1 c:i32 d:[2 x i16]}! l:{a:[3 x i64]} -> "
                         "{a:i8 b:i1 c:i32 d:[2 x i16]} susuu");
        expect_signature(
            module, "bits",
            "b:{low:i3 high:i12 on:i1} e:{d:double} c:i8 -> {low:i3 high:i12 on:i1} suu");
        expect_signature(
            module, "memory",
            "p:{a:i8 b:i1 c:i32 d:[2 x i16]}* z:[2 x float] v:<2 x i32> -> {a:[3 x i64]} sss");
        expect_signature(module, "wide", "a:i32 b:i32 c:i32 d:i32 e:i128 f:i128 -> i128 s");
        expect_signature(module, "odd", "a:i7 b:i37 c:i100 d:i200 -> i37 s");
        expect_signature(module, "odder", "a:i256 -> i200 u");
        ir_free(module);
    }
}

TEST(cpp_types_survive_the_abi) {
    for (unsigned level = 0; level <= 2; level += 2) {
        IrModule *module = build_one(
            "a.cpp",
            "struct Tag {};\n"
            "struct Base { int id; static int count; int get() const; };\n"
            "struct Derived : Tag, Base { char mark; };\n"
            "struct Owner { unsigned n; ~Owner() {} };\n"
            "Derived inherit(Tag t, [[private_input]] Derived d) { return d; }\n"
            "Owner refer([[private_input]] const Base &b, long &&n, Owner o) { return o; }\n",
            level);
        expect_signature(module, "inherit",
                         "t:{} d:{Base:{id:i32} mark:i8}! -> {Base:{id:i32} mark:i8} ss");
        expect_signature(module, "refer", "b:{id:i32}! n:i64 o:{n:i32} -> {n:i32} u");
        ir_free(module);
    }
}

static void expect_enumerators(const IrType *type, const uint64_t *expected, size_t count) {
    assert_int_equal(type->enumerator_count, count);
    assert_memory_equal(type->enumerators, expected, count * sizeof *expected);
}

TEST(integers_keep_their_signs_and_enumerators) {
    IrModule *module = build_one(
        "a.c",
        "enum Step : signed char { BACK = -1, FAR = 9, NEAR = 1, CLOSE = 1 };\n"
        "struct Move { enum Step steps[2]; enum Step small : 2; char name[2]; };\n"
        "unsigned f(int a, const unsigned char *b, const char *c, struct Move d, enum Step e,\n"
        "           const void *g) {\n"
        "    return 0; }\n",
        0);
    const IrFunction *entry = entry_of(module, "f");
    const IrParameter *parameters = entry->parameters;
    assert_int_equal(entry->result->sign, IR_SIGN_UNSIGNED);
    assert_int_equal(parameters[0].type->sign, IR_SIGN_SIGNED);
    assert_int_equal(parameters[1].pointee->sign, IR_SIGN_UNSIGNED);
    assert_false(parameters[1].pointee->is_character);
    assert_true(parameters[2].pointee->is_character);
    const IrType *const *members = parameters[3].byval->members;
    expect_enumerators(members[0]->element, (uint64_t[]){1, 9, 255}, 3);
    expect_enumerators(members[1], (uint64_t[]){1, 3}, 2);
    assert_true(members[2]->element->is_character);
    assert_true(parameters[5].points_to_void && !parameters[2].points_to_void);
    expect_enumerators(parameters[4].type, (uint64_t[]){1, 9, 255}, 3);
    ir_free(module);
}

TEST(an_extension_gives_a_sign_where_it_is_certain) {
    IrModule *module = build_one(
        "a.ll", "define zeroext i16 @f(i8 signext %a, i32 signext %b, i8 %c) { ret i16 0 }", 0);
    const IrFunction *entry = entry_of(module, "f");
    assert_int_equal(entry->result->sign, IR_SIGN_UNSIGNED);
    assert_int_equal(entry->parameters[0].type->sign, IR_SIGN_SIGNED);
    assert_int_equal(entry->parameters[1].type->sign, IR_SIGN_UNKNOWN);
    assert_int_equal(entry->parameters[2].type->sign, IR_SIGN_UNKNOWN);
    ir_free(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(c_types_survive_the_abi),
        PROJECT_TEST(cpp_types_survive_the_abi),
        PROJECT_TEST(integers_keep_their_signs_and_enumerators),
        PROJECT_TEST(an_extension_gives_a_sign_where_it_is_certain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
