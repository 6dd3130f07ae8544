#include <string.h>

#include "backend/r1cs/files/files.h"
#include "backend/r1cs/files/format.h"

// Gathers small items, since a call into stdio for each would cost more than all the rest.
enum { BLOCK_LIMBS = 1 << 12 };

typedef struct {
    Output *output;
    size_t used; // bytes
    Limb block[BLOCK_LIMBS];
} Writer;

static void flush(Writer *writer) {
    output_write(writer->output, writer->block, writer->used);
    writer->used = 0;
}

static void put(Writer *writer, const void *bytes, size_t size) {
    if (size > sizeof writer->block - writer->used) {
        flush(writer);
    }
    memcpy((uint8_t *)writer->block + writer->used, bytes, size);
    writer->used += size;
}

static void put_u32(Writer *writer, uint32_t value) {
    put(writer, &value, sizeof value);
}

static void put_u64(Writer *writer, uint64_t value) {
    put(writer, &value, sizeof value);
}

static void start_file(Writer *writer, const char *magic, uint32_t version, uint32_t sections) {
    put(writer, magic, MAGIC_SIZE);
    put_u32(writer, version);
    put_u32(writer, sections);
}

static void start_section(Writer *writer, SectionType type, uint64_t size) {
    put_u32(writer, type);
    put_u64(writer, size);
}

// Both headers begin with the field; `rest` is the size of what follows it.
static void start_header(Writer *writer, const Field *field, size_t rest) {
    const size_t size = r1cs_element_size(field);
    start_section(writer, SECTION_HEADER, sizeof(uint32_t) + size + rest);
    put_u32(writer, (uint32_t)size);
    put(writer, mpz_limbs_read(field->modulus), size);
}

static void put_system_header(Writer *writer, const R1cs *system) {
    start_header(writer, system->field, 5 * sizeof(uint32_t) + sizeof(uint64_t));
    put_u32(writer, system->wires);
    put_u32(writer, system->results);
    put_u32(writer, system->public_inputs);
    put_u32(writer, system->private_inputs);
    put_u64(writer, system->wires); // as many labels
    put_u32(writer, (uint32_t)r1cs_constraint_count(system));
}

static void put_constraints(Writer *writer, const R1cs *system) {
    const size_t size = r1cs_element_size(system->field);
    const size_t terms = system->ends.count ? VEC_LAST(&system->ends) : 0;
    start_section(writer, SECTION_BODY,
                  system->ends.count * sizeof(uint32_t) + terms * (sizeof(uint32_t) + size));
    size_t next = 0;
    for (size_t i = 0; i < system->ends.count && !writer->output->error; i++) {
        put_u32(writer, (uint32_t)(system->ends.items[i] - next));
        for (; next < system->ends.items[i]; next++) {
            R1csTerm term = system->terms.items[next];
            put_u32(writer, term.wire);
            put(writer, system->coefficients.items + term.coefficient * system->field->limbs, size);
        }
    }
}

static void put_labels(Writer *writer, uint32_t wires) {
    start_section(writer, SECTION_LABELS, wires * sizeof(uint64_t));
    for (uint32_t wire = 0; wire < wires; wire++) {
        put_u64(writer, wire);
    }
}

bool r1cs_write_system(Output *output, const R1cs *system, Diag *diag) {
    if (r1cs_constraint_count(system) > UINT32_MAX) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){.file = output->path},
                         "the format holds fewer than 2^32 constraints");
    }
    Writer writer = {.output = output};
    start_file(&writer, SYSTEM_MAGIC, SYSTEM_VERSION, SECTION_LABELS);
    put_system_header(&writer, system);
    put_constraints(&writer, system);
    put_labels(&writer, system->wires);
    flush(&writer);
    return true;
}
