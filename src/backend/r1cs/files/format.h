// What the readers and writers of iden3's files share. Everything is little-endian.
#ifndef ASSIGNER_BACKEND_R1CS_FILES_FORMAT_H
#define ASSIGNER_BACKEND_R1CS_FILES_FORMAT_H

#include "backend/r1cs/system.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are stored as they are held");

#define SYSTEM_MAGIC "r1cs"
#define WITNESS_MAGIC "wtns"

enum { MAGIC_SIZE = 4, SYSTEM_VERSION = 1, WITNESS_VERSION = 2 };

typedef enum {
    SECTION_HEADER = 1,
    SECTION_BODY, // the constraints, or the values of the wires
    SECTION_LABELS,
    SECTION_CUSTOM_GATES,
    SECTION_CUSTOM_GATE_USES,
    SECTION_TYPES
} SectionType;

static inline size_t r1cs_element_size(const Field *field) {
    return field->limbs * sizeof(Limb);
}

#endif
