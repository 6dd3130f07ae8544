// Where each element of a plan's files comes from: runs of cells whose slices advance evenly.
#ifndef ASSIGNER_PLAN_FORMAT_CELLS_H
#define ASSIGNER_PLAN_FORMAT_CELLS_H

#include "plan/format/code.h"

// Files hold these numbers. Each says what `detail` is.
typedef enum {
    CELLS_NUMBERS,    // `word` itself, and each next one `detail` more
    CELLS_DIGITS,     // a width of at most 64, plus 128 times the step from one address to the next
    CELLS_TAILS,      // likewise, but each slice ends where the first does
    CELLS_WIDE,       // a width; every cell has the same slice
    CELLS_PLAIN,      // the step from one element's word to the next
    CELLS_MONTGOMERY, // likewise
    CELL_KINDS
} CellKind;

typedef struct {
    uint32_t word;
    uint32_t shift;
    CellKind kind;
    uint32_t detail;
    uint32_t count;
} CellRun;

enum { MOST_DETAIL = (1 << 13) - 1, LONGEST_RUN = 1 << 10, STEP_UNIT = 128, MOST_STEP = 63 };

static inline uint64_t run_pack(CellRun run) {
    return run.word | (uint64_t)run.shift << 32 | (uint64_t)run.kind << 38 |
           (uint64_t)run.detail << 41 | (uint64_t)(run.count - 1) << 54;
}

static inline CellRun run_unpack(uint64_t packed) {
    return (CellRun){(uint32_t)packed, packed >> 32 & 63, packed >> 38 & 7,
                     packed >> 41 & MOST_DETAIL, (uint32_t)(packed >> 54) + 1};
}

typedef struct {
    uint64_t run;
    uint64_t first_cell; // of that run
} CellMark;

// Set the first three members and zero the rest.
typedef struct {
    const Field *field;
    const uint64_t *runs;
    size_t run_count;
    uint64_t count;
    VEC(CellMark) marks; // for evenly spaced cells, the run that holds each
} Cells;

// Counts and marks the cells. False if one lies outside the memory, or with an error in `diag`.
bool cells_index(Cells *cells, uint64_t memory_size, Diag *diag);
void cells_free(Cells *cells);

// Writes plain elements.
void cells_read(const Cells *cells, const uint64_t *memory, uint64_t first, uint32_t count,
                Limb *elements);

#endif
