// Small operations on cells and their values.
#ifndef ASSIGNER_BACKEND_PLONK_CELLS_H
#define ASSIGNER_BACKEND_PLONK_CELLS_H

#include "backend/plonk/circuit.h"

enum { PLONK_MAX_COLUMN = (1 << 30) - 1 };

static inline Cell plonk_cell(uint32_t kind, uint32_t column, int32_t row) {
    return (Cell){.kind = kind & 3U, .column = column & PLONK_MAX_COLUMN, .row = row};
}

static inline const char *plonk_kind_name(uint32_t kind) {
    static const char *const names[COLUMN_KINDS] = {"witness", "public", "constant", "selector"};
    return names[kind];
}

static inline bool plonk_element_is(const Limb *element, size_t limbs, Limb small) {
    Limb difference = element[0] ^ small;
    for (size_t limb = 1; limb < limbs; limb++) {
        difference |= element[limb];
    }
    return difference == 0;
}

// For a few limbs, a call of memcpy costs more than the copy.
static inline void plonk_copy_element(Limb *result, const Limb *element, size_t limbs) {
    for (size_t limb = 0; limb < limbs; limb++) {
        result[limb] = element[limb];
    }
}

// How many of the rows from `row` up to `end` fit in a block.
static inline uint32_t plonk_block_rows(uint32_t row, uint32_t end, uint32_t block_rows) {
    return end - row < block_rows ? end - row : block_rows;
}

#endif
