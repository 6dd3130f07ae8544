#include "backend/plonk/files/format.h"

static size_t top_limb_size(const Field *field) {
    return field->bytes - (field->limbs - 1) * sizeof(Limb);
}

void plonk_encode_elements(const Field *field, uint8_t *bytes, const Limb *elements, size_t count) {
    const size_t limbs = field->limbs;
    const size_t top_size = top_limb_size(field);
    for (; count; count--, elements += limbs) {
        size_t limb = limbs;
        if (top_size < sizeof(Limb)) {
            store_big_endian(bytes, elements[--limb], top_size);
            bytes += top_size;
        }
        for (; limb; bytes += sizeof(Limb)) {
            store_big_endian(bytes, elements[--limb], sizeof(Limb));
        }
    }
}

void plonk_decode_elements(const Field *field, Limb *elements, const uint8_t *bytes, size_t count) {
    const size_t limbs = field->limbs;
    const size_t top_size = top_limb_size(field);
    for (; count; count--, elements += limbs) {
        size_t limb = limbs;
        if (top_size < sizeof(Limb)) {
            elements[--limb] = load_big_endian(bytes, top_size);
            bytes += top_size;
        }
        for (; limb; bytes += sizeof(Limb)) {
            elements[--limb] = load_big_endian(bytes, sizeof(Limb));
        }
    }
}
