// Where each element of a plan's files comes from. Cells whose slices advance evenly make a run.
// The files are spans, each of zeros, of the top's next cells, or of a walk through an array of
// cells that is stored once.
#ifndef ASSIGNER_PLAN_FORMAT_CELLS_H
#define ASSIGNER_PLAN_FORMAT_CELLS_H

#include "circuit/file_cells.h"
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

// Arrays are unpacked as a plan opens, so this bounds the memory that a word of the file can ask
// for.
enum { LONGEST_ARRAY_RUN = 64 };

static inline uint64_t run_pack(CellRun run) {
    return run.word | (uint64_t)run.shift << 32 | (uint64_t)run.kind << 38 |
           (uint64_t)run.detail << 41 | (uint64_t)(run.count - 1) << 54;
}

static inline uint64_t run_address(CellRun run) {
    return slice_address((Slice){.word = run.word, .shift = (uint8_t)run.shift});
}

static inline CellRun run_unpack(uint64_t packed) {
    return (CellRun){(uint32_t)packed, packed >> 32 & 63, packed >> 38 & 7,
                     packed >> 41 & MOST_DETAIL, (uint32_t)(packed >> 54) + 1};
}

typedef struct {
    uint64_t run;
    uint64_t first_cell; // of that run
} CellMark;

typedef struct {
    uint32_t unit_plus_one; // whose blocks its runs lie in; or 0, and it repeats without end
    uint32_t run_count;
    // cells_index finds the rest.
    uint32_t length;
    size_t first_item;
} CellArray;

// Files hold these numbers.
typedef enum { SPAN_ZEROS, SPAN_RUNS, SPAN_WALK } SpanKind;

typedef struct {
    SpanKind kind;
    uint32_t array;
    uint64_t count;
    // Without its length and its unit. Past the last instance it finds zeros. For SPAN_RUNS,
    // cells_index sets `first` to a cell of the top's runs.
    CellWalk walk;
    uint64_t first; // cells_index sets it
} StoredSpan;

typedef VEC(CellArray) CellArrayList;
typedef VEC(StoredSpan) StoredSpanList;

// Set the first five members and zero the rest. It borrows them.
typedef struct {
    const Code *code;     // checked
    const uint64_t *runs; // of each array, and then the top's
    size_t run_count;
    CellArrayList arrays;
    StoredSpanList spans;
    uint64_t count;
    VEC(CellMark) marks; // for evenly spaced cells of the top's runs, the run that holds each
    VEC(Slice) items;    // of the arrays: one for each cell, with a CellKind
} Cells;

// How many cells the runs have.
uint64_t runs_length(const uint64_t *runs, size_t count);

// Counts and marks the cells. False if one lies outside its memory, or with an error in `diag`.
bool cells_index(Cells *cells, Diag *diag);
void cells_free(Cells *cells);

// cells_read.c

enum { MARK_SPACING = 256 };

// Writes plain elements.
void cells_read(const Cells *cells, const uint64_t *memory, uint64_t first, uint32_t count,
                Limb *elements);

#endif
