// Fills in columns and expressions. Running out of memory is left in the builder's `diag`.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_PLACER_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_PLACER_H

#include "backend/plonk/layout/geometry.h"
#include "backend/plonk/layout/layout.h"

// The rows of one template, or of the checks of one width. They come in groups, each with some
// slots for a template's instance or a check. The slots of a gate follow each other through all its
// columns, while those of lanes lie side by side. Cells run left to right and then down.
typedef struct {
    uint32_t first_column;
    uint32_t first_row;
    uint32_t columns;    // that a slot runs through
    uint32_t height;     // of a group
    uint32_t slots;      // in a group
    uint32_t cell_count; // in a slot
    bool has_lanes;
    bool repeats_top; // a slot's last cell is a copy of the one above
    uint64_t used;    // slots so far
} Band;

// A unit's slots in a band, from `band.used` on: `count` for each instance in turn.
typedef struct {
    Band band;
    uint32_t unit;
    uint32_t count;
    uint32_t repeats;       // of the very last, to fill its group
    const WireCell *cells;  // of one instance
    const WireCell *payers; // for each of those cells; only of gates, with a profile
} Run;

// Rows of a column that are walked rather than listed.
typedef struct {
    Cell first;
    CellSpan span;
    const WireCell *payers;
} Stretch;

typedef struct {
    Layout *layout;
    Builder *builder;
    // By wire of the top, and then of the instance in hand. The row is one too high, and 0 if the
    // wire has no cell yet.
    VEC(Cell) last_cells;
    VEC(Run) runs;
    VEC(Stretch) stretches;
    uint32_t skipped[WIDEST_TABLE]; // by witness column: its rows in stretches so far
    uint32_t first_constant_column;
    uint32_t expression_start;
} Placer;

#define PLACER_PUSH(placer, vec, ...) BUILDER_PUSH((placer)->builder, vec, __VA_ARGS__)

static inline Cell cell_at(ColumnKind kind, uint32_t column, uint32_t row) {
    return (Cell){.kind = kind & 3U, .column = column & 0x3fffffffU, .row = (int32_t)row};
}

// Returns the first of the new columns.
uint32_t placer_add_columns(Placer *placer, ColumnKind kind, uint32_t count);

// Rows of a fixed column are set in increasing order.
void placer_set_fixed(Placer *placer, Cell cell, Num value);

// From that cell down: the values and then `gap` zeros, so many times over.
void placer_repeat(Placer *placer, Cell first, const Num *values, uint32_t count, uint32_t gap,
                   uint32_t times);

// Zeroed memory that lasts as long as the layout. NULL on error.
void *placer_allocate(Placer *placer, size_t count, size_t size);

// These two are for the top's wires. Without a shift, the cell is also tied to the wire's other
// cells.
void placer_set_wire(Placer *placer, Cell cell, Wire wire, uint32_t shift);
void placer_set_payer(Placer *placer, Cell cell, Wire wire);

static inline void placer_tie(Placer *placer, Cell cell, Wire wire) {
    Cell last = placer->last_cells.items[wire];
    if (last.row) {
        last.row--;
        PLACER_PUSH(placer, &placer->layout->circuit.copies, (Copy){last, cell});
    }
    cell.row++;
    placer->last_cells.items[wire] = cell;
}

// Of the top's constant with this index.
static inline Cell constant_cell(const Placer *placer, uint32_t index) {
    uint32_t rows = placer->layout->rows;
    return cell_at(COLUMN_CONSTANT, placer->first_constant_column + index / rows, index % rows);
}

// Fills in the layout's `cells` and `charged`, once all is placed.
void placer_list_cells(Placer *placer);

// These add a node to the open expression and return it. The last one is the root.
uint32_t placer_term(Placer *placer, Num coefficient, const Cell *factors, uint32_t count);
uint32_t placer_binary(Placer *placer, ExprKind kind, uint32_t left, uint32_t right);
void placer_end_expression(Placer *placer);

// Where an instance lies: from that cell on, in a gate that spans these witness columns.
typedef struct {
    uint32_t first_column;
    uint32_t columns;
    uint32_t first_cell;
} Frame;

static inline Cell frame_cell(Frame frame, uint32_t cell) {
    uint32_t position = frame.first_cell + cell;
    return cell_at(COLUMN_WITNESS, frame.first_column + position % frame.columns,
                   position / frame.columns);
}

// Goes through the cells of a slot.
typedef struct {
    uint32_t column;
    uint32_t row;
    uint32_t first_column;
    uint32_t end_column;
} SlotCursor;

static inline SlotCursor band_slot(const Band *band, uint64_t slot) {
    uint32_t within = (uint32_t)(slot % band->slots);
    uint32_t first = band->first_column + (band->has_lanes ? within * band->columns : 0);
    uint32_t position = band->has_lanes ? 0 : within * band->cell_count;
    uint32_t row = band->first_row + (uint32_t)(slot / band->slots) * band->height;
    return (SlotCursor){first + position % band->columns, row + position / band->columns, first,
                        first + band->columns};
}

static inline Cell slot_next(SlotCursor *cursor) {
    Cell cell = cell_at(COLUMN_WITNESS, cursor->column, cursor->row);
    if (++cursor->column == cursor->end_column) {
        cursor->column = cursor->first_column;
        cursor->row++;
    }
    return cell;
}

static inline uint32_t band_groups(const Band *band) {
    return (uint32_t)divide_up(band->used, band->slots);
}

// Gives the band's next slots to all instances of the run's unit.
void place_run(Placer *placer, Band *band, Run run);

// For a band that ends with the latest run: repeats its last slot to fill the group.
void fill_last_group(Placer *placer, Band *band);

// Adds the instances' copy constraints, once the constants have their cells. Fails if there could
// be more than `most`, unless that is 0.
void tie_instances(Placer *placer, uint64_t most);

void place_constraints(Placer *placer, const Template *template, Frame frame);
void place_gates(Placer *placer, const Templates *templates, Strip strip);
void place_lanes(Placer *placer, StripKind kind, Strip strip);

#endif
