// Reads a circuit as variables and constraints.
#include "solver.h"

#include "backend/plonk/cells.h"

enum { WIDEST_ENTRY = 3, MOST_NODES = 128 };

static uint32_t cell_number(const Solver *solver, Cell cell, int32_t row_offset) {
    uint32_t column = cell.column;
    for (uint32_t kind = 0; kind < cell.kind; kind++) {
        column += solver->table.columns[kind];
    }
    return column * solver->table.padded_rows + (uint32_t)(cell.row + row_offset);
}

uint32_t solver_variable(const Solver *solver, Cell cell, int32_t row_offset) {
    uint32_t variable = cell_number(solver, cell, row_offset);
    while (solver->variable_of.items[variable] != variable) {
        variable = solver->variable_of.items[variable];
    }
    return variable;
}

static uint32_t read_fixed(const Solver *solver, Cell cell, int32_t row_offset) {
    Limb element = 0;
    cell.row += row_offset;
    solver->table.read(solver->table.source, cell, 1, &element);
    return (uint32_t)element;
}

static bool is_selected(const Solver *solver, uint32_t selector, int32_t row) {
    return read_fixed(solver, plonk_cell(COLUMN_SELECTOR, selector, row), 0) != 0;
}

static void add_variables(Solver *solver) {
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        for (uint32_t i = 0; i < solver->table.columns[kind] * solver->table.padded_rows; i++) {
            Cell cell = plonk_cell(kind, i / solver->table.padded_rows,
                                   (int32_t)(i % solver->table.padded_rows));
            Domain domain = kind < COLUMN_CONSTANT ? ((Domain)1 << solver->modulus) - 1
                                                   : (Domain)1 << read_fixed(solver, cell, 0);
            assert_true(VEC_PUSH(&solver->variable_of, cell_number(solver, cell, 0)) &&
                        VEC_PUSH(&solver->domains, domain) && VEC_PUSH(&solver->values, 0));
        }
    }
    for (size_t i = 0; i < solver->circuit->copies.count; i++) {
        uint32_t kept = solver_variable(solver, solver->circuit->copies.items[i].first, 0);
        uint32_t joined = solver_variable(solver, solver->circuit->copies.items[i].second, 0);
        solver->variable_of.items[joined] = kept;
        solver->domains.items[kept] &= solver->domains.items[joined];
    }
}

static size_t entries_per_table(const Solver *solver) {
    return (size_t)solver->modulus * solver->modulus * solver->modulus;
}

static void add_entries(Solver *solver, size_t index) {
    LookupTable table = solver->circuit->tables.items[index];
    assert_true(table.width <= WIDEST_ENTRY && table.columns.count == table.width);
    assert_true(VEC_RESIZE(&solver->entries, (index + 1) * entries_per_table(solver)));
    for (int32_t row = 0; row < (int32_t)solver->table.rows; row++) {
        size_t entry = 0;
        for (uint32_t i = 0; i < table.width; i++) {
            Cell cell = solver->circuit->cells.items[table.columns.first + i];
            entry = entry * solver->modulus + read_fixed(solver, cell, row);
        }
        solver->entries.items[index * entries_per_table(solver) + entry] |=
            is_selected(solver, table.selector, row);
    }
}

// A term with a fixed zero as a factor does not depend on its other cells.
static void mention_factors(Solver *solver, Constraint *constraint, Span factors) {
    const Cell *cells = solver->circuit->cells.items;
    for (uint32_t i = factors.first; i < factors.first + factors.count; i++) {
        if (cells[i].kind >= COLUMN_CONSTANT && !read_fixed(solver, cells[i], constraint->row)) {
            return;
        }
    }
    for (uint32_t i = factors.first; i < factors.first + factors.count; i++) {
        uint32_t variable = solver_variable(solver, cells[i], constraint->row);
        bool is_new = true;
        for (size_t k = constraint->variables.first; k < solver->mentions.count; k++) {
            is_new = is_new && solver->mentions.items[k] != variable;
        }
        constraint->variables.count += is_new;
        assert_true(!is_new || VEC_PUSH(&solver->mentions, variable));
    }
}

static void add_constraint(Solver *solver, Span expressions, uint32_t table, int32_t row) {
    Constraint constraint = {expressions, table, row, {(uint32_t)solver->mentions.count, 0}};
    for (uint32_t i = 0; i < expressions.count; i++) {
        Span nodes = solver->circuit->expressions.items[expressions.first + i];
        assert_true(nodes.count <= MOST_NODES);
        for (uint32_t k = 0; k < nodes.count; k++) {
            ExprNode node = solver->circuit->nodes.items[nodes.first + k];
            mention_factors(solver, &constraint, node.factors);
        }
    }
    assert_true(VEC_PUSH(&solver->constraints, constraint));
}

static void add_row(Solver *solver, int32_t row) {
    const Circuit *circuit = solver->circuit;
    for (size_t i = 0; i < circuit->gates.count; i++) {
        Gate gate = circuit->gates.items[i];
        for (uint32_t k = 0; is_selected(solver, gate.selector, row) && k < gate.constraints.count;
             k++) {
            add_constraint(solver, (Span){gate.constraints.first + k, 1}, NO_TABLE, row);
        }
    }
    for (size_t i = 0; i < circuit->lookup_gates.count; i++) {
        LookupGate gate = circuit->lookup_gates.items[i];
        for (uint32_t k = 0; is_selected(solver, gate.selector, row) && k < gate.lookups.count;
             k++) {
            Lookup lookup = circuit->lookups.items[gate.lookups.first + k];
            add_constraint(solver, lookup.inputs, lookup.table, row);
        }
    }
}

Solver solver_new(Rig *rig) {
    assert_true(mpz_cmp_ui(rig->field->modulus, SOLVER_MAX_MODULUS) <= 0);
    Solver solver = {.circuit = &rig->layout.circuit,
                     .table = rig_table(rig, false),
                     .modulus = (uint32_t)mpz_get_ui(rig->field->modulus)};
    add_variables(&solver);
    for (size_t i = 0; i < solver.circuit->tables.count; i++) {
        add_entries(&solver, i);
    }
    for (int32_t row = 0; row < (int32_t)solver.table.rows; row++) {
        add_row(&solver, row);
    }
    solver_narrow(&solver);
    return solver;
}

void solver_free(Solver *solver) {
    VEC_FREE(&solver->variable_of);
    VEC_FREE(&solver->domains);
    VEC_FREE(&solver->values);
    VEC_FREE(&solver->constraints);
    VEC_FREE(&solver->mentions);
    VEC_FREE(&solver->entries);
}

static uint32_t evaluate(const Solver *solver, Span nodes, int32_t row) {
    const Circuit *circuit = solver->circuit;
    uint32_t values[MOST_NODES];
    uint32_t value = 0;
    for (uint32_t i = 0; i < nodes.count; values[i++] = value) {
        const ExprNode *node = &circuit->nodes.items[nodes.first + i];
        if (node->kind == EXPR_TERM) {
            value = (uint32_t)circuit->coefficients.items[node->coefficient];
            for (uint32_t k = 0; k < node->factors.count; k++) {
                Cell cell = circuit->cells.items[node->factors.first + k];
                value = value % solver->modulus *
                        solver->values.items[solver_variable(solver, cell, row)];
            }
        } else if (node->kind == EXPR_POWER) {
            value = 1;
            for (uint32_t k = 0; k < node->right; k++) {
                value = value * values[node->left] % solver->modulus;
            }
        } else if (node->kind == EXPR_MUL) {
            value = values[node->left] * values[node->right];
        } else {
            value = values[node->left] + (node->kind == EXPR_ADD
                                              ? values[node->right]
                                              : solver->modulus - values[node->right]);
        }
        value %= solver->modulus;
    }
    return value;
}

bool solver_holds(const Solver *solver, Constraint constraint) {
    size_t entry = 0;
    for (uint32_t i = 0; i < constraint.expressions.count; i++) {
        Span nodes = solver->circuit->expressions.items[constraint.expressions.first + i];
        entry = entry * solver->modulus + evaluate(solver, nodes, constraint.row);
    }
    return constraint.table == NO_TABLE
               ? entry == 0
               : solver->entries.items[constraint.table * entries_per_table(solver) + entry];
}
