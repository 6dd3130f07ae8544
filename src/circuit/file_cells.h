// A table or a witness, in terms that suit any back end: its cells are numbered column by column,
// and each holds a wire or a constant.
#ifndef ASSIGNER_CIRCUIT_FILE_CELLS_H
#define ASSIGNER_CIRCUIT_FILE_CELLS_H

#include "circuit/steps.h"
#include "field/field.h"

// A witness is one column, with a row for each of its wires.
typedef struct {
    uint32_t columns[4]; // by ColumnKind
    uint32_t rows;
    uint32_t padded_rows;
} FileShape;

// A wire's value without its low `shift` bits. {0} is an empty cell.
typedef struct {
    uint32_t wire_plus_one;
    uint32_t shift;
} WireCell;

// A way through an array that is laid end to end many times: once for each instance of a unit, with
// that instance's wires, or without end if it holds constants. The cells come in groups. Group g
// has the `take` items at first + g * stride + j * step, for j from 0, and then `gap` zeros.
typedef struct {
    uint32_t length; // of the array; 0 if a span just reads it once, from its start
    uint32_t unit;
    uint64_t first;
    uint32_t stride;
    uint32_t step;
    uint32_t take;
    uint32_t gap;
} CellWalk;

// Neighbouring cells, from the one array that is set, or else zeros. It borrows the array, and
// several may walk the same one.
typedef struct {
    uint64_t count;
    const Wire *wires;
    const WireCell *cells;
    const Num *constants;
    CellWalk walk;
    uint64_t first; // file_cells_add sets it
} CellSpan;

typedef struct {
    FileShape shape;
    VEC(CellSpan) spans;
} FileCells;

// The values of a file's cells. They are never held whole, but produced on request.
typedef struct FileValues {
    const Field *field;
    FileShape shape;
    // Writes plain elements. Threads call it at once.
    void (*read)(const struct FileValues *file, uint64_t first, uint32_t count, Limb *elements);
    // For `read`: where the cells are described, from which cell on, and where their values lie.
    const void *cells;
    uint64_t first_cell;
    const void *memory;
} FileValues;

void file_cells_add(FileCells *file, CellSpan span, Diag *diag);

// The file as a verifier knows it: every wire reads as zero.
FileValues file_cells_fixed(const FileCells *cells, const Field *field);

#define NO_UNIT UINT32_MAX

// A cell's wire: the top's if the unit is NO_UNIT, or else that of one of the unit's instances.
typedef struct {
    uint32_t unit;
    uint32_t instance;
    Wire wire; // NO_WIRE if the cell is empty or constant
    uint32_t shift;
} CellOrigin;

CellOrigin file_cells_origin(const FileCells *file, uint64_t cell);

// Writes the whole wire, whatever the shift.
typedef void WireReader(const void *memory, CellOrigin origin, Limb *element);

// A `read` for values whose `cells` are FileCells. Without `read_wire`, wires are zero.
void file_cells_read(const FileValues *file, WireReader *read_wire, uint64_t first, uint32_t count,
                     Limb *elements);

#endif
