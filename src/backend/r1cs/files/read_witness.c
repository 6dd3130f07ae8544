#include <string.h>

#include "backend/r1cs/files/files.h"
#include "backend/r1cs/files/sections.h"

// The values are kept, so that what is checked is one version of the file.
typedef struct {
    size_t limbs;
    Limb values[];
} KeptWitness;

static void read_wires(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    const KeptWitness *kept = source;
    memcpy(elements, kept->values + first * kept->limbs, count * kept->limbs * sizeof(Limb));
}

static bool read_header(Sections *sections, R1csWitness *witness) {
    mpz_t modulus;
    mpz_init(modulus);
    bool done = sections_enter(sections, SECTION_HEADER) && sections_modulus(sections, modulus) &&
                (mpz_cmp(modulus, witness->field->modulus) == 0 ||
                 FILE_VIEW_FAIL(&sections->file, sections->by_type[SECTION_HEADER].start,
                                "the witness and the constraints are over different fields")) &&
                sections_u32(sections, &witness->wires) && file_view_at_end(&sections->file);
    mpz_clear(modulus);
    return done;
}

// No more is allocated than the section can fill, whatever the header claims.
static bool read_values(Sections *sections, R1csWitness *witness) {
    const size_t limbs = witness->field->limbs;
    if (!sections_enter(sections, SECTION_BODY)) {
        return false;
    }
    KeptWitness *kept = malloc(sizeof *kept + (sections->file.end - sections->file.at));
    witness->source = kept;
    if (!kept) {
        return diag_out_of_memory(sections->file.diag);
    }
    kept->limbs = limbs;
    bool done = true;
    for (size_t wire = 0; done && wire < witness->wires; wire++) {
        done = sections_element(sections, witness->field, kept->values + wire * limbs);
    }
    return done && file_view_at_end(&sections->file);
}

bool r1cs_open_witness(R1csWitness *witness, const Field *field, const char *path, Diag *diag) {
    Sections sections;
    *witness = (R1csWitness){.field = field, .read = read_wires};
    bool done = sections_open(&sections, path, WITNESS_MAGIC, WITNESS_VERSION, diag) &&
                read_header(&sections, witness) && read_values(&sections, witness);
    file_view_close(&sections.file);
    if (!done) {
        r1cs_close_witness(witness);
    }
    return done;
}

void r1cs_close_witness(R1csWitness *witness) {
    free((void *)witness->source);
    *witness = (R1csWitness){0};
}
