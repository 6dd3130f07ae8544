#include <string.h>

#include "backend/r1cs/files/files.h"
#include "backend/r1cs/files/format.h"

static void put(ImagePart *part, const void *bytes, size_t size) {
    memcpy(part->heading + part->heading_size, bytes, size);
    part->heading_size += size;
}

static void put_u32(ImagePart *part, uint32_t value) {
    put(part, &value, sizeof value);
}

static void start_section(ImagePart *part, SectionType type, uint64_t size) {
    put_u32(part, type);
    put(part, &size, sizeof size);
}

// The heading leaves the elements unaligned, so they cannot be read into place.
static void encode_wires(const void *source, size_t part, uint64_t first, uint32_t count,
                         uint8_t *bytes) {
    const R1csWitness *witness = source;
    Limb elements[IMAGE_CHUNK_LIMBS];
    (void)part;
    witness->read(witness->source, (uint32_t)first, count, elements);
    memcpy(bytes, elements, count * r1cs_element_size(witness->field));
}

Image r1cs_witness_image(const R1csWitness *witness) {
    const size_t size = r1cs_element_size(witness->field);
    Image image = {
        .field = witness->field, .element_size = size, .source = witness, .encode = encode_wires};
    ImagePart *part = &image.parts[0];
    put(part, WITNESS_MAGIC, MAGIC_SIZE);
    put_u32(part, WITNESS_VERSION);
    put_u32(part, SECTION_BODY); // the count of sections
    start_section(part, SECTION_HEADER, 2 * sizeof(uint32_t) + size);
    put_u32(part, (uint32_t)size);
    put(part, mpz_limbs_read(witness->field->modulus), size);
    put_u32(part, witness->wires);
    start_section(part, SECTION_BODY, witness->wires * size);
    part->count = witness->wires;
    return image;
}

bool r1cs_write_witness(Output *output, const R1csWitness *witness, Diag *diag) {
    Image image = r1cs_witness_image(witness);
    return image_write(output, &image, 1, diag);
}
