// The .r1cs file. Where each linear combination lies follows from the counts, so any range of bytes
// can be made on its own, and an instance is made straight from its unit's terms.
#include <string.h>

#include "backend/r1cs/files/files.h"
#include "backend/r1cs/files/heading.h"

typedef struct {
    const R1cs *system;
    R1csSize size;
    ImagePart header; // all that comes before the constraints
    ImagePart labels;
    uint64_t body_size;
    uint32_t most_shared; // wires of any unit
} SystemFile;

// Takes pieces in the order of the file, and keeps the bytes that were asked for.
typedef struct {
    uint64_t skipped; // bytes still to drop
    uint8_t *next;
    uint8_t *end;
} Window;

static size_t room_in(const Window *window) {
    return (size_t)(window->end - window->next);
}

static void put(Window *window, const void *bytes, size_t size) {
    const size_t dropped = window->skipped < size ? window->skipped : size;
    const size_t kept = size - dropped < room_in(window) ? size - dropped : room_in(window);
    memcpy(window->next, (const uint8_t *)bytes + dropped, kept);
    window->skipped -= dropped;
    window->next += kept;
}

// Drops whole pieces of this size, of which there are `count`, and returns how many.
static uint64_t skip_pieces(Window *window, uint64_t size, uint64_t count) {
    if (window->skipped < size || !size) {
        return 0;
    }
    const uint64_t pieces = window->skipped / size < count ? window->skipped / size : count;
    window->skipped -= pieces * size;
    return pieces;
}

static size_t term_size(const R1cs *system) {
    return sizeof(uint32_t) + r1cs_element_size(system->field);
}

// Of the linear combinations before this one.
static uint64_t size_before(const R1cs *system, size_t combination) {
    return combination * sizeof(uint32_t) + r1cs_start(system, combination) * term_size(system);
}

static inline uint8_t *encode_terms(uint8_t *bytes, const R1csTerm *terms, size_t count,
                                    uint32_t offset, const Limb *coefficients, size_t limbs) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t wire = terms[i].wire + offset;
        memcpy(bytes, &wire, sizeof wire);
        memcpy(bytes + sizeof wire, coefficients + terms[i].coefficient * limbs,
               limbs * sizeof(Limb));
        bytes += sizeof wire + limbs * sizeof(Limb);
    }
    return bytes;
}

// Adds the offset to their wires.
static inline void put_terms(Window *window, const R1cs *system, const R1csTerm *terms,
                             size_t count, uint32_t offset) {
    enum { USUAL_LIMBS = 4 }; // as a constant, it spares a call for each term
    const Limb *coefficients = system->coefficients.items;
    const size_t limbs = system->field->limbs;
    const size_t size = term_size(system);
    if (!window->skipped && count * size <= room_in(window)) {
        window->next =
            limbs == USUAL_LIMBS
                ? encode_terms(window->next, terms, count, offset, coefficients, USUAL_LIMBS)
                : encode_terms(window->next, terms, count, offset, coefficients, limbs);
        return;
    }
    for (size_t i = skip_pieces(window, size, count); i < count && room_in(window); i++) {
        uint8_t bytes[sizeof(uint32_t) + FIELD_MAX_LIMBS * sizeof(Limb)];
        encode_terms(bytes, terms + i, 1, offset, coefficients, limbs);
        put(window, bytes, size);
    }
}

static void put_count(Window *window, uint32_t count) {
    if (!window->skipped && sizeof count <= room_in(window)) {
        memcpy(window->next, &count, sizeof count);
        window->next += sizeof count;
    } else {
        put(window, &count, sizeof count);
    }
}

// Drops whole linear combinations, and returns how many.
static size_t skip_combinations(Window *window, const R1cs *system) {
    size_t low = 0;
    for (size_t high = window->skipped ? system->ends.count + 1 : 1; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (size_before(system, middle) <= window->skipped) {
            low = middle;
        } else {
            high = middle;
        }
    }
    window->skipped -= size_before(system, low);
    return low;
}

// `placed` has room for wire 0 and the shared ones.
static void put_part(Window *window, R1csPart part, R1csTerm *placed) {
    const R1cs *system = part.system;
    for (size_t i = skip_combinations(window, system); i < system->ends.count && room_in(window);
         i++) {
        const size_t start = r1cs_start(system, i);
        const size_t count = system->ends.items[i] - start;
        put_count(window, (uint32_t)count);
        if (!count) {
            continue;
        }
        const R1csTerm *terms = system->terms.items + start;
        size_t shared = 0;
        if (terms[0].wire <= part.shared_count) {
            shared = r1cs_place_shared(&part, terms, count, placed);
            put_terms(window, system, placed, shared, 0);
        }
        put_terms(window, system, terms + shared, count - shared, part.offset);
    }
}

static void put_instances(Window *window, const R1csUnit *unit, R1csTerm *placed) {
    const uint64_t size = size_before(&unit->system, unit->system.ends.count);
    for (uint64_t i = skip_pieces(window, size, unit->instance_count);
         size && i < unit->instance_count && room_in(window); i++) {
        put_part(window, r1cs_instance(unit, (uint32_t)i), placed);
    }
}

static void put_labels(Window *window, uint64_t wires) {
    for (uint64_t wire = skip_pieces(window, sizeof wire, wires); wire < wires && room_in(window);
         wire++) {
        put(window, &wire, sizeof wire);
    }
}

static bool read_bytes(const void *source, uint64_t offset, size_t size, uint8_t *bytes) {
    const SystemFile *file = source;
    const R1cs *system = file->system;
    R1csTerm *placed = malloc(((size_t)file->most_shared + 1) * sizeof *placed);
    if (!placed) {
        return false;
    }
    Window window = {offset, bytes, bytes + size};
    put(&window, file->header.heading, file->header.heading_size);
    put_part(&window, r1cs_top(system), placed);
    for (size_t i = 0; i < system->units.count; i++) {
        put_instances(&window, &system->units.items[i], placed);
    }
    put(&window, file->labels.heading, file->labels.heading_size);
    put_labels(&window, file->size.wires);
    free(placed);
    return true;
}

static void make_headings(SystemFile *file) {
    const R1cs *system = file->system;
    ImagePart *header = &file->header;
    heading_start_file(header, SYSTEM_MAGIC, SYSTEM_VERSION, SECTION_LABELS);
    heading_start_header(header, system->field, 5 * sizeof(uint32_t) + sizeof(uint64_t));
    heading_put_u32(header, (uint32_t)file->size.wires);
    heading_put_u32(header, system->results);
    heading_put_u32(header, system->public_inputs);
    heading_put_u32(header, system->private_inputs);
    heading_put(header, &file->size.wires, sizeof(uint64_t)); // as many labels
    heading_put_u32(header, (uint32_t)file->size.constraints);
    heading_start_section(header, SECTION_BODY, file->body_size);
    heading_start_section(&file->labels, SECTION_LABELS, file->size.wires * sizeof(uint64_t));
}

bool r1cs_write_system(Output *output, const R1cs *system, unsigned threads, Diag *diag) {
    SystemFile file = {.system = system, .size = r1cs_size(system)};
    file.body_size =
        3 * file.size.constraints * sizeof(uint32_t) + file.size.terms * term_size(system);
    for (size_t i = 0; i < system->units.count; i++) {
        const uint32_t shared = r1cs_shared_count(&system->units.items[i]);
        file.most_shared = shared > file.most_shared ? shared : file.most_shared;
    }
    make_headings(&file);
    const uint64_t size = file.header.heading_size + file.body_size + file.labels.heading_size +
                          file.size.wires * sizeof(uint64_t);
    return image_write_bytes(output, (ByteImage){size, &file, read_bytes}, threads, diag);
}
