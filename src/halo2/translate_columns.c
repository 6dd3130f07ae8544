// Gives halo2 only the columns that something reads. It cannot rotate a fixed column, so each
// rotation of one is a column of its own. Selectors are plain fixed columns, since halo2's own kind
// holds only 0 and 1 and is barred from lookups. Fixed columns with equal contents are one.
#include <string.h>

#include "halo2/translator.h"

// Rows that the rotation takes outside the usable ones are zero: no selector is on there.
static Scalar *read_rotated(const Translator *translator, Cell cell) {
    const Table *table = translator->subject.table;
    Scalar *column = calloc(table->rows, sizeof *column);
    if (translator_got(translator, column)) {
        const uint32_t distance = (uint32_t)abs(cell.row);
        Scalar *place = cell.row < 0 ? column + distance : column;
        cell.row = cell.row < 0 ? 0 : cell.row;
        table->read(table->source, cell, table->rows - distance, (Limb *)place);
    }
    return column;
}

// Takes the column.
static uint32_t share_fixed(Translator *translator, Scalar *column) {
    Translation *result = translator->result;
    const size_t rows = translator->subject.table->rows;
    if (!column || !translator_ok(translator)) {
        free(column);
        return 0;
    }
    const uint64_t hash = hash_bytes(column, rows * sizeof *column);
    HashProbe probe = hash_probe(&translator->fixed_index, hash);
    for (uint32_t node = 0; hash_next(&probe, &node);) {
        const void *known = result->fixed.items[result->nodes.items[node].left].items;
        if (memcmp(known, column, rows * sizeof *column) == 0) {
            free(column);
            return node;
        }
    }
    if (!VEC_PUSH(&result->fixed, (BridgeList){column, rows})) {
        free(column);
        return diag_out_of_memory(translator->subject.diag);
    }
    const uint32_t node =
        node_column(translator, BRIDGE_FIXED, (uint32_t)result->fixed.count - 1, 0);
    translator_got(translator, hash_insert(&translator->fixed_index, hash, node));
    return node;
}

static uint32_t new_witness_leaf(Translator *translator, Cell cell) {
    Outline *outline = &translator->result->outline;
    WitnessUse *use = &translator->uses[cell.column];
    if (!use->rotations) {
        *use = (WitnessUse){.advice = (uint32_t)outline->witnesses.count};
        translator_got(translator, VEC_PUSH(&outline->witnesses, cell.column));
    }
    use->rotations++;
    use->least = cell.row < use->least ? cell.row : use->least;
    use->greatest = cell.row > use->greatest ? cell.row : use->greatest;
    return node_column(translator, BRIDGE_ADVICE, use->advice, cell.row);
}

static uint32_t new_leaf(Translator *translator, Cell cell) {
    if (is_fixed(cell)) {
        return share_fixed(translator, read_rotated(translator, cell));
    }
    return cell.kind == COLUMN_WITNESS
               ? new_witness_leaf(translator, cell)
               : node_column(translator, BRIDGE_INSTANCE, cell.column, cell.row);
}

uint32_t translate_cell(Translator *translator, Cell cell) {
    if (!translator_ok(translator)) {
        return 0;
    }
    Leaf leaf = {.cell = cell};
    const Leaf *known = INTERN_FIND(&translator->leaves, &leaf, cell, cell);
    if (known) {
        return known->node;
    }
    leaf.node = new_leaf(translator, cell);
    translator_got(translator, INTERN(&translator->leaves, &leaf, cell, cell) != NULL);
    return leaf.node;
}

uint32_t translate_selected(Translator *translator, Cell selector, Span factors) {
    const Table *table = translator->subject.table;
    const FieldKernels *kernels = &table->field->kernels;
    Scalar *product = read_rotated(translator, selector);
    for (uint32_t i = 0; product && i < factors.count; i++) {
        const Cell cell = translator->subject.circuit->cells.items[factors.first + i];
        Scalar *factor = is_fixed(cell) ? read_rotated(translator, cell) : NULL;
        for (uint32_t row = 0; factor && row < table->rows; row++) {
            kernels->to_montgomery(factor[row].limbs, factor[row].limbs);
            kernels->mul(product[row].limbs, product[row].limbs, factor[row].limbs);
        }
        free(factor);
    }
    return share_fixed(translator, product);
}

bool translate_selector(Translator *translator, SelectorRule rule, bool *is_on) {
    const Table *table = translator->subject.table;
    Scalar block[256];
    bool is_used = false;
    memset(is_on, 0, table->rows * sizeof *is_on);
    for (uint32_t row = 0; row < table->padded_rows;) {
        const uint32_t count = plonk_block_rows(row, table->padded_rows, COUNT_OF(block));
        table->read(table->source, plonk_cell(COLUMN_SELECTOR, rule.selector, (int32_t)row), count,
                    (Limb *)block);
        for (uint32_t i = 0; i < count; i++, row++) {
            if (scalar_is(block[i], 0)) {
                continue;
            }
            if (!check_selector(&translator->subject, &rule, row, block[i].limbs)) {
                return false;
            }
            is_used = is_on[row] = true;
        }
    }
    return is_used;
}
