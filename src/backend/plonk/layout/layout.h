// Lays recorded constraints out as a PLONKish circuit.
//
// The witness columns are divided among gates and three kinds of lookup lane. Each gate shape that
// is common enough has a selector, and packs several instances to a row or spans several rows.
// Copy constraints join the cells of one wire.
//
// The top and the units share all of that. A unit is sorted into gates and checks once, and its
// instances follow the top's cells of the same template or width.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_LAYOUT_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_LAYOUT_H

#include "backend/plonk/circuit.h"
#include "circuit/builder.h"
#include "circuit/file_cells.h"
#include "field/element.h"

typedef VEC(WireCell) WireColumn;

// Zero outside the rows that it lists.
typedef struct {
    uint32_t first_row;
    NumList cells;
} FixedColumn;

// In the order of their witness columns.
typedef enum { STRIP_GATES, STRIP_RANGES, STRIP_ANDS, STRIP_TABLE, STRIP_KINDS } StripKind;

typedef struct {
    Circuit circuit;
    uint32_t rows;
    uint32_t padded_rows;
    uint32_t strip_columns[STRIP_KINDS];
    FileCells cells;
    FileCells charged; // with a profile: the gates' columns, with the wire that pays for each cell
    // What those two read. A witness column lists the top's cells, and skips the instances' rows.
    VEC(WireColumn) wire_columns[2];   // witness, public
    VEC(FixedColumn) fixed_columns[2]; // constant, selector
    VEC(WireColumn) payer_columns;
    Arena walked; // one instance's cells, and one period of a fixed column
} Layout;

// In the order of --column-sizes.
typedef enum {
    LIMIT_WITNESS,
    LIMIT_PUBLIC,
    LIMIT_GATE_CONSTANTS,
    LIMIT_LOOKUP_CONSTANTS,
    LIMIT_GATE_SELECTORS,
    LIMIT_LOOKUP_SELECTORS,
    COLUMN_LIMITS
} ColumnLimit;

enum { COPIES_PER_OPERATION = 5 }; // that --max-operations allows in instances

typedef struct {
    bool public_results;
    bool limits_columns; // if not: 64 witness columns, and any number of the others
    uint32_t most_columns[COLUMN_LIMITS];
    uint32_t max_lookup_rows; // 0 for no limit
    uint64_t most_copies;     // in instances; 0 for no limit
    const WireList *shared;   // if set, public column 1, even if it is empty
} LayoutOptions;

// The top, which is body 0, or a unit.
typedef struct {
    Builder *builder;
    uint32_t unit; // or NO_UNIT
    uint32_t instances;
} Body;

static inline size_t body_count(const Builder *top) {
    return 1 + top->unit_count;
}

static inline Body body_at(const Builder *top, size_t index) {
    if (!index) {
        return (Body){(Builder *)top, NO_UNIT, 1};
    }
    UnitCircuit *unit = &top->units[index - 1];
    return (Body){&unit->builder, (uint32_t)index - 1, unit->instance_count};
}

// May add wires to the builder and to its units. The layout is the caller's to free in any case.
MUST_USE bool layout_build(Layout *layout, Builder *builder, const Field *field,
                           const LayoutOptions *options);

void layout_free(Layout *layout);

#endif
