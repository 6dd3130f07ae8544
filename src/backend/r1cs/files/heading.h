// Writes what comes before a section's contents, in either of iden3's files.
#ifndef ASSIGNER_BACKEND_R1CS_FILES_HEADING_H
#define ASSIGNER_BACKEND_R1CS_FILES_HEADING_H

#include <string.h>

#include "backend/image.h"
#include "backend/r1cs/files/format.h"

static inline void heading_put(ImagePart *part, const void *bytes, size_t size) {
    memcpy(part->heading + part->heading_size, bytes, size);
    part->heading_size += size;
}

static inline void heading_put_u32(ImagePart *part, uint32_t value) {
    heading_put(part, &value, sizeof value);
}

static inline void heading_start_file(ImagePart *part, const char *magic, uint32_t version,
                                      uint32_t sections) {
    heading_put(part, magic, MAGIC_SIZE);
    heading_put_u32(part, version);
    heading_put_u32(part, sections);
}

static inline void heading_start_section(ImagePart *part, SectionType type, uint64_t size) {
    heading_put_u32(part, type);
    heading_put(part, &size, sizeof size);
}

// Both headers begin with the field; `rest` is the size of what follows it.
static inline void heading_start_header(ImagePart *part, const Field *field, size_t rest) {
    const size_t size = r1cs_element_size(field);
    heading_start_section(part, SECTION_HEADER, sizeof(uint32_t) + size + rest);
    heading_put_u32(part, (uint32_t)size);
    heading_put(part, mpz_limbs_read(field->modulus), size);
}

#endif
