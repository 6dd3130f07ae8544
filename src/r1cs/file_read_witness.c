#include <string.h>

#include "r1cs/file_sections.h"
#include "r1cs/files.h"

typedef struct {
    Sections sections;
    size_t element_size;
} WitnessFile;

static void read_wires(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    const WitnessFile *file = source;
    const uint8_t *values = file->sections.file.bytes + file->sections.by_type[SECTION_BODY].start;
    memcpy(elements, values + first * file->element_size, count * file->element_size);
}

static bool read_header(Sections *sections, R1csWitness *witness) {
    mpz_t modulus;
    mpz_init(modulus);
    bool done = sections_enter(sections, SECTION_HEADER) && sections_modulus(sections, modulus) &&
                (mpz_cmp(modulus, witness->field->modulus) == 0 ||
                 SECTIONS_FAIL(sections, sections->by_type[SECTION_HEADER].start,
                               "the witness and the constraints are over different fields")) &&
                sections_u32(sections, &witness->wires) && sections_leave(sections);
    mpz_clear(modulus);
    return done;
}

static bool validate_values(Sections *sections, const R1csWitness *witness) {
    Limb element[FIELD_MAX_LIMBS];
    bool done = sections_enter(sections, SECTION_BODY);
    for (uint32_t wire = 0; done && wire < witness->wires; wire++) {
        done = sections_element(sections, witness->field, element);
    }
    return done && sections_leave(sections);
}

bool r1cs_open_witness(R1csWitness *witness, const Field *field, const char *path, Diag *diag) {
    WitnessFile *file = calloc(1, sizeof *file);
    *witness = (R1csWitness){.field = field, .source = file, .read = read_wires};
    if (!file) {
        return diag_out_of_memory(diag);
    }
    file->element_size = r1cs_element_size(field);
    if (!sections_open(&file->sections, path, WITNESS_MAGIC, WITNESS_VERSION, diag) ||
        !read_header(&file->sections, witness) || !validate_values(&file->sections, witness)) {
        r1cs_close_witness(witness);
        return false;
    }
    return true;
}

void r1cs_close_witness(R1csWitness *witness) {
    WitnessFile *file = (WitnessFile *)witness->source;
    if (file) {
        file_view_close(&file->sections.file);
    }
    free(file);
    *witness = (R1csWitness){0};
}
