// What each prover demands of a table, and what a table costs to prove.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_PROVERS_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_PROVERS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t fewest_rows;     // usable
    uint32_t first_table_row; // of a lookup table
    bool needs_gate;
    bool needs_public_cell; // in each public column
} TableRules;

// The rules under which every prover accepts a table.
TableRules rules_of_all_provers(void);

// The padding that every prover needs, if no witness column is read at more offsets than this.
uint32_t rows_reserved(uint32_t rotations);

// All that the time of a proof depends on.
typedef struct {
    uint64_t padded_rows;
    uint64_t columns; // of all kinds
    uint64_t copied_columns;
    uint64_t lookups;
    uint64_t terms;  // in all gates
    uint32_t degree; // of a gate, without its selector
} ProvingWork;

// In nanoseconds of processor time. It only ranks layouts, and is the same on every machine.
uint64_t proving_cost(ProvingWork work);

// For each row: what one more of each adds, in the same unit.
typedef struct {
    uint64_t gate_cell;
    uint64_t selector;
    uint64_t term;
} RowPrices;

RowPrices row_prices(void);

// The highest degree of a gate that makes a proof no dearer than its lookups do.
uint32_t cheap_gate_degree(void);

#endif
