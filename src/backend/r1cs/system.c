#include "backend/r1cs/system.h"

#include <inttypes.h>
#include <string.h>

#include "circuit/file_cells.h"

static void free_lists(R1cs *system) {
    VEC_FREE(&system->coefficients);
    VEC_FREE(&system->terms);
    VEC_FREE(&system->ends);
}

void r1cs_free(R1cs *system) {
    for (size_t i = 0; i < system->units.count; i++) {
        free_lists(&system->units.items[i].system);
        VEC_FREE(&system->units.items[i].shared_wires);
    }
    VEC_FREE(&system->units);
    free_lists(system);
}

static R1csSize own_size(const R1cs *system) {
    return (R1csSize){system->wires, r1cs_constraint_count(system), system->terms.count};
}

static void add_instances(R1csSize *size, const R1csUnit *unit) {
    const uint64_t count = unit->instance_count;
    size->wires += count * r1cs_own_count(unit);
    size->constraints += count * r1cs_constraint_count(&unit->system);
    size->terms += count * unit->system.terms.count;
}

R1csSize r1cs_size(const R1cs *system) {
    R1csSize size = own_size(system);
    for (size_t i = 0; i < system->units.count; i++) {
        add_instances(&size, &system->units.items[i]);
    }
    return size;
}

bool r1cs_place_units(R1cs *system, Diag *diag) {
    R1csSize size = own_size(system);
    for (size_t i = 0; i < system->units.count; i++) {
        R1csUnit *unit = &system->units.items[i];
        unit->first_wire = (uint32_t)size.wires;
        unit->first_constraint = (uint32_t)size.constraints;
        add_instances(&size, unit);
    }
    if (size.wires > UINT32_MAX || size.constraints > UINT32_MAX) {
        diag_report_code(diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                         "the circuit needs %" PRIu64 " constraints and %" PRIu64
                         " wires, but an .r1cs file holds fewer than 2^32 of each",
                         size.constraints, size.wires);
        return false;
    }
    return true;
}

R1csPart r1cs_instance(const R1csUnit *unit, uint32_t instance) {
    const uint32_t shared = r1cs_shared_count(unit);
    const uint32_t constraints = (uint32_t)r1cs_constraint_count(&unit->system);
    return (R1csPart){.system = &unit->system,
                      .shared_wires =
                          shared ? unit->shared_wires.items + (size_t)instance * shared : NULL,
                      .shared_count = shared,
                      .offset = unit->first_wire + instance * r1cs_own_count(unit) - (shared + 1),
                      .first_constraint = unit->first_constraint + instance * constraints};
}

// The last unit that starts at or before the constraint cannot be an empty one.
R1csPart r1cs_find_part(const R1cs *system, uint64_t constraint) {
    if (constraint < r1cs_constraint_count(system)) {
        return r1cs_top(system);
    }
    size_t low = 0;
    for (size_t high = system->units.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (system->units.items[middle].first_constraint <= constraint) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const R1csUnit *unit = &system->units.items[low];
    return r1cs_instance(unit, (uint32_t)((constraint - unit->first_constraint) /
                                          r1cs_constraint_count(&unit->system)));
}

static int compare_terms(const void *first, const void *second) {
    uint32_t a = ((const R1csTerm *)first)->wire;
    uint32_t b = ((const R1csTerm *)second)->wire;
    return (a > b) - (a < b);
}

// Most lists are short, or nearly in order: insertion goes on for as long as it stays linear.
void r1cs_sort_terms(R1csTerm *terms, size_t count) {
    enum { MOVES_PER_TERM = 16 };
    size_t moves = 0;
    for (size_t i = 1; i < count; i++) {
        if (moves > MOVES_PER_TERM * count) {
            qsort(terms, count, sizeof *terms, compare_terms);
            return;
        }
        const R1csTerm term = terms[i];
        size_t place = i;
        for (; place && terms[place - 1].wire > term.wire; place--) {
            terms[place] = terms[place - 1];
        }
        terms[place] = term;
        moves += i - place;
    }
}

size_t r1cs_place_shared(const R1csPart *part, const R1csTerm *terms, size_t count,
                         R1csTerm *placed) {
    size_t i = 0;
    for (; i < count && terms[i].wire <= part->shared_count; i++) {
        placed[i] = (R1csTerm){r1cs_place_wire(part, terms[i].wire), terms[i].coefficient};
    }
    r1cs_sort_terms(placed, i);
    return i;
}

static void read_wires(const void *source, uint32_t first, uint32_t count, Limb *elements) {
    const FileValues *values = source;
    values->read(values, first, count, elements);
}

R1csWitness r1cs_witness(const FileValues *values) {
    return (R1csWitness){values->field, values->shape.padded_rows, values, read_wires};
}
