// Montgomery's trick: invert the product of all elements, then peel them off one by one.
#include <stdlib.h>
#include <string.h>

#include "field/field.h"

static bool is_zero(const Field *field, const Limb *element) {
    Limb any = 0;
    for (size_t i = 0; i < field->limbs; i++) {
        any |= element[i];
    }
    return any == 0;
}

bool field_invert_batch(const Field *field, Limb *elements, size_t count, Diag *diag) {
    if (count == 0) {
        return true;
    }
    const FieldKernels *kernels = &field->kernels;
    size_t limbs = field->limbs;
    Limb *products_before = calloc(count, limbs * sizeof(Limb));
    if (!products_before) {
        return diag_out_of_memory(diag);
    }
    Limb running[FIELD_MAX_LIMBS] = {1};
    kernels->to_montgomery(running, running);
    for (size_t i = 0; i < count; i++) {
        if (!is_zero(field, elements + i * limbs)) {
            memcpy(products_before + i * limbs, running, limbs * sizeof(Limb));
            kernels->mul(running, running, elements + i * limbs);
        }
    }
    kernels->invert(running, running);
    for (size_t i = count; i-- > 0;) {
        Limb *element = elements + i * limbs;
        Limb *inverse = products_before + i * limbs;
        if (!is_zero(field, element)) {
            kernels->mul(inverse, inverse, running);
            kernels->mul(running, running, element);
        }
    }
    memcpy(elements, products_before, count * limbs * sizeof(Limb));
    free(products_before);
    return true;
}
