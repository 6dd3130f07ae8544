// The guest's exact functions against the system's.
#include <math.h>

#include "samples.h"

#define GUEST(format, name, suffix) ((__typeof__(name##suffix) *)guest_function(format, #name))

#define ASSERT_SAME(got, wanted)                                                                   \
    if (!is_same((double)(got), (double)(wanted))) {                                               \
        fail_msg("%s is not %s for %a, %a", #got, #wanted, (double)x, (double)y);                  \
    }

// C fixes only the sign and the last three bits of remquo's quotient.
#define CHECKER(type, suffix)                                                                      \
    static void check_##type(const Format *format, type x, type y) {                               \
        int ours = 0;                                                                              \
        int theirs = 0;                                                                            \
        ASSERT_SAME(GUEST(format, frexp, suffix)(x, &ours), frexp##suffix(x, &theirs))             \
        ASSERT_SAME(ours, theirs)                                                                  \
        ASSERT_SAME(GUEST(format, ilogb, suffix)(x), ilogb##suffix(x))                             \
        ASSERT_SAME(GUEST(format, logb, suffix)(x), logb##suffix(x))                               \
        ASSERT_SAME(GUEST(format, nextafter, suffix)(x, y), nextafter##suffix(x, y))               \
        type rest = remquo##suffix(x, y, &theirs);                                                 \
        ASSERT_SAME(GUEST(format, remainder, suffix)(x, y), rest)                                  \
        ASSERT_SAME(GUEST(format, remquo, suffix)(x, y, &ours), rest)                              \
        ASSERT_SAME(isnan(rest) || ours % 8 == theirs % 8, true)                                   \
        type sine = 0;                                                                             \
        type cosine = 0;                                                                           \
        GUEST(format, sincos, suffix)(x, &sine, &cosine);                                          \
        ASSERT_SAME(sine, GUEST(format, sin, suffix)(x))                                           \
        ASSERT_SAME(cosine, GUEST(format, cos, suffix)(x))                                         \
    }

CHECKER(float, f)
CHECKER(double, )

static void check_sign_of_gamma(double x) {
    int ours = 0;
    int theirs = 0;
    GUEST(&FORMATS[1], lgamma_r, )(x, &ours);
    (void)lgamma_r(x, &theirs);
    assert_int_equal(ours, theirs);
}

static void check(const Format *format, double x, double y) {
    if (is_float(format)) {
        check_float(format, (float)x, (float)y);
    } else {
        check_double(format, x, y);
        check_sign_of_gamma(x);
    }
}

TEST(special_cases) {
    for (const Format *format = FORMATS; format < FORMATS + 2; format++) {
        for (unsigned k = 0; k < EDGE_COUNT * EDGE_COUNT; k++) {
            check(format, edge(format, k % EDGE_COUNT), edge(format, k / EDGE_COUNT));
        }
    }
}

TEST(seeded_arguments) {
    uint64_t seed = 1;
    for (const Format *format = FORMATS; format < FORMATS + 2; format++) {
        for (unsigned k = 0; k < sample_count(); k++) {
            double x = sample(format, &seed);
            check(format, x, sample(format, &seed));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(special_cases),
                                       cmocka_unit_test(seeded_arguments)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
