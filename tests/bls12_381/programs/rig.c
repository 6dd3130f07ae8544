// Runs guest/bls12_381 on this machine, with GMP in place of the built-in functions. It catches
// failures, reports any 0 / 0, which a prover could choose, and lets a test answer the hints.
#include <assigner/hint.h>
#include <assigner/layout.h>
#include <assigner/modular.h>
#include <gmp.h>
#include <setjmp.h>
#include <stdint.h>
#include <string.h>

enum { FAILED = -1, PROVER_CHOOSES = -2 };

typedef uint8_t any_function(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

static jmp_buf caller;
static mpz_t result;
void (*rig_sha256)(uint8_t *digest, const void *message, size_t size);
const void *rig_answer;
bool rig_has_lookups;

int rig_call(any_function *function, const uintptr_t a[6]) {
    switch (setjmp(caller)) {
    case 0:
        return function(a[0], a[1], a[2], a[3], a[4], a[5]);
    case FAILED:
        return FAILED;
    default:
        return PROVER_CHOOSES;
    }
}

__attribute__((constructor)) static void start(void) {
    mpz_init(result);
}

void __assert_fail(const char *, const char *, unsigned, const char *) {
    longjmp(caller, FAILED);
}

void assigner_sha256(uint8_t *digest, const void *message, size_t size) {
    rig_sha256(digest, message, size);
}

void __assigner_gate(unsigned) {
}

bool __assigner_is_native(const void *, unsigned long) {
    return true;
}

bool __assigner_has_lookups(void) {
    return rig_has_lookups;
}

void __assigner_hint(void (*function)(void), const void *input, void *output, size_t size) {
    if (rig_answer) {
        memcpy(output, rig_answer, size);
    } else {
        ((void (*)(const void *, void *))function)(input, output);
    }
}

#define NUMBER(limbs) mpz_roinit_n((mpz_t){0}, limbs, (mp_size_t)(size / sizeof(mp_limb_t)))

static void finish(void *output, const void *modulus, size_t size) {
    mpz_mod(result, result, NUMBER(modulus));
    memset(output, 0, size);
    mpz_export(output, NULL, -1, sizeof(mp_limb_t), 0, 0, result);
}

#define OPERATION(name)                                                                            \
    void __assigner_mod_##name(void *output, const void *a, const void *b, const void *modulus,    \
                               size_t size) {                                                      \
        mpz_##name(result, NUMBER(a), NUMBER(b));                                                  \
        finish(output, modulus, size);                                                             \
    }

OPERATION(add)
OPERATION(sub)
OPERATION(mul)

void __assigner_mod_ratio(void *output, const void *a, const void *b, const void *modulus,
                          size_t size) {
    if (!mpz_invert(result, NUMBER(b), NUMBER(modulus))) {
        longjmp(caller, mpz_divisible_p(NUMBER(a), NUMBER(modulus)) ? PROVER_CHOOSES : FAILED);
    }
    mpz_mul(result, result, NUMBER(a));
    finish(output, modulus, size);
}
