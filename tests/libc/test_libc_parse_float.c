// strtod and strtof against the system's: the bits, the end and errno, with and without a budget.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "guest.h"

enum { ROUNDS = 2000, LONGEST = 1500 };

typedef struct {
    uint64_t bits;
    ptrdiff_t length;
    int error;
} Outcome;

static Outcome parsed(const char *text, bool is_guest, bool is_double) {
    __typeof__(strtod) *wide = is_guest ? GUEST(strtod) : strtod;
    __typeof__(strtof) *narrow = is_guest ? GUEST(strtof) : strtof;
    Outcome outcome = {0};
    char *end = NULL;
    errno = 0;
    if (is_double) {
        double value = wide(text, &end);
        memcpy(&outcome.bits, &value, sizeof value);
    } else {
        float value = narrow(text, &end);
        memcpy(&outcome.bits, &value, sizeof value);
    }
    // glibc before 2.41 wrongly reports a payload that overflows.
    outcome.error = !is_guest && strchr(text, '(') && end > strchr(text, '(') ? 0 : errno;
    outcome.length = end - text;
    return outcome;
}

static void expect_same(const char *text) {
    for (int variant = 0; variant < 4; variant++) {
        guest_set_pooled(variant / 2);
        Outcome ours = parsed(text, true, variant % 2);
        Outcome theirs = parsed(text, false, variant % 2);
        if (ours.bits != theirs.bits || ours.length != theirs.length ||
            ours.error != theirs.error) {
            fail_msg("'%s', variant %d: %#lx, %td long, errno %d; expected %#lx, %td, %d", text,
                     variant, ours.bits, ours.length, ours.error, theirs.bits, theirs.length,
                     theirs.error);
        }
    }
}

TEST(any_sequence_of_pieces) {
    static const char *const PIECES[] = {
        "0", "0",  "1",  "5",   "9",   "00000000", "123456789", "99999999999", ".",    ".",
        "e", "E",  "e-", "-",   "+",   " ",        "\t",        "0x",          "0X",   "x",
        "p", "P-", "f",  "inf", "INF", "inity",    "in",        "nan",         "NaN(", "nan(",
        ")", ")",  "_",  "308", "324", "1074",     "\xb1",      "\x08"};
    uint64_t seed = 1;
    for (int round = 0; round < 8 * ROUNDS; round++) {
        char text[LONGEST] = "";
        char *end = text;
        for (uint32_t count = random_below(&seed, 8); count; count--) {
            end = stpcpy(end, PICK(&seed, PIECES));
        }
        expect_same(text);
    }
}

TEST(printed_values) {
    static const char *const FORMATS[] = {"%.*e", "%.*f", "%.*g", "%.*a"};
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        char text[LONGEST];
        const char *format = PICK(&seed, FORMATS);
        int precision = (int)random_below(&seed, 26);
        assert_true(snprintf(text, sizeof text, format, precision, sample_double(&seed)) > 0);
        expect_same(text);
    }
}

// A long double holds the point halfway between two doubles exactly.
TEST(ties_and_their_neighbours) {
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS / 2; round++) {
        double value = fabs(sample_double(&seed));
        long double low = round % 3 ? value : (float)value;
        long double high =
            round % 3 ? nextafter(value, INFINITY) : nextafterf((float)value, INFINITY);
        high = isinf(high) ? ldexpl(1, round % 3 ? 1024 : 128) : high;
        long double tie = (low + high) / 2;
        int precision = random_below(&seed, 2) ? 800 : 17 + (int)random_below(&seed, 40);
        char text[LONGEST];
        assert_true(snprintf(text, sizeof text, round % 5 ? "%.*Le" : "%.*La", precision, tie) > 0);
        expect_same(text);
        char *mark = strpbrk(text, round % 5 ? "e" : "p");
        if (mark && mark[-1] == '0') {
            mark[-1] = '1';
            expect_same(text);
        }
    }
}

TEST(edges) {
    static const char *const TEXTS[] = {"2.2250738585072011e-308",
                                        "2.2250738585072012e-308",
                                        "2.2250738585072013e-308",
                                        "2.4703282292062327e-324",
                                        "2.4703282292062328e-324",
                                        "1.797693134862315807e308",
                                        "1.797693134862315808e308",
                                        "9999999999999999999e-343",
                                        "9999999999999999999999e-346",
                                        "1e309",
                                        "0e99999999999999999999",
                                        "1e-99999999999999999999",
                                        "9007199254740993",
                                        "9007199254740993.000000000000000000001",
                                        "900719925474099300000000000.0e-11",
                                        "0x1.fffffffffffff8p1023",
                                        "0x.8p-1074",
                                        "0x.80000000000000000001p-1074",
                                        "0x0.fffffffffffffcp-1022",
                                        "nan(0x7ffffffffffffffff)",
                                        "-nan(017)",
                                        "nan(0x)",
                                        "nan(08)",
                                        "-infinity",
                                        "-.",
                                        "-0.0",
                                        "5.e"};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        expect_same(TEXTS[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_sequence_of_pieces), cmocka_unit_test(printed_values),
        cmocka_unit_test(ties_and_their_neighbours), cmocka_unit_test(edges)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
