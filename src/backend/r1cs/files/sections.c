#include "backend/r1cs/files/sections.h"

#include <inttypes.h>
#include <string.h>

#include "backend/r1cs/files/files.h"

bool r1cs_recognises_file(const char *path) {
    return file_starts_with(path, SYSTEM_MAGIC, MAGIC_SIZE, &(Diag){0}) ||
           file_starts_with(path, WITNESS_MAGIC, MAGIC_SIZE, &(Diag){0});
}

bool sections_read(Sections *sections, void *bytes, size_t size) {
    const uint8_t *found = file_view_take(&sections->file, 1, size);
    return found && memcpy(bytes, found, size);
}

static bool read_signature(Sections *sections, const char *magic, uint32_t version) {
    char found_magic[MAGIC_SIZE];
    uint32_t found_version = 0;
    if (!sections_read(sections, found_magic, MAGIC_SIZE)) {
        return false;
    }
    if (memcmp(found_magic, magic, MAGIC_SIZE) != 0) {
        return FILE_VIEW_FAIL(&sections->file, 0, "expected a .%s file, which starts with '%s'",
                              magic, magic);
    }
    return sections_u32(sections, &found_version) &&
           (found_version == version ||
            FILE_VIEW_FAIL(&sections->file, MAGIC_SIZE, "the version must be %" PRIu32, version));
}

// Sections of other types are extensions that a reader may skip.
static bool find_section(Sections *sections) {
    const size_t offset = sections->file.at;
    uint32_t type = 0;
    uint64_t size = 0;
    if (!sections_u32(sections, &type) || !sections_read(sections, &size, sizeof size) ||
        !file_view_has(&sections->file, 1, size)) {
        return false;
    }
    if (type >= SECTION_HEADER && type < SECTION_TYPES) {
        if (sections->by_type[type].start) {
            return FILE_VIEW_FAIL(&sections->file, offset, "a second section of type %" PRIu32,
                                  type);
        }
        sections->by_type[type] = (Section){sections->file.at, size};
    }
    sections->file.at += size;
    return true;
}

bool sections_open(Sections *sections, const char *path, const char *magic, uint32_t version,
                   Diag *diag) {
    *sections = (Sections){0};
    if (!file_view_open(&sections->file, path, diag)) {
        return false;
    }
    uint32_t count = 0;
    bool done = read_signature(sections, magic, version) && sections_u32(sections, &count);
    for (uint32_t i = 0; done && i < count; i++) {
        done = find_section(sections);
    }
    return done && file_view_at_end(&sections->file);
}

bool sections_enter(Sections *sections, SectionType type) {
    const Section section = sections->by_type[type];
    sections->file.at = section.start;
    sections->file.end = section.start + section.size;
    return section.start || FILE_VIEW_FAIL(&sections->file, sections->file.size,
                                           "the file ends with no section of type %d", (int)type);
}

bool sections_modulus(Sections *sections, mpz_t modulus) {
    const size_t offset = sections->file.at;
    Limb limbs[FIELD_MAX_LIMBS];
    uint32_t size = 0;
    if (!sections_u32(sections, &size)) {
        return false;
    }
    if (!size || size % sizeof(Limb) || size > sizeof limbs) {
        return FILE_VIEW_FAIL(&sections->file, offset,
                              "the size of an element must be a multiple of 8, from 8 to %zu",
                              sizeof limbs);
    }
    if (!sections_read(sections, limbs, size)) {
        return false;
    }
    mpz_import(modulus, size, -1, 1, 0, 0, limbs);
    return mpz_size(modulus) * sizeof(Limb) == size ||
           FILE_VIEW_FAIL(&sections->file, offset,
                          "the size of an element is more than the modulus needs");
}

bool sections_element(Sections *sections, const Field *field, Limb *element) {
    const size_t offset = sections->file.at;
    return sections_read(sections, element, r1cs_element_size(field)) &&
           (mpn_cmp(element, mpz_limbs_read(field->modulus), (mp_size_t)field->limbs) < 0 ||
            FILE_VIEW_FAIL(&sections->file, offset, "a field element is not below the modulus"));
}
