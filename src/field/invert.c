// Montgomery's trick: invert the product of all elements, then peel them off one by one. The
// elements are laid out in rows, and each column is a run of its own, so that the array forms
// can do the work.
#include <stdlib.h>
#include <string.h>

#include "field/field.h"

enum { ROW_LENGTH = 64 };

static bool is_zero(const Field *field, const Limb *element) {
    Limb any = 0;
    for (size_t i = 0; i < field->limbs; i++) {
        any |= element[i];
    }
    return any == 0;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// No element is zero, and `scratch` has room for as many.
static void invert_rows(const Field *field, Limb *elements, size_t count, Limb *scratch) {
    const FieldKernels *kernels = &field->kernels;
    size_t limbs = field->limbs;
    size_t size = limbs * sizeof(Limb);
    size_t width = count > ROW_LENGTH ? ROW_LENGTH : 1;
    // The first row gathers each column's product. Beside the others goes the product above them.
    for (size_t at = width; at < count; at += width) {
        size_t length = smaller(width, count - at);
        memcpy(scratch + at * limbs, elements, length * size);
        kernels->mul_array(elements, elements, elements + at * limbs, length);
    }
    if (width == 1) {
        kernels->invert(elements, elements);
    } else {
        invert_rows(field, elements, width, scratch);
    }
    for (size_t at = (count - 1) / width * width; at > 0; at -= width) {
        size_t length = smaller(width, count - at);
        Limb *inverses = scratch + at * limbs;
        kernels->mul_array(inverses, inverses, elements, length);
        kernels->mul_array(elements, elements, elements + at * limbs, length);
        memcpy(elements + at * limbs, inverses, length * size);
    }
}

bool field_invert_batch(const Field *field, Limb *elements, size_t count, Diag *diag) {
    if (count == 0) {
        return true;
    }
    size_t limbs = field->limbs;
    Limb *scratch = calloc(count, limbs * sizeof(Limb) + sizeof(bool));
    if (!scratch) {
        return diag_out_of_memory(diag);
    }
    // A zero would spoil its column, so a one stands in for it.
    bool *was_zero = (bool *)(scratch + count * limbs);
    for (size_t i = 0; i < count; i++) {
        was_zero[i] = is_zero(field, elements + i * limbs);
        elements[i * limbs] |= was_zero[i];
    }
    invert_rows(field, elements, count, scratch);
    for (size_t i = 0; i < count; i++) {
        if (was_zero[i]) {
            memset(elements + i * limbs, 0, limbs * sizeof(Limb));
        }
    }
    free(scratch);
    return true;
}
