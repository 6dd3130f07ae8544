// The base field Fp and its extension Fp2 = Fp[u] / (u^2 + 1).
//
// The operations of all the fields share their names. The types' tags end up in the symbols, and
// keep them apart from a program's own.
#ifndef BLS12_381_FIELD_H
#define BLS12_381_FIELD_H

#include <assigner/bls12_381.h>
#include <assigner/layout.h>

#define OVERLOADED __attribute__((overloadable))
#define FP(digits) ((fp)ASSIGNER_WIDE(digits))
#define PRIME ASSIGNER_BLS12381_BASE

// The curve's parameter z is minus this.
#define PARAMETER 0xd201000000010000U
enum { PARAMETER_TOP_BIT = 63 };

typedef assigner_uint384 fp;

typedef struct assigner_fp2 {
    fp c0, c1;
} fp2;

OVERLOADED static inline fp add(fp a, fp b) {
    return assigner_mod_add(a, b, PRIME);
}

OVERLOADED static inline fp sub(fp a, fp b) {
    return assigner_mod_sub(a, b, PRIME);
}

OVERLOADED static inline fp mul(fp a, fp b) {
    return assigner_mod_mul(a, b, PRIME);
}

OVERLOADED static inline fp square(fp a) {
    return mul(a, a);
}

OVERLOADED static inline fp scale(fp a, fp factor) {
    return mul(a, factor);
}

OVERLOADED static inline fp negate(fp a) {
    return sub(0, a);
}

OVERLOADED static inline fp reduce(fp a) {
    return add(a, 0);
}

// a / b. Nothing tests b, and 0 / 0 is the prover's choice: each caller says why b cannot be 0.
OVERLOADED static inline fp ratio(fp a, fp b) {
    return assigner_mod_ratio(a, b, PRIME);
}

// These stay calls, or the optimiser would merge several into bitwise operations on 384 bits.
OVERLOADED __attribute__((noinline, unused)) static bool is_zero(fp reduced) {
    return reduced == 0;
}

OVERLOADED __attribute__((noinline, unused)) static bool is_reduced(fp a) {
    return a < PRIME;
}

OVERLOADED __attribute__((noinline, unused)) static fp choose(bool first, fp a, fp b) {
    return first ? a : b;
}

OVERLOADED static inline bool equal(fp a, fp b) {
    return is_zero(sub(a, b));
}

// Unlike && and ||, these compute both sides under the caller's guard.
static inline bool both(bool a, bool b) {
    return a & b;
}

static inline bool either(bool a, bool b) {
    return a | b;
}

// An R1CS over this field pays for products alone, so Karatsuba's method wins. Anywhere else the
// cost is in values that are used twice, and each result is best one plain sum of products.
static inline bool saves_products(void) {
    static const fp prime = PRIME;
    return !__assigner_has_lookups() && __assigner_is_native(&prime, sizeof prime);
}

static inline bool parameter_bit(int place) {
    return ((PARAMETER >> place) & 1) != 0;
}

OVERLOADED fp2 add(fp2 a, fp2 b);
OVERLOADED fp2 sub(fp2 a, fp2 b);
OVERLOADED fp2 mul(fp2 a, fp2 b);
OVERLOADED fp2 square(fp2 a);
OVERLOADED fp2 scale(fp2 a, fp factor);
OVERLOADED fp2 negate(fp2 a);
OVERLOADED fp2 reduce(fp2 a);
OVERLOADED fp2 ratio(fp2 a, fp2 b);
OVERLOADED bool is_zero(fp2 reduced);
OVERLOADED bool is_reduced(fp2 a);
OVERLOADED fp2 choose(bool first, fp2 a, fp2 b);
OVERLOADED bool equal(fp2 a, fp2 b);
OVERLOADED fp2 conjugate(fp2 a);

// Times the non-residue xi = 1 + u.
OVERLOADED fp2 times_nonresidue(fp2 a);

// (a w^power)^p / w^power, where w^6 = xi.
OVERLOADED fp2 frobenius(fp2 a, int power);

#endif
