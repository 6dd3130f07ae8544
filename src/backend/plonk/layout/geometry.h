// Chooses the table's height, the size of the lookup tables, and how to share the columns, for the
// fastest proof.
#ifndef ASSIGNER_BACKEND_PLONK_LAYOUT_GEOMETRY_H
#define ASSIGNER_BACKEND_PLONK_LAYOUT_GEOMETRY_H

#include "backend/plonk/layout/templates.h"

// Columns side by side. A lane is one column of gates or range checks, three of ANDs, or two of
// table entries.
typedef struct {
    uint32_t lanes;
    uint32_t chunk_bits; // what one lookup covers
    uint64_t rows;       // with its lookup table
    uint64_t entries;    // of that table
    uint64_t table_rows; // if fewer, it is folded over several groups of columns
    // Of gates:
    uint64_t term_price; // see template_packing
    uint64_t terms;
    uint32_t tallest;
} Strip;

typedef struct {
    Strip strips[STRIP_KINDS];
    uint32_t rows;
    uint32_t padded_rows;
    uint64_t cost; // of a proof
} Geometry;

static inline uint32_t lane_columns(StripKind kind) {
    static const uint32_t COLUMNS[STRIP_KINDS] = {1, 1, 3, 2};
    return COLUMNS[kind];
}

static inline uint64_t divide_up(uint64_t dividend, uint64_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

static inline uint64_t larger_count(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

// The rows that one check of `bits` bits takes in its lane.
static inline uint32_t lane_rows(StripKind kind, uint32_t bits, uint32_t chunk_bits) {
    return (uint32_t)divide_up(bits, chunk_bits) + (kind == STRIP_RANGES && bits % chunk_bits);
}

// In one builder. For STRIP_GATES, its gates.
static inline size_t check_count(const Builder *builder, StripKind kind) {
    size_t counts[] = {builder->gate_ends.count, builder->ranges.count, builder->ands.count,
                       builder->table_checks.count};
    return counts[kind];
}

// In the top and all instances.
uint64_t check_total(const Builder *top, StripKind kind);

// One gate of a template covers `height` rows and holds `instances` instances.
typedef struct {
    uint32_t height;
    uint32_t instances;
    uint64_t gates;
} Packing;

// More instances to a gate take fewer rows, but each has terms to evaluate. `term_price` is what
// one of those costs over the whole table, in the unit of RowPrices.
Packing template_packing(const Template *template, uint32_t columns, uint64_t term_price);

Strip gate_strip(const Templates *templates, uint32_t lanes, uint64_t term_price);

enum { MOST_ROW_BITS = 26, WIDEST_TABLE = 255 };

#define IMPOSSIBLE UINT64_MAX

// For each kind of lookup and number of lanes, the strip with the fewest rows.
typedef struct {
    Strip strips[STRIP_KINDS][WIDEST_TABLE + 1];
    uint32_t most_lanes;
} StripChoices;

// Also keeps the lookups to their limits.
MUST_USE bool strips_list(StripChoices *choices, const Builder *builder,
                          const LayoutOptions *options);

// Fails, naming the limit, if the circuit needs more columns than it allows.
MUST_USE bool columns_fit(const LayoutOptions *options, ColumnLimit limit, uint64_t needed,
                          Diag *diag);

// Of the cheapest geometry; IMPOSSIBLE if there is none.
uint64_t geometry_cost(const StripChoices *choices, const Builder *builder,
                       const Templates *templates, const LayoutOptions *options);

MUST_USE bool geometry_choose(Geometry *geometry, const StripChoices *choices,
                              const Builder *builder, const Templates *templates,
                              const LayoutOptions *options);

#endif
