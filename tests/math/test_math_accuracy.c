// The guest's inexact functions against MPFR, whose special cases are those of C's Annex F.
#include <math.h>
#include <mpfr.h>
#include <string.h>

#include "samples.h"

// The promise is 1. This much also shows a table or a constant that lacks a few bits.
#define MOST_ERROR 0.6

enum { ORACLE_BITS = 100 };

typedef struct {
    const char *name;
    int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} Oracle;

static int mpfr_tgamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
    return mpfr_gamma(result, x, rounding);
}

static int unsigned_lgamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
    int sign = 0;
    return mpfr_lgamma(result, &sign, x, rounding);
}

#define UNARY(name) {#name, mpfr_##name, NULL}
#define BINARY(name) {#name, NULL, mpfr_##name}

static const Oracle ORACLES[] = {
    UNARY(exp),  UNARY(exp2),   UNARY(exp10),  UNARY(expm1),
    UNARY(log),  UNARY(log2),   UNARY(log10),  UNARY(log1p),
    BINARY(pow), UNARY(cbrt),   BINARY(hypot), UNARY(sin),
    UNARY(cos),  UNARY(tan),    UNARY(asin),   UNARY(acos),
    UNARY(atan), BINARY(atan2), UNARY(sinh),   UNARY(cosh),
    UNARY(tanh), UNARY(asinh),  UNARY(acosh),  UNARY(atanh),
    UNARY(erf),  UNARY(erfc),   UNARY(tgamma), {"lgamma", unsigned_lgamma, NULL}};

typedef struct {
    const Oracle *oracle;
    const Format *format;
    Function *function;
} Subject;

static Subject subject_named(const Format *format, const char *name) {
    const Oracle *oracle = ORACLES;
    while (strcmp(oracle->name, name) != 0) {
        oracle++;
    }
    return (Subject){oracle, format, guest_function(format, name)};
}

static double call(Subject subject, double x, double y) {
    Function *function = subject.function;
    if (is_float(subject.format)) {
        return (double)(subject.oracle->unary
                            ? ((float (*)(float))function)((float)x)
                            : ((float (*)(float, float))function)((float)x, (float)y));
    }
    return subject.oracle->unary ? ((double (*)(double))function)(x)
                                 : ((double (*)(double, double))function)(x, y);
}

// In units of the true value's last place. A value that a float can hold must be met exactly.
static double error_of(const Format *format, double result, mpfr_ptr truth) {
    double nearest =
        is_float(format) ? (double)mpfr_get_flt(truth, MPFR_RNDN) : mpfr_get_d(truth, MPFR_RNDN);
    if (mpfr_cmp_d(truth, nearest) == 0 || !isfinite(nearest) || !isfinite(result) ||
        !signbit(result) != !signbit(nearest)) {
        return is_same(result, nearest) ? 0 : HUGE_VAL;
    }
    long last = mpfr_get_exp(truth) - format->precision;
    mpfr_sub_d(truth, truth, result, MPFR_RNDN);
    mpfr_div_2si(truth, truth, last > format->last_exponent ? last : format->last_exponent,
                 MPFR_RNDN);
    return fabs(mpfr_get_d(truth, MPFR_RNDN));
}

static double check(Subject subject, double x, double y) {
    x = narrowed(subject.format, x);
    y = narrowed(subject.format, y);
    MPFR_DECL_INIT(first, 53);
    MPFR_DECL_INIT(second, 53);
    MPFR_DECL_INIT(truth, ORACLE_BITS);
    mpfr_set_d(first, x, MPFR_RNDN);
    mpfr_set_d(second, y, MPFR_RNDN);
    if (subject.oracle->unary) {
        subject.oracle->unary(truth, first, MPFR_RNDN);
    } else {
        subject.oracle->binary(truth, first, second, MPFR_RNDN);
    }
    double result = call(subject, x, y);
    double error = error_of(subject.format, result, truth);
    if (!(error <= MOST_ERROR)) {
        fail_msg("%s%s(%a, %a) = %a is off by %g", subject.oracle->name, subject.format->suffix, x,
                 y, result, error);
    }
    return error;
}

#define EACH_FORMAT(format) for (const Format *format = FORMATS; format < FORMATS + 2; format++)

TEST(special_cases) {
    EACH_FORMAT(format) {
        for (size_t i = 0; i < COUNT(ORACLES); i++) {
            Subject subject = subject_named(format, ORACLES[i].name);
            for (unsigned k = 0; k < EDGE_COUNT * (ORACLES[i].unary ? 1 : EDGE_COUNT); k++) {
                check(subject, edge(format, k % EDGE_COUNT), edge(format, k / EDGE_COUNT));
            }
        }
    }
}

TEST(seeded_arguments) {
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(ORACLES); i++) {
        EACH_FORMAT(format) {
            Subject subject = subject_named(format, ORACLES[i].name);
            double worst = 0;
            for (unsigned k = 0; k < sample_count(); k++) {
                double x = sample(format, &seed);
                worst = fmax(worst, check(subject, x, sample(format, &seed)));
            }
            print_message("%s%s: %.3f\n", ORACLES[i].name, format->suffix, worst);
        }
    }
}

// The exponent magnifies the logarithm's error most where the result is about to leave the range.
TEST(powers_across_the_range) {
    uint64_t seed = 2;
    EACH_FORMAT(format) {
        Subject subject = subject_named(format, "pow");
        for (unsigned k = 0; k < sample_count(); k++) {
            double x = fabs(sample(format, &seed));
            check(subject, x, format->last_exponent / log2(x) * (k % 201 / 100.0 - 1));
        }
    }
}

// For each exponent, the floats nearest to a multiple of a right angle are among the denominators
// of a continued fraction.
TEST(angles_that_cancel_most) {
    MPFR_DECL_INIT(rest, 1400);
    EACH_FORMAT(format) {
        Subject subjects[] = {subject_named(format, "sin"), subject_named(format, "cos"),
                              subject_named(format, "tan")};
        int bits = format->precision;
        for (int exponent = 1 - bits; exponent <= format->first_exponent + 1 - bits; exponent++) {
            mpfr_const_pi(rest, MPFR_RNDN);
            mpfr_ui_div(rest, 2, rest, MPFR_RNDN);
            mpfr_mul_2si(rest, rest, exponent, MPFR_RNDN);
            double best = 0;
            for (double next = 1; next < ldexp(1, bits);) {
                mpfr_frac(rest, rest, MPFR_RNDN);
                mpfr_ui_div(rest, 1, rest, MPFR_RNDN);
                double earlier = best;
                best = next;
                next = earlier + best * floor(mpfr_get_d(rest, MPFR_RNDZ));
            }
            for (size_t i = 0; i < COUNT(subjects); i++) {
                check(subjects[i], ldexp(best, exponent), 0);
            }
        }
    }
}

// Between two poles the logarithm has two zeros. Each is found by halving.
TEST(zeros_of_lgamma) {
    EACH_FORMAT(format) {
        Subject subject = subject_named(format, "lgamma");
        for (int half = 4; half < 40; half++) {
            int whole = (half + 1) / 2;
            double above = -whole;
            double below = above + (half % 2 ? 0.4 : -0.6);
            for (int round = 0; round < 60; round++) {
                double middle = (above + below) / 2;
                *(lgamma(middle) > 0 ? &above : &below) = middle;
            }
            for (int places = -4; places <= 4; places++) {
                check(subject, stepped(format, above, places), 0);
                check(subject, stepped(format, 1 + half % 2, places * half), 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(special_cases), cmocka_unit_test(seeded_arguments),
        cmocka_unit_test(powers_across_the_range), cmocka_unit_test(angles_that_cancel_most),
        cmocka_unit_test(zeros_of_lgamma)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mpfr_free_cache();
    return failures;
}
