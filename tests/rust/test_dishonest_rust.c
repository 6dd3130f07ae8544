// Inputs outside their Rust types. No parameter is used, so only the entry's constraints can
// refuse.
#include "forging.h"

#define PALLAS_BASE "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001"
#define PALLAS_LAST "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000000"

enum { TEXT_BYTES = 4 };

// Table 3-7 of the Unicode standard: the first byte's range, the second's, and the length.
static bool is_well_formed(const uint8_t *bytes, size_t count) {
    static const uint8_t ROWS[][5] = {
        {0x00, 0x7f, 0, 0, 1},       {0xc2, 0xdf, 0x80, 0xbf, 2}, {0xe0, 0xe0, 0xa0, 0xbf, 3},
        {0xe1, 0xec, 0x80, 0xbf, 3}, {0xed, 0xed, 0x80, 0x9f, 3}, {0xee, 0xef, 0x80, 0xbf, 3},
        {0xf0, 0xf0, 0x90, 0xbf, 4}, {0xf1, 0xf3, 0x80, 0xbf, 4}, {0xf4, 0xf4, 0x80, 0x8f, 4}};
    for (size_t i = 0; count && i < COUNT_OF(ROWS); i++) {
        const uint8_t *row = ROWS[i];
        bool fits = bytes[0] >= row[0] && bytes[0] <= row[1] && count >= row[4];
        for (size_t k = 1; fits && k < row[4]; k++) {
            fits = bytes[k] >= (k == 1 ? row[2] : 0x80) && bytes[k] <= (k == 1 ? row[3] : 0xbf);
        }
        if (fits) {
            return is_well_formed(bytes + row[4], count - row[4]);
        }
    }
    return !count;
}

static void try_text(const Subject *subject, const uint8_t bytes[TEXT_BYTES]) {
    char words[TEXT_BYTES][4];
    for (size_t i = 0; i < TEXT_BYTES; i++) {
        (void)snprintf(words[i], sizeof words[i], "%u", bytes[i]);
    }
    bool is_text = is_well_formed(bytes, TEXT_BYTES);
    EXPECT(*subject, is_text ? ASSIGNER_OK : ASSIGNER_FAILED,
           .leaves = {words[0], words[1], words[2], words[3]})
}

TEST(a_str_is_utf8) {
    static const uint8_t SECONDS[] = {0x00, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc2, 0xe1};
    static const uint8_t RESTS[][2] = {{0, 0}, {0x80, 0}, {0xbf, 0x80}, {0x41, 0x80}};
    Subject subject =
        build_file("bn254", "a.rs", "#[circuit] fn f(#[private_input] _text: &str) {}",
                   (assigner_options){.private_text = "[\"four\"]"});
    for (unsigned lead = 0x7f; lead <= UINT8_MAX; lead++) {
        for (size_t i = 0; i < COUNT_OF(SECONDS); i++) {
            for (size_t k = 0; k < COUNT_OF(RESTS); k++) {
                try_text(&subject,
                         (uint8_t[]){(uint8_t)lead, SECONDS[i], RESTS[k][0], RESTS[k][1]});
            }
            // What the end cuts short.
            try_text(&subject, (uint8_t[]){'a', (uint8_t)lead, SECONDS[i], 0x80});
            try_text(&subject, (uint8_t[]){0xc3, 0xa9, (uint8_t)lead, SECONDS[i]});
        }
        try_text(&subject, (uint8_t[]){0xe2, 0x82, 0xac, (uint8_t)lead});
    }
    REJECTS(subject, .leaves = {"256"})
    subject_free(&subject);
}

enum { LETTER, COUNT, LEVEL, FLAG, RADIUS, VARIANT, ELEMENT, IS_SOME };

static assigner_status with_leaf(assigner_run *run, size_t leaf, const char *value) {
    Claim claim = {.leaves = {[COUNT] = "1", [LEVEL] = "2", [RADIUS] = "1"}};
    claim.leaves[leaf] = value;
    return check_claim(run, claim);
}

TEST(every_number_is_a_value_of_its_type) {
    static const char PROGRAM[] =
        "use core::{convert::Infallible, num::*};\n"
        "#[repr(i8)] pub enum Level { Low = -3, High = 2 }\n"
        "pub enum Shape { Flag(bool), Gone(Infallible), Circle(NonZeroU8), Dot }\n"
        "#[circuit] pub fn f(_: char, _: &[NonZeroU128], _: Box<(Level, Shape)>,\n"
        "                    _: Option<assigner::fields::PallasBase>) {}\n";
    static const struct {
        size_t leaf;
        const char *good;
        const char *bad;
    } CASES[] = {{LETTER, "0xd7ff", "0xd800"},
                 {LETTER, "0xe000", "0xdfff"},
                 {LETTER, "0x10ffff", "0x110000"},
                 {LETTER, "0x1d800", "0x200041"},
                 {COUNT, "0x10000000000000000", "0"},
                 {COUNT, "1", "0x100000000000000000000000000000000"},
                 {LEVEL, "253", "0"},
                 {LEVEL, "2", "3"},
                 {FLAG, "1", "2"}, // which is a niche, where memory spells another variant
                 {RADIUS, "255", "0"},
                 {VARIANT, "2", "1"},
                 {VARIANT, "3", "4"},
                 {ELEMENT, PALLAS_LAST, PALLAS_BASE},
                 {IS_SOME, "1", "2"}};
    Subject subject =
        build_file("bls12381", "a.rs", PROGRAM,
                   (assigner_options){.public_text = "[\"a\", [1], [\"Low\", \"Dot\"], null]"});
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (int end = 0; end < BACK_ENDS; end++) {
            assert_int_equal(with_leaf(subject.runs[end], CASES[i].leaf, CASES[i].good),
                             ASSIGNER_OK);
            assert_int_equal(with_leaf(subject.runs[end], CASES[i].leaf, CASES[i].bad),
                             ASSIGNER_FAILED);
        }
    }
    subject_free(&subject);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_str_is_utf8),
                                       cmocka_unit_test(every_number_is_a_value_of_its_type)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
