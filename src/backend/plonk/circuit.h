// A PLONKish circuit and its table, as Placeholder's prover sees them.
#ifndef ASSIGNER_BACKEND_PLONK_CIRCUIT_H
#define ASSIGNER_BACKEND_PLONK_CIRCUIT_H

#include "field/field.h"
#include "support/vec.h"

typedef enum {
    COLUMN_WITNESS,
    COLUMN_PUBLIC,
    COLUMN_CONSTANT,
    COLUMN_SELECTOR,
    COLUMN_KINDS
} ColumnKind;

// `row` is an offset in a gate or lookup, and the row itself in a copy constraint.
typedef struct {
    uint32_t kind : 2;
    uint32_t column : 30;
    int32_t row;
} Cell;

// A run of items in one of the circuit's arrays.
typedef struct {
    uint32_t first;
    uint32_t count;
} Span;

typedef enum { EXPR_TERM, EXPR_POWER, EXPR_ADD, EXPR_SUB, EXPR_MUL } ExprKind;

// An expression is a span of nodes, each after its operands, with the root last.
typedef struct {
    ExprKind kind;
    uint32_t coefficient; // of a term: a plain element of `coefficients`
    Span factors;         // of a term: in `cells`
    uint32_t left;        // counted from the expression's first node
    uint32_t right;       // likewise; for a power, the exponent
} ExprNode;

typedef struct {
    uint32_t selector;
    Span constraints; // in `expressions`; each is zero where the selector is on
} Gate;

typedef struct {
    uint32_t table; // counted from 0, although files count from 1
    Span inputs;    // in `expressions`
} Lookup;

typedef struct {
    uint32_t selector;
    Span lookups;
} LookupGate;

typedef struct {
    uint32_t selector;
    uint32_t width;
    Span columns; // in `cells`: one or more groups of `width`
} LookupTable;

typedef struct {
    Cell first;
    Cell second;
} Copy;

// Starts as {.field = ...}.
typedef struct {
    const Field *field;
    VEC(Limb) coefficients; // field->limbs each
    VEC(Cell) cells;
    VEC(ExprNode) nodes;
    VEC(Span) expressions;
    VEC(Gate) gates;
    VEC(Lookup) lookups;
    VEC(LookupGate) lookup_gates;
    VEC(LookupTable) tables;
    VEC(Copy) copies;
    VEC(uint64_t) public_sizes;
} Circuit;

void circuit_free(Circuit *circuit);

// A table is never held whole: its cells are produced on request.
typedef struct {
    const Field *field;
    uint32_t columns[COLUMN_KINDS];
    uint32_t rows; // usable
    uint32_t padded_rows;
    const void *source;
    // Writes `count` plain elements, from `first` down its column and within the padded rows.
    void (*read)(const void *source, Cell first, uint32_t count, Limb *elements);
} Table;

struct FileValues;

// It reads from the values.
Table plonk_table(const struct FileValues *values);

#endif
