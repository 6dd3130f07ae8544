// Proofs hold the fingerprint, so a change to it takes a new version of their format. It only
// explains failures: two circuits that share one still have different proofs.
#include "proof/key.h"
#include "support/checksum.h"

static uint64_t join(uint64_t sum, uint64_t word) {
    const uint64_t pair[] = {sum, word};
    return checksum_bytes(pair, sizeof pair);
}

static uint64_t join_cell(uint64_t sum, Cell cell) {
    return join(sum, (uint64_t)cell.column << 34 | (uint64_t)cell.kind << 32 | (uint32_t)cell.row);
}

static uint64_t join_cells(uint64_t sum, const Circuit *circuit, Span cells) {
    for (uint32_t i = 0; i < cells.count; i++) {
        sum = join_cell(sum, circuit->cells.items[cells.first + i]);
    }
    return sum;
}

// `sums` has those of the expression's earlier nodes.
static uint64_t sum_node(const Circuit *circuit, const ExprNode *node, const uint64_t *sums) {
    if (node->kind == EXPR_TERM) {
        const Limb *limbs = circuit->coefficients.items + (size_t)node->coefficient * ELEMENT_LIMBS;
        return join_cells(checksum_bytes(limbs, sizeof(Element)), circuit, node->factors);
    }
    return join(join(node->kind, sums[node->left]),
                node->kind == EXPR_POWER ? node->right : sums[node->right]);
}

static uint64_t join_expressions(uint64_t sum, const Circuit *circuit, Span expressions,
                                 uint64_t *sums) {
    for (uint32_t i = 0; i < expressions.count; i++) {
        Span nodes = circuit->expressions.items[expressions.first + i];
        for (uint32_t node = 0; node < nodes.count; node++) {
            sums[node] = sum_node(circuit, &circuit->nodes.items[nodes.first + node], sums);
        }
        sum = join(sum, sums[nodes.count - 1]);
    }
    return sum;
}

static uint64_t join_constraints(uint64_t sum, const Circuit *circuit, uint64_t *sums) {
    for (size_t i = 0; i < circuit->gates.count; i++) {
        Gate gate = circuit->gates.items[i];
        sum = join_expressions(join(sum, gate.selector), circuit, gate.constraints, sums);
    }
    for (size_t i = 0; i < circuit->lookup_gates.count; i++) {
        LookupGate gate = circuit->lookup_gates.items[i];
        sum = join(sum, gate.selector);
        for (uint32_t k = 0; k < gate.lookups.count; k++) {
            Lookup lookup = circuit->lookups.items[gate.lookups.first + k];
            sum = join_expressions(join(sum, lookup.table), circuit, lookup.inputs, sums);
        }
    }
    for (size_t i = 0; i < circuit->tables.count; i++) {
        LookupTable table = circuit->tables.items[i];
        sum = join_cells(join(join(sum, table.selector), table.width), circuit, table.columns);
    }
    for (size_t i = 0; i < circuit->copies.count; i++) {
        sum = join_cell(sum, circuit->copies.items[i].first);
        sum = join_cell(sum, circuit->copies.items[i].second);
    }
    return sum;
}

bool key_take_fingerprint(ProofKey *key) {
    const Circuit *circuit = &key->circuit;
    uint64_t *sums = calloc(circuit->nodes.count + 1, sizeof *sums);
    if (!sums) {
        return diag_out_of_memory(&key->diag);
    }
    uint64_t sum = checksum_bytes(key->columns.bytes, key->columns.size);
    for (size_t kind = 0; kind < COLUMN_KINDS; kind++) {
        sum = join(sum, key->fixed.columns[kind]);
    }
    sum = join(join(sum, key->fixed.rows), key->fixed.padded_rows);
    for (size_t i = 0; i < circuit->public_sizes.count; i++) {
        sum = join(sum, circuit->public_sizes.items[i]);
    }
    key->fingerprint = join_constraints(sum, circuit, sums);
    free(sums);
    return true;
}
