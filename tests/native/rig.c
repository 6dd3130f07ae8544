// Joins the guest library for the host in the module that tests load. It catches failures,
// reports a ratio that a prover could choose, and lets a test answer for the circuit and its hints.
#include <assigner/hint.h>
#include <assigner/known.h>
#include <assigner/layout.h>
#include <assigner/modular.h>
#include <setjmp.h>
#include <string.h>

enum { RETURNED_FALSE, RETURNED_TRUE, FAILED, AMBIGUOUS };

typedef uint8_t Function(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

struct {
    bool is_native;
    bool has_lookups;
    bool knows_values;
    void (*tamper)(void *output, size_t size);
} rig;

static jmp_buf escape;

int rig_attempt(Function *function, const uintptr_t a[6]) {
    switch (setjmp(escape)) {
    case 0:
        return function(a[0], a[1], a[2], a[3], a[4], a[5]) & RETURNED_TRUE;
    case FAILED:
        return FAILED;
    default:
        return AMBIGUOUS;
    }
}

void __assert_fail(const char *, const char *, unsigned, const char *) {
    longjmp(escape, FAILED);
}

void __assigner_fail(const char *) {
    longjmp(escape, FAILED);
}

static bool is_zero(const void *value, const void *modulus, size_t size) {
    static const char ZERO[sizeof(assigner_uint2048)];
    char reduced[sizeof ZERO];
    __assigner_mod_add(reduced, value, ZERO, modulus, size);
    return memcmp(reduced, ZERO, size) == 0;
}

void __assigner_mod_ratio(void *result, const void *a, const void *b, const void *modulus,
                          size_t size) {
    if (is_zero(b, modulus, size) && is_zero(a, modulus, size)) {
        longjmp(escape, AMBIGUOUS);
    }
    __assigner_mod_div(result, a, b, modulus, size);
}

void __assigner_hint(void (*function)(void), const void *input, void *output, size_t size) {
    ((void (*)(const void *, void *))function)(input, output);
    rig.tamper(output, size);
}

size_t __assigner_bound(size_t value) {
    return rig.knows_values ? value : SIZE_MAX;
}

size_t __assigner_extent(const void *) {
    return 4096;
}

bool __assigner_is_native(const void *, unsigned long) {
    return rig.is_native;
}

bool __assigner_has_lookups(void) {
    return rig.has_lookups;
}
