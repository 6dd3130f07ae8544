#include "circuit/file_cells.h"

#include <string.h>

#include "field/element.h"

void file_cells_add(FileCells *file, CellSpan span, Diag *diag) {
    span.first =
        file->spans.count ? VEC_LAST(&file->spans).first + VEC_LAST(&file->spans).count : 0;
    if (span.count && !VEC_PUSH(&file->spans, span)) {
        diag_out_of_memory(diag);
    }
}

static const CellSpan *find_span(const FileCells *file, uint64_t cell) {
    size_t low = 0;
    for (size_t high = file->spans.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (file->spans.items[middle].first <= cell) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return file->spans.items + low;
}

// Finds the array's item for a cell of the span, and which time round it is. False for a zero.
static bool find_item(const CellSpan *span, uint64_t cell, uint64_t *item, uint32_t *round) {
    const CellWalk *walk = &span->walk;
    *item = cell - span->first;
    *round = 0;
    if (!walk->length) {
        return span->wires || span->cells || span->constants;
    }
    uint64_t height = (uint64_t)walk->take + walk->gap;
    uint64_t within = *item % height;
    uint64_t position = walk->first + *item / height * walk->stride + within * walk->step;
    *item = position % walk->length;
    *round = (uint32_t)(position / walk->length);
    return within < walk->take;
}

static CellOrigin origin_in(const CellSpan *span, uint64_t cell) {
    CellOrigin origin = {.unit = span->walk.length ? span->walk.unit : NO_UNIT, .wire = NO_WIRE};
    uint64_t item = 0;
    if (span->constants || !find_item(span, cell, &item, &origin.instance)) {
        return (CellOrigin){.unit = NO_UNIT, .wire = NO_WIRE};
    }
    if (span->wires) {
        origin.wire = span->wires[item];
    } else if (span->cells[item].wire_plus_one) {
        origin.wire = span->cells[item].wire_plus_one - 1;
        origin.shift = span->cells[item].shift;
    }
    return origin;
}

CellOrigin file_cells_origin(const FileCells *file, uint64_t cell) {
    return origin_in(find_span(file, cell), cell);
}

static void read_cell(const FileValues *file, WireReader *read_wire, const CellSpan *span,
                      uint64_t cell, Limb *element) {
    uint64_t item = 0;
    uint32_t round = 0;
    if (span->constants && find_item(span, cell, &item, &round)) {
        element_from_num(file->field, element, span->constants[item]);
    }
    CellOrigin origin = read_wire ? origin_in(span, cell) : (CellOrigin){.wire = NO_WIRE};
    if (origin.wire != NO_WIRE) {
        Limb whole[FIELD_MAX_LIMBS];
        read_wire(file->memory, origin, whole);
        element_bits(file->field, element, whole, origin.shift, file->field->bits);
    }
}

void file_cells_read(const FileValues *file, WireReader *read_wire, uint64_t first, uint32_t count,
                     Limb *elements) {
    const size_t limbs = file->field->limbs;
    const CellSpan *span = find_span(file->cells, first);
    memset(elements, 0, count * limbs * sizeof *elements);
    for (uint64_t cell = first; cell < first + count; cell++, elements += limbs) {
        span += cell == span->first + span->count;
        read_cell(file, read_wire, span, cell, elements);
    }
}

static void read_fixed(const FileValues *file, uint64_t first, uint32_t count, Limb *elements) {
    file_cells_read(file, NULL, first, count, elements);
}

FileValues file_cells_fixed(const FileCells *cells, const Field *field) {
    return (FileValues){field, cells->shape, read_fixed, .cells = cells};
}
