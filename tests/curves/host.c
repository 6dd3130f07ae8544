// What the interpreter gives to guest code, on GMP, so that host.py can run that code natively.
// It reports a ratio that a prover could choose, and lets a test answer for the hints.
#include <assigner/hint.h>
#include <assigner/known.h>
#include <assigner/layout.h>
#include <assigner/sha2.h>
#include <gmp.h>
#include <setjmp.h>
#include <string.h>

enum { RETURNED_FALSE, RETURNED_TRUE, FAILED, AMBIGUOUS };

typedef bool Function(const void *, const void *, const void *, const void *);

struct {
    bool is_native;
    bool has_lookups;
    bool knows_values;
    void (*tamper)(void *output, size_t size);
    void (*sha512)(void *digest, const void *message, size_t size);
} host;

static jmp_buf escape;
static mpz_t x, y, m;

int attempt(Function *function, const void *a, const void *b, const void *c, const void *d) {
    int outcome = setjmp(escape);
    return outcome ? outcome : function(a, b, c, d);
}

__attribute__((constructor)) static void start(void) {
    mpz_inits(x, y, m, NULL);
}

void __assert_fail(const char *, const char *, unsigned, const char *) {
    longjmp(escape, FAILED);
}

static void divide(mpz_ptr quotient, mpz_srcptr dividend, mpz_srcptr divisor) {
    if (!mpz_invert(y, divisor, m)) {
        longjmp(escape, mpz_divisible_p(dividend, m) ? AMBIGUOUS : FAILED);
    }
    mpz_mul(quotient, dividend, y);
}

#define DEFINE_OPERATION(name, operation)                                                          \
    void __assigner_mod_##name(void *result, const void *a, const void *b, const void *modulus,    \
                               size_t size) {                                                      \
        mpz_import(x, size / 8, -1, 8, 0, 0, a);                                                   \
        mpz_import(y, size / 8, -1, 8, 0, 0, b);                                                   \
        mpz_import(m, size / 8, -1, 8, 0, 0, modulus);                                             \
        if (mpz_sgn(m) == 0) {                                                                     \
            longjmp(escape, FAILED);                                                               \
        }                                                                                          \
        operation(x, x, y);                                                                        \
        mpz_mod(x, x, m);                                                                          \
        mpz_export(memset(result, 0, size), NULL, -1, 8, 0, 0, x);                                 \
    }

DEFINE_OPERATION(add, mpz_add)
DEFINE_OPERATION(sub, mpz_sub)
DEFINE_OPERATION(mul, mpz_mul)
DEFINE_OPERATION(ratio, divide)

void __assigner_hint(void (*function)(void), const void *input, void *output, size_t size) {
    ((void (*)(const void *, void *))function)(input, output);
    host.tamper(output, size);
}

void assigner_sha512(uint8_t digest[64], const void *message, size_t size) {
    host.sha512(digest, message, size);
}

size_t __assigner_bound(size_t value) {
    return host.knows_values ? value : SIZE_MAX;
}

size_t __assigner_extent(const void *) {
    return 4096;
}

void __assigner_gate(unsigned) {
}

bool __assigner_is_native(const void *, unsigned long) {
    return host.is_native;
}

bool __assigner_has_lookups(void) {
    return host.has_lookups;
}
