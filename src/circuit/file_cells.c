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

void file_cells_read(const FileValues *file, WireReader *read_wire, uint64_t first, uint32_t count,
                     Limb *elements) {
    const Field *field = file->field;
    const CellSpan *span = find_span(file->cells, first);
    memset(elements, 0, count * field->limbs * sizeof *elements);
    for (uint64_t cell = first; cell < first + count; cell++, elements += field->limbs) {
        span += cell == span->first + span->count;
        uint64_t at = cell - span->first;
        if (span->constants) {
            element_from_num(field, elements, span->constants[at]);
        } else if (read_wire && span->wires) {
            read_wire(file->memory, span->wires[at], elements);
        } else if (read_wire && span->cells && span->cells[at].wire_plus_one) {
            Limb whole[FIELD_MAX_LIMBS];
            read_wire(file->memory, span->cells[at].wire_plus_one - 1, whole);
            element_bits(field, elements, whole, span->cells[at].shift, field->bits);
        }
    }
}

static void read_fixed(const FileValues *file, uint64_t first, uint32_t count, Limb *elements) {
    file_cells_read(file, NULL, first, count, elements);
}

FileValues file_cells_fixed(const FileCells *cells, const Field *field) {
    return (FileValues){field, cells->shape, read_fixed, .cells = cells};
}
