// A prime field: its constants and the generated kernels that do its arithmetic.
#ifndef ASSIGNER_FIELD_FIELD_H
#define ASSIGNER_FIELD_FIELD_H

#include <gmp.h>
#include <stddef.h>
#include <stdint.h>

#include "kernels/table.h" // Limb, FieldKernels
#include "support/diag.h"

typedef struct {
    const char *name; // of a built-in field, otherwise NULL
    mpz_t modulus;
    uint32_t bits; // of the modulus
    size_t limbs;
    size_t bytes;                        // of an element in a file
    Limb negated_inverse;                // -1 / modulus, modulo 2^64
    Limb radix_squared[FIELD_MAX_LIMBS]; // R * R, which takes an element to Montgomery form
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
