#include "field/portable.h"

#include <stdlib.h>
#include <string.h>

static const Limb *modulus_of(const Field *field) {
    return mpz_limbs_read(field->modulus);
}

static mp_size_t size_of(const Field *field) {
    return (mp_size_t)field->limbs;
}

// For a value below twice the modulus, whose top word is `carry`.
static void reduce_once(const Field *field, Limb *value, Limb carry) {
    if (carry || mpn_cmp(value, modulus_of(field), size_of(field)) >= 0) {
        mpn_sub_n(value, value, modulus_of(field), size_of(field));
    }
}

void portable_add(const Field *field, Limb *result, const Limb *a, const Limb *b) {
    reduce_once(field, result, mpn_add_n(result, a, b, size_of(field)));
}

void portable_sub(const Field *field, Limb *result, const Limb *a, const Limb *b) {
    if (mpn_sub_n(result, a, b, size_of(field))) {
        mpn_add_n(result, result, modulus_of(field), size_of(field));
    }
}

// Each round clears a low limb, whose place then keeps that round's carry.
void portable_mul(const Field *field, Limb *result, const Limb *a, const Limb *b) {
    Limb product[2 * FIELD_MAX_LIMBS];
    mpn_mul_n(product, a, b, size_of(field));
    for (size_t i = 0; i < field->limbs; i++) {
        product[i] = mpn_addmul_1(product + i, modulus_of(field), size_of(field),
                                  product[i] * field->negated_inverse);
    }
    reduce_once(field, result, mpn_add_n(result, product + field->limbs, product, size_of(field)));
}

void field_to_montgomery(const Field *field, Limb *elements, size_t count) {
    for (; count; count--, elements += field->limbs) {
        field_mul(field, elements, elements, field->radix_squared);
    }
}

void field_from_montgomery(const Field *field, Limb *elements, size_t count) {
    static const Limb ONE[FIELD_MAX_LIMBS] = {1};
    if (field->kernels.from_montgomery_array) {
        field->kernels.from_montgomery_array(elements, elements, count);
        return;
    }
    for (; count; count--, elements += field->limbs) {
        portable_mul(field, elements, elements, ONE);
    }
}

// Euclid's algorithm takes a fraction of the time of a power.
static void invert_one(const Field *field, Limb *element) {
    mpz_t view;
    mpz_t inverse;
    mpz_init(inverse);
    if (!mpz_invert(inverse, mpz_roinit_n(view, element, size_of(field)), field->modulus)) {
        mpz_set_ui(inverse, 0);
    }
    field_from_integer(field, element, inverse);
    field_to_montgomery(field, element, 1);
    field_to_montgomery(field, element, 1);
    mpz_clear(inverse);
}

// Montgomery's trick, in a single run. `before` has room for `count` elements.
static void invert_run(const Field *field, Limb *elements, size_t count, Limb *before) {
    const size_t size = field->limbs * sizeof(Limb);
    Limb product[FIELD_MAX_LIMBS];
    memcpy(product, field->radix_squared, size);
    field_from_montgomery(field, product, 1);
    for (size_t at = 0; at < count * field->limbs; at += field->limbs) {
        if (!mpn_zero_p(elements + at, size_of(field))) {
            memcpy(before + at, product, size);
            field_mul(field, product, product, elements + at);
        }
    }
    invert_one(field, product);
    for (size_t at = count * field->limbs; at > 0;) {
        at -= field->limbs;
        if (!mpn_zero_p(elements + at, size_of(field))) {
            field_mul(field, before + at, before + at, product);
            field_mul(field, product, product, elements + at);
            memcpy(elements + at, before + at, size);
        }
    }
}

bool field_invert_elements(const Field *field, Limb *elements, size_t count, Diag *diag) {
    enum { ENOUGH_FOR_ARRAYS = 512 };
    if (count == 1) {
        invert_one(field, elements);
        return true;
    }
    if (field->kernels.invert && count >= ENOUGH_FOR_ARRAYS) {
        return field_invert_batch(field, elements, count, diag);
    }
    Limb *before = calloc(count + 1, field->limbs * sizeof(Limb));
    if (!before) {
        return diag_out_of_memory(diag);
    }
    invert_run(field, elements, count, before);
    free(before);
    return true;
}
