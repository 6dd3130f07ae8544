// A circuit's arrays, each after those that it points into. The checker of shapes does the rest.
#include "backend/plonk/cells.h"
#include "proof/key.h"

_Static_assert(EXPR_MUL == 4 && COLUMN_SELECTOR == 3, "keys hold these numbers");

static void codec_span(Codec *codec, Span *span, size_t limit) {
    CODEC_AS(codec, uint32_t, span->first, limit);
    CODEC_AS(codec, uint32_t, span->count, limit - span->first);
}

// Small rows of either sign are small numbers.
static void codec_cell(Codec *codec, Cell *cell) {
    uint32_t doubled = (uint32_t)cell->row << 1;
    uint64_t column = codec_number(codec, (uint64_t)cell->column << 2 | cell->kind, UINT32_MAX);
    uint32_t row = (uint32_t)codec_number(codec, cell->row < 0 ? ~doubled : doubled, UINT32_MAX);
    if (codec_reads(codec)) {
        *cell = plonk_cell((uint32_t)column, (uint32_t)(column >> 2),
                           (int32_t)(row % 2 ? ~(row >> 1) : row >> 1));
    }
}

static void codec_coefficients(Codec *codec, Circuit *circuit) {
    Limb *limbs = CODEC_VEC(codec, circuit->coefficients);
    codec_require(codec, circuit->coefficients.count % ELEMENT_LIMBS == 0);
    for (size_t i = 0; !codec->has_failed && i < circuit->coefficients.count; i += ELEMENT_LIMBS) {
        Element element;
        for (size_t limb = i; limb < i + ELEMENT_LIMBS; limb++) {
            CODEC_U64(codec, limbs[limb]);
        }
        memcpy(&element, limbs + i, sizeof element);
        codec_require(codec, element_is_canonical(circuit->field, &element));
    }
}

static void codec_node(Codec *codec, const Circuit *circuit, ExprNode *node) {
    CODEC_AS(codec, ExprKind, node->kind, EXPR_MUL);
    if (node->kind == EXPR_TERM) {
        CODEC_U32(codec, node->coefficient);
        codec_require(codec, node->coefficient < circuit->coefficients.count / ELEMENT_LIMBS);
        codec_span(codec, &node->factors, circuit->cells.count);
    } else {
        CODEC_U32(codec, node->left);
        CODEC_U32(codec, node->right);
    }
}

static void codec_expressions(Codec *codec, Circuit *circuit) {
    codec_coefficients(codec, circuit);
    Cell *cells = CODEC_VEC(codec, circuit->cells);
    for (size_t i = 0; cells && i < circuit->cells.count; i++) {
        codec_cell(codec, &cells[i]);
    }
    ExprNode *nodes = CODEC_VEC(codec, circuit->nodes);
    for (size_t i = 0; nodes && i < circuit->nodes.count; i++) {
        codec_node(codec, circuit, &nodes[i]);
    }
    Span *expressions = CODEC_VEC(codec, circuit->expressions);
    for (size_t i = 0; expressions && i < circuit->expressions.count; i++) {
        codec_span(codec, &expressions[i], circuit->nodes.count);
    }
}

static void codec_lookups(Codec *codec, Circuit *circuit) {
    Lookup *lookups = CODEC_VEC(codec, circuit->lookups);
    for (size_t i = 0; lookups && i < circuit->lookups.count; i++) {
        CODEC_U32(codec, lookups[i].table);
        codec_span(codec, &lookups[i].inputs, circuit->expressions.count);
    }
    LookupGate *gates = CODEC_VEC(codec, circuit->lookup_gates);
    for (size_t i = 0; gates && i < circuit->lookup_gates.count; i++) {
        CODEC_U32(codec, gates[i].selector);
        codec_span(codec, &gates[i].lookups, circuit->lookups.count);
    }
    LookupTable *tables = CODEC_VEC(codec, circuit->tables);
    for (size_t i = 0; tables && i < circuit->tables.count; i++) {
        CODEC_U32(codec, tables[i].selector);
        CODEC_U32(codec, tables[i].width);
        codec_span(codec, &tables[i].columns, circuit->cells.count);
    }
}

void codec_circuit(Codec *codec, Circuit *circuit) {
    codec_expressions(codec, circuit);
    Gate *gates = CODEC_VEC(codec, circuit->gates);
    for (size_t i = 0; gates && i < circuit->gates.count; i++) {
        CODEC_U32(codec, gates[i].selector);
        codec_span(codec, &gates[i].constraints, circuit->expressions.count);
    }
    codec_lookups(codec, circuit);
    Copy *copies = CODEC_VEC(codec, circuit->copies);
    for (size_t i = 0; copies && i < circuit->copies.count; i++) {
        codec_cell(codec, &copies[i].first);
        codec_cell(codec, &copies[i].second);
    }
    uint64_t *sizes = CODEC_VEC(codec, circuit->public_sizes);
    for (size_t i = 0; sizes && i < circuit->public_sizes.count; i++) {
        CODEC_U64(codec, sizes[i]);
    }
}
