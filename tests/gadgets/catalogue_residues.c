// Arithmetic modulo other numbers than the circuit's prime. Five has a second spelling of zero in
// three bits, and so have one and two.
#include "catalogue.h"

#include "trace/modular.h"

enum { MODULUS = 5 };

static Term record_product(Trace *trace, Term a, Term b) {
    return trace_mod_mul(trace, a, b, num_small(MODULUS));
}

static int64_t compute_product(int64_t a, int64_t b) {
    return a * b % MODULUS;
}

static Term record_difference(Trace *trace, Term a, Term b) {
    return trace_mod_sub(trace, a, b, num_small(MODULUS));
}

static int64_t compute_difference(int64_t a, int64_t b) {
    return (a + (MODULUS - 1) * b) % MODULUS;
}

static Term record_zero_test(Trace *trace, Term a, Term b) {
    return trace_is_zero(trace, record_product(trace, a, b));
}

static int64_t compute_zero_test(int64_t a, int64_t b) {
    return compute_product(a, b) == 0;
}

static Term record_requirement(Trace *trace, Term a, Term b) {
    trace_require(trace, record_product(trace, a, b), NUM_ONE, 0);
    return a;
}

static int64_t compute_requirement(int64_t a, int64_t b) {
    return compute_product(a, b) == 1 ? a : PROGRAM_FAILS;
}

static Term record_selection(Trace *trace, Term a, Term b) {
    return trace_select(trace, b, record_product(trace, a, a), record_difference(trace, b, a));
}

static int64_t compute_selection(int64_t a, int64_t b) {
    return b ? compute_product(a, a) : compute_difference(b, a);
}

// The dividend is 1 or 2, so no ratio exists where b is a multiple of the modulus.
static Term record_ratio(Trace *trace, Term a, Term b) {
    a = trace_add(trace, a, NUM_ONE);
    Term ratio = trace_mod_guess_ratio(trace, a, b, num_small(MODULUS));
    trace_require(trace, record_difference(trace, record_product(trace, ratio, b), a), NUM_ZERO, 0);
    return ratio;
}

static int64_t compute_ratio(int64_t a, int64_t b) {
    return b % MODULUS ? (a + 1) * b * b * b % MODULUS : PROGRAM_FAILS;
}

static Term record_unknown_modulus(Trace *trace, Term a, Term b) {
    return trace_mod_mul(trace, a, a, b);
}

static int64_t compute_unknown_modulus(int64_t a, int64_t b) {
    return b ? a * a % b : PROGRAM_FAILS;
}

const Gadget *residue_gadget_at(size_t index) {
    static const Gadget GADGETS[] = {
        {"foreign product", {3, 3}, record_product, compute_product},
        {"foreign difference", {3, 3}, record_difference, compute_difference},
        {"foreign zero test", {3, 3}, record_zero_test, compute_zero_test},
        {"foreign requirement", {3, 3}, record_requirement, compute_requirement},
        {"foreign selection", {3, 1}, record_selection, compute_selection},
        {"foreign ratio", {1, 3}, record_ratio, compute_ratio},
        {"unknown modulus", {3, 2}, record_unknown_modulus, compute_unknown_modulus},
    };
    return index < COUNT_OF(GADGETS) ? &GADGETS[index] : NULL;
}
