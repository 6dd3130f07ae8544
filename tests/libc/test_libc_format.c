// snprintf against the system's: the count and the whole buffer, with and without a budget.
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "guest.h"

enum { ROUNDS = 4000, ROOM = 1600 };

typedef struct {
    char format[48];
    size_t size;
    int width;
    int precision;
} Case;

// Every format takes a width and a precision as arguments; one that has its own prints them.
static Case sample_case(uint64_t *seed, const char *length, const char *letters) {
    static const int LONG_PRECISIONS[] = {60, 330, 766, 767, 1073, 1074, 1100};
    Case sample = {.size = random_below(seed, 3) ? ROOM : random_below(seed, 24)};
    sample.width = (int)random_below(seed, 50) - 20;
    sample.precision =
        random_below(seed, 16) ? (int)random_below(seed, 24) - 2 : PICK(seed, LONG_PRECISIONS);
    char flags[4] = "";
    for (uint32_t i = 0, count = random_below(seed, 4); i < count; i++) {
        flags[i] = "-+ #0"[random_below(seed, 5)];
    }
    static const char *const COUNTS[] = {"", "", "9", "25.", ".0", ".1", "12.3", ".17"};
    bool has_stars = random_below(seed, 2);
    const char *counts = has_stars ? "*.*" : PICK(seed, COUNTS);
    assert_true(snprintf(sample.format, sizeof sample.format, "%s%%%s%s%s%c|%%%%",
                         has_stars ? "" : "%d,%i:", flags, counts, length,
                         letters[random_below(seed, (uint32_t)strlen(letters))]) > 0);
    return sample;
}

static void expect_same(const Case *sample, ...) {
    for (int is_pooled = 0; is_pooled < 2; is_pooled++) {
        guest_set_pooled(is_pooled);
        char texts[2][ROOM + 1] = {"", ""};
        int counts[2];
        for (int is_guest = 0; is_guest < 2; is_guest++) {
            va_list arguments;
            va_start(arguments, sample);
            memset(texts[is_guest], '~', ROOM);
            counts[is_guest] = (is_guest ? GUEST(vsnprintf) : vsnprintf)(
                texts[is_guest], sample->size, sample->format, arguments);
            va_end(arguments);
        }
        if (counts[0] != counts[1] || memcmp(texts[0], texts[1], ROOM) != 0) {
            fail_msg("'%s' in %zu bytes, pooled %d: %d, '%.200s'; expected %d, '%.200s'",
                     sample->format, sample->size, is_pooled, counts[1], texts[1], counts[0],
                     texts[0]);
        }
    }
}

TEST(integers) {
    static const char *const LENGTHS[] = {"", "h", "hh", "l", "ll", "j", "z", "t"};
    uint64_t seed = 1;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        Case sample = sample_case(&seed, LENGTHS[round % 8], "diuoxX");
        uint64_t value = random_below(&seed, 4) ? random_next(&seed) : (uint64_t)1 << 63;
        value = random_below(&seed, 8) ? value >> random_below(&seed, 64) : 0;
        value = random_below(&seed, 3) ? value : -value;
        if (round % 8 < 3) {
            expect_same(&sample, sample.width, sample.precision, (int)value);
        } else {
            expect_same(&sample, sample.width, sample.precision, value);
        }
    }
}

TEST(strings_characters_and_pointers) {
    static const char *const TEXTS[] = {"", "a", "%d", "a rather longer \xff string", NULL};
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS / 2; round++) {
        Case sample = sample_case(&seed, "", "sp");
        expect_same(&sample, sample.width, sample.precision, PICK(&seed, TEXTS));
        sample = sample_case(&seed, "", "c");
        expect_same(&sample, sample.width, sample.precision, round % 300);
    }
}

TEST(floats) {
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        Case sample = sample_case(&seed, round % 4 ? "" : "l", "fFeEgGgaA");
        expect_same(&sample, sample.width, sample.precision, sample_double(&seed));
    }
}

TEST(counts_beyond_an_int_and_unfinished_formats) {
    static const char *const FORMATS[] = {"ab%2147483648d", "ab%.99999999999d", "ab%"};
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        char text[4];
        __typeof__(snprintf) *format = GUEST(snprintf);
        assert_int_equal(format(text, sizeof text, FORMATS[i], 1), -1);
        assert_int_equal(errno, i < 2 ? EOVERFLOW : EINVAL);
        assert_string_equal(text, "ab");
    }
    assert_int_equal(GUEST(snprintf)(NULL, 0, "%*d", INT_MAX, 1), INT_MAX);
    assert_int_equal(GUEST(snprintf)(NULL, 0, "%*d.", INT_MAX, 1), -1);
}

TEST(the_locale_is_c) {
    const struct lconv *ours = GUEST(localeconv)();
    const struct lconv *theirs = localeconv();
    for (size_t at = 0; at < offsetof(struct lconv, int_frac_digits); at += sizeof(char *)) {
        assert_string_equal(*(char *const *)((const char *)ours + at),
                            *(char *const *)((const char *)theirs + at));
    }
    assert_memory_equal(&ours->int_frac_digits, &theirs->int_frac_digits,
                        offsetof(struct lconv, int_n_sign_posn) + 1 -
                            offsetof(struct lconv, int_frac_digits));
    assert_string_equal(GUEST(setlocale)(LC_ALL, NULL), "C");
    assert_string_equal(GUEST(setlocale)(LC_NUMERIC, ""), "C");
    assert_string_equal(GUEST(setlocale)(LC_ALL, "POSIX"), "C");
    assert_null(GUEST(setlocale)(LC_ALL, "de_DE"));
    assert_null(GUEST(setlocale)(-1, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers), cmocka_unit_test(strings_characters_and_pointers),
        cmocka_unit_test(floats), cmocka_unit_test(counts_beyond_an_int_and_unfinished_formats),
        cmocka_unit_test(the_locale_is_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
