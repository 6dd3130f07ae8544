#include "backend/plonk/parts/agreement.h"

#include <string.h>

#include "backend/plonk/cells.h"

// A circuit that states no lengths would leave its columns uncompared.
static bool have_same_lengths(const Part *first, const Part *other) {
    size_t count = first->table.columns[COLUMN_PUBLIC];
    bool same = other->table.columns[COLUMN_PUBLIC] == count &&
                first->circuit.public_sizes.count == count &&
                other->circuit.public_sizes.count == count;
    for (size_t i = 0; same && i < count; i++) {
        same = first->circuit.public_sizes.items[i] == other->circuit.public_sizes.items[i];
    }
    return same;
}

static bool have_same_cell(const Table *first, const Table *other, Cell cell) {
    Limb ours[FIELD_MAX_LIMBS];
    Limb theirs[FIELD_MAX_LIMBS];
    first->read(first->source, cell, 1, ours);
    other->read(other->source, cell, 1, theirs);
    return memcmp(ours, theirs, first->field->limbs * sizeof *ours) == 0;
}

bool parts_agree(const Part *first, const Part *other, Diag *diag) {
    Place place = {.file = other->path};
    if (!have_same_lengths(first, other)) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place,
                         "this and %s are not parts of one circuit: their public columns differ in "
                         "number or length",
                         first->path);
    }
    for (uint32_t column = 0; column < first->circuit.public_sizes.count; column++) {
        for (uint32_t row = 0; row < first->circuit.public_sizes.items[column]; row++) {
            if (!have_same_cell(&first->table, &other->table,
                                plonk_cell(COLUMN_PUBLIC, column, (int32_t)row))) {
                return DIAG_FAIL(diag, ASSIGNER_FAILED, place,
                                 "row %u of public column %u differs from that of %s", row, column,
                                 first->path);
            }
        }
    }
    return true;
}
