#include "backend/plonk/check/subject.h"

enum { FEWEST_PADDED_ROWS = 8 };

// Which part of the circuit a message is about.
typedef struct {
    const CheckSubject *subject;
    const char *name;
    size_t number;
} Part;

static bool need(Part part, bool holds, const char *problem) {
    return holds || CHECK_MALFORMED(part.subject, "%s %zu: %s", part.name, part.number, problem);
}

static bool column_exists(Part part, uint32_t kind, uint32_t column) {
    return column < part.subject->table->columns[kind] ||
           CHECK_MALFORMED(part.subject, "%s %zu: the table has no %s column %u", part.name,
                           part.number, plonk_kind_name(kind), column);
}

static bool check_sizes(const CheckSubject *subject) {
    const Circuit *circuit = subject->circuit;
    const Table *table = subject->table;
    const uint32_t padded = table->padded_rows;
    if (circuit->field != table->field &&
        mpz_cmp(circuit->field->modulus, table->field->modulus) != 0) {
        return CHECK_MALFORMED(subject, "the circuit and the table are over different fields");
    }
    if (padded < FEWEST_PADDED_ROWS || (padded & (padded - 1))) {
        return CHECK_MALFORMED(subject, "the padded rows (%u) must be a power of two, at least %d",
                               padded, FEWEST_PADDED_ROWS);
    }
    if (!table->rows || table->rows >= padded) {
        return CHECK_MALFORMED(subject, "the usable rows (%u) must number from 1 to %u",
                               table->rows, padded - 1);
    }
    const size_t sizes = circuit->public_sizes.count;
    if (sizes && sizes != table->columns[COLUMN_PUBLIC]) {
        return CHECK_MALFORMED(subject, "the circuit has %zu public columns but the table has %u",
                               sizes, table->columns[COLUMN_PUBLIC]);
    }
    for (size_t i = 0; i < sizes; i++) {
        if (!need((Part){subject, "public column", i},
                  circuit->public_sizes.items[i] <= table->rows,
                  "its length exceeds the usable rows")) {
            return false;
        }
    }
    return true;
}

static bool check_factors(Part part, Span factors) {
    for (uint32_t i = 0; i < factors.count; i++) {
        Cell cell = part.subject->circuit->cells.items[factors.first + i];
        if (!column_exists(part, cell.kind, cell.column) ||
            !need(part, llabs(cell.row) < part.subject->table->rows,
                  "a rotation is larger than the table") ||
            !need(part, cell.kind != COLUMN_PUBLIC || cell.row >= 0,
                  "a public column has a negative rotation")) {
            return false;
        }
    }
    return true;
}

static bool check_node(Part part, const ExprNode *node, uint32_t position) {
    if (node->kind == EXPR_TERM) {
        return check_factors(part, node->factors);
    }
    const bool is_power = node->kind == EXPR_POWER;
    return need(part, node->left < position && (is_power || node->right < position),
                "a node comes before its operand") &&
           need(part, !is_power || (node->right >= 1 && node->right <= INT32_MAX),
                "an exponent is out of range");
}

static bool check_expressions(Part part, Span expressions) {
    const Circuit *circuit = part.subject->circuit;
    for (uint32_t i = 0; i < expressions.count; i++) {
        Span nodes = circuit->expressions.items[expressions.first + i];
        if (!need(part, nodes.count > 0, "an expression is empty")) {
            return false;
        }
        for (uint32_t node = 0; node < nodes.count; node++) {
            if (!check_node(part, &circuit->nodes.items[nodes.first + node], node)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_gate(Part part, Gate gate) {
    return column_exists(part, COLUMN_SELECTOR, gate.selector) &&
           check_expressions(part, gate.constraints);
}

static bool check_lookup_gate(Part part, LookupGate gate) {
    const Circuit *circuit = part.subject->circuit;
    bool ok = column_exists(part, COLUMN_SELECTOR, gate.selector) &&
              need(part, gate.lookups.count > 0, "it has no lookups");
    for (uint32_t i = 0; ok && i < gate.lookups.count; i++) {
        Lookup lookup = circuit->lookups.items[gate.lookups.first + i];
        ok = need(part, lookup.table < circuit->tables.count, "its table does not exist") &&
             need(part, lookup.inputs.count == circuit->tables.items[lookup.table].width,
                  "a lookup needs as many inputs as its table is wide") &&
             check_expressions(part, lookup.inputs);
    }
    return ok;
}

static bool check_lookup_table(Part part, LookupTable table) {
    bool ok = column_exists(part, COLUMN_SELECTOR, table.selector) &&
              need(part, table.width && table.columns.count && !(table.columns.count % table.width),
                   "its columns must be a positive multiple of its width");
    for (uint32_t i = 0; ok && i < table.columns.count; i++) {
        Cell cell = part.subject->circuit->cells.items[table.columns.first + i];
        ok = column_exists(part, cell.kind, cell.column) &&
             need(part, cell.kind == COLUMN_CONSTANT, "it must lie in constant columns") &&
             need(part, cell.row == 0, "a column is rotated, which the prover ignores");
    }
    return ok;
}

static bool check_copied_cell(Part part, Cell cell) {
    return column_exists(part, cell.kind, cell.column) &&
           need(part, cell.kind != COLUMN_SELECTOR, "a selector cell cannot be copied") &&
           need(part, cell.row >= 0 && (uint32_t)cell.row < part.subject->table->rows,
                "a cell is outside the usable rows");
}

// `varies` is scratch space, with an entry for each node.
static bool any_varies(const Circuit *circuit, Span expressions, bool *varies) {
    for (uint32_t i = 0; i < expressions.count; i++) {
        Span span = circuit->expressions.items[expressions.first + i];
        for (uint32_t at = 0; at < span.count; at++) {
            const ExprNode *node = &circuit->nodes.items[span.first + at];
            varies[at] =
                node->kind == EXPR_TERM
                    ? node->factors.count > 0
                    : varies[node->left] || (node->kind != EXPR_POWER && varies[node->right]);
        }
        if (varies[span.count - 1]) {
            return true;
        }
    }
    return false;
}

static bool check_degree(const CheckSubject *subject) {
    const Circuit *circuit = subject->circuit;
    bool *varies = calloc(circuit->nodes.count + 1, sizeof *varies);
    if (!varies) {
        return diag_out_of_memory(subject->diag);
    }
    bool found = false;
    for (size_t i = 0; !found && i < circuit->gates.count; i++) {
        found = any_varies(circuit, circuit->gates.items[i].constraints, varies);
    }
    for (size_t i = 0; !found && i < circuit->lookup_gates.count; i++) {
        Span lookups = circuit->lookup_gates.items[i].lookups;
        for (uint32_t j = 0; !found && j < lookups.count; j++) {
            found = any_varies(circuit, circuit->lookups.items[lookups.first + j].inputs, varies);
        }
    }
    free(varies);
    return found ||
           CHECK_MALFORMED(subject, "the circuit needs a gate or lookup of degree 1 or more");
}

bool check_shape(const CheckSubject *subject) {
    const Circuit *circuit = subject->circuit;
    bool ok = check_sizes(subject);
    for (size_t i = 0; ok && i < circuit->gates.count; i++) {
        ok = check_gate((Part){subject, "gate", i}, circuit->gates.items[i]);
    }
    for (size_t i = 0; ok && i < circuit->tables.count; i++) {
        ok = check_lookup_table((Part){subject, "lookup table", i + 1}, circuit->tables.items[i]);
    }
    for (size_t i = 0; ok && i < circuit->lookup_gates.count; i++) {
        ok = check_lookup_gate((Part){subject, "lookup gate", i}, circuit->lookup_gates.items[i]);
    }
    for (size_t i = 0; ok && i < circuit->copies.count; i++) {
        Part part = {subject, "copy", i};
        ok = check_copied_cell(part, circuit->copies.items[i].first) &&
             check_copied_cell(part, circuit->copies.items[i].second);
    }
    return ok && check_degree(subject);
}
