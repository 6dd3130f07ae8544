// Plain elements of the fields that halo2 takes.
#ifndef ASSIGNER_PROOF_ELEMENTS_H
#define ASSIGNER_PROOF_ELEMENTS_H

#include "field/field.h"
#include "support/vec.h"

enum { ELEMENT_LIMBS = 4 };

typedef struct {
    Limb limbs[ELEMENT_LIMBS];
} Element;

typedef VEC(Element) ElementList;

static inline bool element_is_canonical(const Field *field, const Element *element) {
    return mpn_cmp(element->limbs, mpz_limbs_read(field->modulus), ELEMENT_LIMBS) < 0;
}

#endif
