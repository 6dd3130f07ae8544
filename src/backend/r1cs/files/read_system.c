#include <inttypes.h>

#include "backend/r1cs/files/files.h"
#include "backend/r1cs/files/sections.h"
#include "field/modulus.h"

enum { HEX_DIGITS_PER_LIMB = 16 };

static bool read_field(Sections *sections, Field **field) {
    const size_t offset = sections->file.at + sizeof(uint32_t);
    char digits[sizeof "0x" + (size_t)FIELD_MAX_LIMBS * HEX_DIGITS_PER_LIMB];
    Diag refusal = {0}; // it is worded for the command line
    mpz_t modulus;
    mpz_init(modulus);
    bool done = sections_modulus(sections, modulus) &&
                gmp_snprintf(digits, sizeof digits, "0x%Zx", modulus) > 0 &&
                (modulus_from_digits(modulus, digits, &refusal) ||
                 FILE_VIEW_FAIL(&sections->file, offset, "the modulus is not an odd prime")) &&
                (*field = field_open_modulus(digits, sections->file.diag));
    mpz_clear(modulus);
    return done;
}

// Private inputs are not counted against the wires: circom declares those that it has dropped.
static bool read_counts(Sections *sections, R1cs *system, uint32_t *constraints) {
    const size_t offset = sections->file.at;
    uint64_t labels = 0;
    return sections_u32(sections, &system->wires) && sections_u32(sections, &system->results) &&
           sections_u32(sections, &system->public_inputs) &&
           sections_u32(sections, &system->private_inputs) &&
           sections_read(sections, &labels, sizeof labels) && sections_u32(sections, constraints) &&
           ((uint64_t)system->results + system->public_inputs < system->wires ||
            FILE_VIEW_FAIL(&sections->file, offset,
                           "there are too few wires for the constant one and the public values"));
}

// Each term gets a coefficient of its own, which takes no more memory than the file does.
static bool read_term(Sections *sections, R1cs *system) {
    const size_t offset = sections->file.at;
    const size_t used = system->coefficients.count;
    R1csTerm term = {.coefficient = (uint32_t)system->terms.count};
    if (!sections_u32(sections, &term.wire)) {
        return false;
    }
    if (term.wire >= system->wires) {
        return FILE_VIEW_FAIL(&sections->file, offset, "a wire's number must be below %" PRIu32,
                              system->wires);
    }
    if (system->terms.count == UINT32_MAX || !VEC_PUSH(&system->terms, term) ||
        !VEC_RESIZE(&system->coefficients, used + system->field->limbs)) {
        return diag_out_of_memory(sections->file.diag);
    }
    return sections_element(sections, system->field, system->coefficients.items + used);
}

static bool wires_increase(const R1csTerm *terms, size_t count) {
    size_t i = 1;
    while (i < count && terms[i - 1].wire < terms[i].wire) {
        i++;
    }
    return i >= count;
}

// Terms may come in any order, but readers disagree on what a repeated wire means.
static bool read_combination(Sections *sections, R1cs *system) {
    const size_t offset = sections->file.at;
    uint32_t count = 0;
    bool done = sections_u32(sections, &count);
    for (uint32_t i = 0; done && i < count; i++) {
        done = read_term(sections, system);
    }
    if (done && count) {
        R1csTerm *terms = system->terms.items + system->terms.count - count;
        if (!wires_increase(terms, count)) {
            r1cs_sort_terms(terms, count);
            done =
                wires_increase(terms, count) ||
                FILE_VIEW_FAIL(&sections->file, offset, "a linear combination names a wire twice");
        }
    }
    return done && (VEC_PUSH(&system->ends, system->terms.count) ||
                    diag_out_of_memory(sections->file.diag));
}

static bool read_constraints(Sections *sections, R1cs *system, uint32_t constraints) {
    bool done = sections_enter(sections, SECTION_BODY);
    for (uint64_t i = 0; done && i < 3 * (uint64_t)constraints; i++) {
        done = read_combination(sections, system);
    }
    return done && file_view_at_end(&sections->file);
}

static bool accept_other_sections(const Sections *sections, uint32_t wires) {
    const Section labels = sections->by_type[SECTION_LABELS];
    const Section gates = sections->by_type[SECTION_CUSTOM_GATE_USES];
    if (labels.start && labels.size != wires * sizeof(uint64_t)) {
        return FILE_VIEW_FAIL(&sections->file, labels.start,
                              "there must be one label for each wire");
    }
    // Skipping them would pass a witness that only the rank-1 part accepts.
    return !gates.start ||
           FILE_VIEW_FAIL(&sections->file, gates.start, "custom gates are not rank-1 constraints");
}

bool r1cs_read_system(R1cs *system, Field **field, const char *path, Diag *diag) {
    Sections sections;
    uint32_t constraints = 0;
    *field = NULL;
    bool done = sections_open(&sections, path, SYSTEM_MAGIC, SYSTEM_VERSION, diag) &&
                sections_enter(&sections, SECTION_HEADER) && read_field(&sections, field);
    *system = (R1cs){.field = *field};
    done = done && read_counts(&sections, system, &constraints) &&
           file_view_at_end(&sections.file) && accept_other_sections(&sections, system->wires) &&
           read_constraints(&sections, system, constraints);
    file_view_close(&sections.file);
    return done;
}
