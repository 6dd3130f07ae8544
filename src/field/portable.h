// Arithmetic that needs no LLVM for any modulus: a field's kernels if it has them, and otherwise
// loops that read the modulus at run time. Elements are as in kernels/table.h.
#ifndef ASSIGNER_FIELD_PORTABLE_H
#define ASSIGNER_FIELD_PORTABLE_H

#include "field/field.h"

// For an odd modulus above 1 of at most FIELD_MAX_LIMBS, which is not tested for primality. Unless
// it is a built-in field's, the kernels are NULL, and only the functions below will do.
Field *field_open_portable(const mpz_t modulus, Diag *diag);

void portable_add(const Field *field, Limb *result, const Limb *a, const Limb *b);
void portable_sub(const Field *field, Limb *result, const Limb *a, const Limb *b);
void portable_mul(const Field *field, Limb *result, const Limb *a, const Limb *b);

static inline void field_add(const Field *field, Limb *result, const Limb *a, const Limb *b) {
    if (field->kernels.add) {
        field->kernels.add(result, a, b);
    } else {
        portable_add(field, result, a, b);
    }
}

static inline void field_sub(const Field *field, Limb *result, const Limb *a, const Limb *b) {
    if (field->kernels.sub) {
        field->kernels.sub(result, a, b);
    } else {
        portable_sub(field, result, a, b);
    }
}

static inline void field_mul(const Field *field, Limb *result, const Limb *a, const Limb *b) {
    if (!field->kernels.mul) {
        portable_mul(field, result, a, b);
    } else if (a == b) {
        field->kernels.square(result, a);
    } else {
        field->kernels.mul(result, a, b);
    }
}

// These three work on consecutive elements, in place.
void field_to_montgomery(const Field *field, Limb *elements, size_t count);
void field_from_montgomery(const Field *field, Limb *elements, size_t count);

// As field_invert_batch, but faster for a few elements, and in a time that depends on them.
MUST_USE bool field_invert_elements(const Field *field, Limb *elements, size_t count, Diag *diag);

#endif
