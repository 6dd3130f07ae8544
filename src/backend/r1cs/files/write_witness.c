#include <string.h>

#include "backend/r1cs/files/files.h"
#include "backend/r1cs/files/heading.h"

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
    heading_start_file(part, WITNESS_MAGIC, WITNESS_VERSION, SECTION_BODY);
    heading_start_header(part, witness->field, sizeof(uint32_t));
    heading_put_u32(part, witness->wires);
    heading_start_section(part, SECTION_BODY, witness->wires * size);
    part->count = witness->wires;
    return image;
}
