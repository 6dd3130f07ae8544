#include "field/element.h"

bool element_is_word(const Field *field, const Limb *element) {
    Limb high = 0;
    for (size_t i = 1; i < field->limbs; i++) {
        high |= element[i];
    }
    return high == 0;
}

bool element_is_zero(const Field *field, const Limb *element) {
    return element[0] == 0 && element_is_word(field, element);
}

void element_from_num(const Field *field, Limb *element, Num number) {
    if (num_is_small(number)) {
        element_from_word(field, element, (uint64_t)llabs(num_small_value(number)));
    } else {
        NumView view;
        mpz_srcptr value = num_view(&view, number);
        for (size_t i = 0; i < field->limbs; i++) {
            element[i] = mpz_getlimbn(value, (mp_size_t)i);
        }
    }
    if (num_sign(number) < 0) {
        field->kernels.neg(element, element);
    }
}

Num element_to_num(const Field *field, NumPool *numbers, const Limb *element) {
    mpz_t view;
    return num_from_mpz(numbers, mpz_roinit_n(view, element, (mp_size_t)field->limbs));
}

void element_bits(const Field *field, Limb *result, const Limb *element, uint32_t offset,
                  uint32_t count) {
    uint32_t shift = offset % 64;
    for (size_t i = 0, from = offset / 64; i < field->limbs; i++, from++) {
        Limb low = from < field->limbs ? element[from] >> shift : 0;
        Limb high = shift && from + 1 < field->limbs ? element[from + 1] << (64 - shift) : 0;
        result[i] = count >= 64 ? low | high : (low | high) & (((Limb)1 << count) - 1);
        count = count >= 64 ? count - 64 : 0;
    }
}
