#include "backend/r1cs/files/sections.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "backend/r1cs/files/files.h"

bool r1cs_recognises_file(const char *path) {
    struct stat status;
    FileView file = {0};
    Diag ignored = {0};
    char magic[MAGIC_SIZE + 1] = {0};
    bool is_read = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                   file_view_open(&file, path, &ignored) && file.size >= MAGIC_SIZE &&
                   file_view_copy(&file, 0, MAGIC_SIZE, magic);
    file_view_close(&file);
    return is_read && (strcmp(magic, SYSTEM_MAGIC) == 0 || strcmp(magic, WITNESS_MAGIC) == 0);
}

void sections_report(const Sections *sections, size_t offset, const char *format, ...) {
    char problem[ASSIGNER_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    diag_report(sections->diag, ASSIGNER_BAD_INPUT, (Place){.file = sections->path},
                "at byte %zu: %s", offset, problem);
}

static const char *extent_name(const Sections *sections) {
    return sections->end == sections->file.size ? "file" : "section";
}

static bool skip(Sections *sections, uint64_t size) {
    if (size > sections->end - sections->at) {
        return SECTIONS_FAIL(sections, sections->at, "the %s ends too early, at byte %zu",
                             extent_name(sections), sections->end);
    }
    sections->at += size;
    return true;
}

bool sections_read(Sections *sections, void *bytes, size_t size) {
    if (!skip(sections, size)) {
        return false;
    }
    const uint8_t *found = file_view_at(&sections->file, sections->at - size, size);
    return found && memcpy(bytes, found, size);
}

static bool read_signature(Sections *sections, const char *magic, uint32_t version) {
    char found_magic[MAGIC_SIZE];
    uint32_t found_version = 0;
    if (!sections_read(sections, found_magic, MAGIC_SIZE)) {
        return false;
    }
    if (memcmp(found_magic, magic, MAGIC_SIZE) != 0) {
        return SECTIONS_FAIL(sections, 0, "expected a .%s file, which starts with '%s'", magic,
                             magic);
    }
    return sections_u32(sections, &found_version) &&
           (found_version == version ||
            SECTIONS_FAIL(sections, MAGIC_SIZE, "the version must be %" PRIu32, version));
}

// Sections of other types are extensions that a reader may skip.
static bool find_section(Sections *sections) {
    const size_t offset = sections->at;
    uint32_t type = 0;
    uint64_t size = 0;
    if (!sections_u32(sections, &type) || !sections_read(sections, &size, sizeof size) ||
        !skip(sections, size)) {
        return false;
    }
    if (type >= SECTION_HEADER && type < SECTION_TYPES) {
        if (sections->by_type[type].start) {
            return SECTIONS_FAIL(sections, offset, "a second section of type %" PRIu32, type);
        }
        sections->by_type[type] = (Section){sections->at - size, size};
    }
    return true;
}

bool sections_open(Sections *sections, const char *path, const char *magic, uint32_t version,
                   Diag *diag) {
    *sections = (Sections){.path = path, .diag = diag};
    if (!file_view_open(&sections->file, path, diag)) {
        return false;
    }
    sections->end = sections->file.size;
    uint32_t count = 0;
    bool done = read_signature(sections, magic, version) && sections_u32(sections, &count);
    for (uint32_t i = 0; done && i < count; i++) {
        done = find_section(sections);
    }
    return done && sections_leave(sections);
}

bool sections_enter(Sections *sections, SectionType type) {
    const Section section = sections->by_type[type];
    sections->at = section.start;
    sections->end = section.start + section.size;
    return section.start || SECTIONS_FAIL(sections, sections->file.size,
                                          "the file ends with no section of type %d", (int)type);
}

bool sections_leave(const Sections *sections) {
    return sections->at == sections->end ||
           SECTIONS_FAIL(sections, sections->at, "the %s goes on after its last item",
                         extent_name(sections));
}

bool sections_modulus(Sections *sections, mpz_t modulus) {
    const size_t offset = sections->at;
    Limb limbs[FIELD_MAX_LIMBS];
    uint32_t size = 0;
    if (!sections_u32(sections, &size)) {
        return false;
    }
    if (!size || size % sizeof(Limb) || size > sizeof limbs) {
        return SECTIONS_FAIL(sections, offset,
                             "the size of an element must be a multiple of 8, from 8 to %zu",
                             sizeof limbs);
    }
    if (!sections_read(sections, limbs, size)) {
        return false;
    }
    mpz_import(modulus, size, -1, 1, 0, 0, limbs);
    return mpz_size(modulus) * sizeof(Limb) == size ||
           SECTIONS_FAIL(sections, offset, "the size of an element is more than the modulus needs");
}

bool sections_element(Sections *sections, const Field *field, Limb *element) {
    const size_t offset = sections->at;
    return sections_read(sections, element, r1cs_element_size(field)) &&
           (mpn_cmp(element, mpz_limbs_read(field->modulus), (mp_size_t)field->limbs) < 0 ||
            SECTIONS_FAIL(sections, offset, "a field element is not below the modulus"));
}
