// Lays recorded constraints out as a PLONKish circuit.
//
// The witness columns are divided among gates and three kinds of lookup lane. Each gate shape that
// is common enough has a selector, and packs several instances to a row or spans several rows.
// Copy constraints join the cells of one wire.
#ifndef ASSIGNER_PLONK_LAYOUT_H
#define ASSIGNER_PLONK_LAYOUT_H

#include "gadgets/builder.h"
#include "plonk/circuit.h"
#include "witness/values.h"

// A wire's value without its low `shift` bits. {0} is an empty cell.
typedef struct {
    uint32_t wire_plus_one;
    uint32_t shift;
} WireCell;

typedef VEC(WireCell) WireColumn;

// Zero outside the rows that it lists.
typedef struct {
    uint32_t first_row;
    NumList cells;
} FixedColumn;

typedef struct {
    Circuit circuit;
    uint32_t rows;
    uint32_t padded_rows;
    VEC(WireColumn) wire_columns[2];   // witness, public
    VEC(FixedColumn) fixed_columns[2]; // constant, selector
    const Values *values;
} Layout;

// May add wires and steps to the builder's plan. The layout is the caller's to free in any case.
MUST_USE bool plonk_lay_out(Layout *layout, Builder *builder, const Field *field,
                            bool public_results);

void layout_free(Layout *layout);

// The table of one run. It reads from the layout and the values.
Table layout_table(Layout *layout, const Values *values);

#endif
