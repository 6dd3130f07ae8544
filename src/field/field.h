// A prime field: its constants and the generated kernels that do its arithmetic.
#ifndef ASSIGNER_FIELD_FIELD_H
#define ASSIGNER_FIELD_FIELD_H

#include <gmp.h>
#include <stddef.h>
#include <stdint.h>

#include "support/diag.h"

// An element is `limbs` of these, lowest first, and always below the modulus. It is either plain
// or in Montgomery form (times R = 2^(64 * limbs)).
typedef uint64_t Limb;

enum { FIELD_MAX_LIMBS = 64 };

// A result may alias an operand.
typedef struct {
    void (*add)(Limb *result, const Limb *a, const Limb *b);
    void (*sub)(Limb *result, const Limb *a, const Limb *b);
    void (*neg)(Limb *result, const Limb *a);
    void (*mul)(Limb *result, const Limb *a, const Limb *b); // a * b / R
    void (*square)(Limb *result, const Limb *a);             // a * a / R
    void (*to_montgomery)(Limb *result, const Limb *a);
    void (*from_montgomery)(Limb *result, const Limb *a);
} FieldKernels;

typedef struct {
    const char *name; // of a built-in field, otherwise NULL
    mpz_t modulus;
    uint32_t bits; // of the modulus
    size_t limbs;
    size_t bytes; // of an element in a file
    FieldKernels kernels;
    void *jit; // owns the kernels of a field that is not built in
} Field;

// A built-in field: pallas, vesta, ed25519, bls12381, bn254 or bls12381-scalar.
Field *field_open_named(const char *name, Diag *diag);

// Any odd prime, in decimal or 0x hex. Compiles kernels unless it is a built-in field's.
Field *field_open_modulus(const char *modulus, Diag *diag);

void field_close(Field *field);

// Plain elements from and to integers. `value` may be negative or large: it is reduced.
void field_from_integer(const Field *field, Limb *result, const mpz_t value);
void field_to_integer(const Field *field, mpz_t result, const Limb *element);

// Inverts `count` consecutive elements in Montgomery form with one inversion. Zero stays zero.
MUST_USE bool field_invert_batch(const Field *field, Limb *elements, size_t count, Diag *diag);

#endif
