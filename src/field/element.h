// Plain field elements, as numbers and as bits.
#ifndef ASSIGNER_FIELD_ELEMENT_H
#define ASSIGNER_FIELD_ELEMENT_H

#include "field/field.h"
#include "support/num.h"

static inline void element_from_word(const Field *field, Limb *element, uint64_t word) {
    element[0] = word;
    for (size_t i = 1; i < field->limbs; i++) {
        element[i] = 0;
    }
}

bool element_is_word(const Field *field, const Limb *element);

// The number's magnitude must be below the modulus.
void element_from_num(const Field *field, Limb *element, Num number);
Num element_to_num(const Field *field, NumPool *numbers, const Limb *element);

bool element_is_zero(const Field *field, const Limb *element);

// `count` bits from `offset`, as an element. The result may not be the operand.
void element_bits(const Field *field, Limb *result, const Limb *element, uint32_t offset,
                  uint32_t count);

#endif
