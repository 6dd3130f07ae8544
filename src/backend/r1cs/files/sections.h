// The sections of an untrusted .r1cs or .wtns file.
#ifndef ASSIGNER_BACKEND_R1CS_FILES_SECTIONS_H
#define ASSIGNER_BACKEND_R1CS_FILES_SECTIONS_H

#include "backend/r1cs/files/format.h"
#include "support/file_view.h"

typedef struct {
    size_t start; // of the contents; 0 if the file has no such section
    size_t size;
} Section;

typedef struct {
    FileView file;
    Section by_type[SECTION_TYPES];
} Sections;

// Finds the sections, which come in any order. The caller closes `file`, even on failure.
MUST_USE bool sections_open(Sections *sections, const char *path, const char *magic,
                            uint32_t version, Diag *diag);

// Confines the cursor to a section. Fails if it is missing.
MUST_USE bool sections_enter(Sections *sections, SectionType type);

MUST_USE bool sections_read(Sections *sections, void *bytes, size_t size);

static inline bool sections_u32(Sections *sections, uint32_t *value) {
    return sections_read(sections, value, sizeof *value);
}

// The start of either header: the size of an element, and the modulus.
MUST_USE bool sections_modulus(Sections *sections, mpz_t modulus);

// Refuses one that is not below the modulus.
MUST_USE bool sections_element(Sections *sections, const Field *field, Limb *element);

#endif
