// What the parts of the translation share. After a failure they do nothing, and yield node 0.
#ifndef ASSIGNER_HALO2_TRANSLATOR_H
#define ASSIGNER_HALO2_TRANSLATOR_H

#include "backend/plonk/check/subject.h"
#include "halo2/translation.h"
#include "support/intern.h"

#define SCALAR_ONE ((Scalar){{1}})

// Of the tree below a node.
typedef struct {
    uint32_t degree;
    uint32_t depth;
    uint32_t size;
    bool is_copied; // of a column
} Measure;

typedef struct {
    Cell cell;
    uint32_t node;
} Leaf;

// How the constraints read a witness column.
typedef struct {
    uint32_t advice;
    uint32_t rotations; // 0 if nothing reads it
    int32_t least;
    int32_t greatest;
} WitnessUse;

typedef struct {
    Translation *result;
    CheckSubject subject;
    VEC(Measure) measures; // of each node
    INTERNED(Leaf) leaves;
    HashIndex fixed_index; // from a column's contents to its node
    WitnessUse *uses;
    size_t most_entries; // of a lookup table
} Translator;

static inline bool translator_ok(const Translator *translator) {
    return diag_ok(translator->subject.diag);
}

// Whether all is well, given whether an allocation succeeded.
static inline bool translator_got(const Translator *translator, bool allocated) {
    return allocated ? translator_ok(translator) : diag_out_of_memory(translator->subject.diag);
}

static inline bool scalar_is(Scalar scalar, Limb small) {
    return plonk_element_is(scalar.limbs, BRIDGE_LIMBS, small);
}

static inline bool is_fixed(Cell cell) {
    return cell.kind == COLUMN_CONSTANT || cell.kind == COLUMN_SELECTOR;
}

// translate_nodes.c

uint32_t node_column(Translator *translator, BridgeKind kind, uint32_t column, int32_t rotation);
uint32_t node_scalar(Translator *translator, Scalar scalar);
uint32_t node_scaled(Translator *translator, uint32_t node, Scalar scalar);
uint32_t node_sum(Translator *translator, uint32_t left, uint32_t right);
uint32_t node_difference(Translator *translator, uint32_t left, uint32_t right);
uint32_t node_product(Translator *translator, uint32_t left, uint32_t right);

// Notes that halo2 will be given this node as a whole expression, and add this much to its degree.
void node_use(Translator *translator, uint32_t node, uint32_t extra_degree);

// translate_columns.c

// The node of a column at a rotation.
uint32_t translate_cell(Translator *translator, Cell cell);

// The node of one fixed column that holds the selector times the fixed ones among `factors`.
uint32_t translate_selected(Translator *translator, Cell selector, Span factors);

// Applies the rule, and sets `is_on` for each usable row. Returns whether it is on anywhere.
bool translate_selector(Translator *translator, SelectorRule rule, bool *is_on);

// translate_expression.c

// Narrows the rule's rows to those from which the expressions stay within the usable ones.
void translate_reach(const Translator *translator, Span expressions, SelectorRule *rule);

// The node of the circuit's expression of this index, times the selector if there is one.
uint32_t translate_expression(Translator *translator, uint32_t expression, const Cell *selector);

// translate_lookups.c

void translate_lookups(Translator *translator);

// Fills the tables' columns, once the usable rows are known.
void translate_fill_tables(Translator *translator);

#endif
