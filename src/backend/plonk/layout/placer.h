// Fills in columns and expressions. Running out of memory is left in the builder's `diag`.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_PLACER_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_PLACER_H

#include "backend/plonk/layout/geometry.h"
#include "backend/plonk/layout/layout.h"

typedef struct {
    Layout *layout;
    Builder *builder;
    Cell *last_cells; // by wire, with the row plus one; row 0 if the wire has no cell yet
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

// Without a shift, the cell is also tied to the wire's other cells.
void placer_set_wire(Placer *placer, Cell cell, Wire wire, uint32_t shift);
void placer_tie(Placer *placer, Cell cell, Wire wire);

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

void place_constraints(Placer *placer, const Template *template, Frame frame);
void place_gates(Placer *placer, const Templates *templates, Strip strip);
void place_lanes(Placer *placer, StripKind kind, Strip strip);

#endif
