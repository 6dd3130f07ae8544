// Each gate and lookup on each row where its selector is on, with the fixed cells filled in.
#include "audit/system.h"
#include "backend/plonk/cells.h"

typedef struct {
    System *system;
    const Layout *layout;
    const Circuit *circuit;
    Table table;
    NumList coefficients;
    VEC(uint32_t) parents; // by place: a place that is its copy, plus one, or 0
    VEC(Form) nodes;       // of the expression at hand
    VEC(Limb) column;
} Reader;

// A public column is zero beyond its length.
static bool is_fixed(const Reader *reader, Cell cell) {
    const Circuit *circuit = reader->circuit;
    return cell.kind >= COLUMN_CONSTANT ||
           (cell.kind == COLUMN_PUBLIC && cell.column < circuit->public_sizes.count &&
            (uint64_t)cell.row >= circuit->public_sizes.items[cell.column]);
}

static Num read_cell(Reader *reader, Cell cell) {
    Limb element[FIELD_MAX_LIMBS];
    reader->table.read(reader->table.source, cell, 1, element);
    return system_element(reader->system, element);
}

static size_t class_of(Reader *reader, size_t place) {
    uint32_t *parents = reader->parents.items;
    while (parents[place]) {
        size_t parent = parents[place] - 1;
        parents[place] = parents[parent] ? parents[parent] : parents[place];
        place = parent;
    }
    return place;
}

static WireCell origin_of(const Reader *reader, Cell cell) {
    const WireColumn *column = &reader->layout->wire_columns[cell.kind].items[cell.column];
    return (size_t)cell.row < column->count ? column->items[cell.row] : (WireCell){0};
}

static Variable variable_at(Reader *reader, Cell cell) {
    Variable *by_place = reader->system->by_place.items;
    size_t place = cell_place(&reader->table, cell);
    size_t class = class_of(reader, place);
    if (!by_place[class]) {
        by_place[class] =
            system_variable(reader->system, read_cell(reader, cell), origin_of(reader, cell)) + 1;
    }
    by_place[place] = by_place[class];
    return by_place[place] - 1;
}

static Form cell_form(Reader *reader, Cell cell) {
    System *system = reader->system;
    return (Form){.rest = is_fixed(reader, cell)
                              ? system_linear(system, read_cell(reader, cell), 0)
                              : system_single(system, variable_at(reader, cell))};
}

static void read_copies(Reader *reader) {
    System *system = reader->system;
    const Copy *copies = reader->circuit->copies.items;
    for (size_t i = 0; i < reader->circuit->copies.count; i++) {
        if (!is_fixed(reader, copies[i].first) && !is_fixed(reader, copies[i].second)) {
            size_t first = class_of(reader, cell_place(&reader->table, copies[i].first));
            size_t second = class_of(reader, cell_place(&reader->table, copies[i].second));
            reader->parents.items[second] = first == second ? 0 : (uint32_t)first + 1;
        }
    }
    // Within a class this gives each cell its variable, and the equation is empty.
    for (size_t i = 0; i < reader->circuit->copies.count; i++) {
        Form first = cell_form(reader, copies[i].first);
        Form second = cell_form(reader, copies[i].second);
        system_equation(system, system_add(system, first, second, num_small(-1)));
        arena_clear(&system->scratch);
    }
}

static Form read_term(Reader *reader, ExprNode node, uint32_t row) {
    System *system = reader->system;
    Form term = {.rest = system_linear(system, reader->coefficients.items[node.coefficient], 0)};
    for (uint32_t i = 0; i < node.factors.count; i++) {
        Cell cell = reader->circuit->cells.items[node.factors.first + i];
        int64_t at = (int64_t)row + cell.row;
        if (at < 0 || at >= reader->table.padded_rows) {
            diag_report(system->diag, ASSIGNER_INTERNAL, NOWHERE, "a gate reads past the table");
            return term;
        }
        cell.row = (int32_t)at;
        term = system_multiply(system, term, cell_form(reader, cell));
    }
    return term;
}

static Form read_power(System *system, Form base, uint32_t exponent) {
    Form power = {.rest = system_linear(system, NUM_ONE, 0)};
    if (base.left) {
        base = (Form){.rest = system_single(system, system_name(system, base))};
    }
    for (uint32_t i = 0; i < exponent; i++) {
        power = system_multiply(system, power, base);
    }
    return power;
}

static Form read_expression(Reader *reader, uint32_t expression, uint32_t row) {
    System *system = reader->system;
    Span span = reader->circuit->expressions.items[expression];
    if (!VEC_RESERVE(&reader->nodes, span.count)) {
        diag_out_of_memory(system->diag);
        return (Form){0};
    }
    Form *forms = reader->nodes.items;
    for (uint32_t i = 0; i < span.count; i++) {
        ExprNode node = reader->circuit->nodes.items[span.first + i];
        if (node.kind == EXPR_TERM) {
            forms[i] = read_term(reader, node, row);
        } else if (node.kind == EXPR_POWER) {
            forms[i] = read_power(system, forms[node.left], node.right);
        } else if (node.kind == EXPR_MUL) {
            forms[i] = system_multiply(system, forms[node.left], forms[node.right]);
        } else {
            forms[i] = system_add(system, forms[node.left], forms[node.right],
                                  num_small(node.kind == EXPR_ADD ? 1 : -1));
        }
    }
    return span.count ? forms[span.count - 1] : (Form){0};
}

static void load_selector(Reader *reader, uint32_t selector) {
    reader->table.read(reader->table.source, plonk_cell(COLUMN_SELECTOR, selector, 0),
                       reader->table.rows, reader->column.items);
}

// Moves `row` on to where the loaded selector is on. False at the end.
static bool next_row(const Reader *reader, uint32_t *row) {
    size_t limbs = reader->system->field->limbs;
    while (*row < reader->table.rows &&
           plonk_element_is(reader->column.items + *row * limbs, limbs, 0)) {
        ++*row;
    }
    return *row < reader->table.rows && diag_ok(reader->system->diag);
}

static void read_gate(Reader *reader, Gate gate) {
    load_selector(reader, gate.selector);
    for (uint32_t row = 0; next_row(reader, &row); row++) {
        for (uint32_t i = 0; i < gate.constraints.count; i++) {
            system_equation(reader->system,
                            read_expression(reader, gate.constraints.first + i, row));
            arena_clear(&reader->system->scratch);
        }
    }
}

static void read_lookup_gate(Reader *reader, LookupGate gate) {
    System *system = reader->system;
    load_selector(reader, gate.selector);
    for (uint32_t row = 0; next_row(reader, &row); row++) {
        for (uint32_t i = 0; i < gate.lookups.count; i++) {
            Lookup lookup = reader->circuit->lookups.items[gate.lookups.first + i];
            (void)SYSTEM_PUSH(system, &system->lookups,
                              (Membership){lookup.table, (uint32_t)system->members.count});
            for (uint32_t k = 0; k < lookup.inputs.count; k++) {
                Form input = read_expression(reader, lookup.inputs.first + k, row);
                Variable member = system_name(system, input);
                (void)SYSTEM_PUSH(system, &system->members, member);
            }
            arena_clear(&system->scratch);
        }
    }
}

static void read_table(Reader *reader, LookupTable table, Relation *relation) {
    relation->width = table.width;
    load_selector(reader, table.selector);
    for (uint32_t row = 0; next_row(reader, &row); row++) {
        for (uint32_t i = 0; i < table.columns.count; i++) {
            Cell cell = reader->circuit->cells.items[table.columns.first + i];
            if (cell.kind < COLUMN_CONSTANT || cell.row) {
                diag_report(reader->system->diag, ASSIGNER_INTERNAL, NOWHERE,
                            "a lookup table is not made of fixed columns");
                return;
            }
            cell.row = (int32_t)row;
            Num value = read_cell(reader, cell);
            (void)SYSTEM_PUSH(reader->system, &relation->cells, value);
        }
    }
    if (diag_ok(reader->system->diag)) {
        relation_index(reader->system, relation);
    }
}

// Only one cell of an input counts as given, so the others need their copy constraints.
static void find_inputs(Reader *reader, ColumnKind kind, uint32_t columns, bool *is_wanted) {
    for (uint32_t column = 0; column < columns; column++) {
        const WireColumn *cells = &reader->layout->wire_columns[kind].items[column];
        for (size_t row = 0; row < cells->count; row++) {
            WireCell cell = cells->items[row];
            if (kind == COLUMN_PUBLIC || (!cell.shift && is_wanted[cell.wire_plus_one])) {
                is_wanted[cell.wire_plus_one] = false;
                Variable input = variable_at(reader, plonk_cell(kind, column, (int32_t)row));
                (void)SYSTEM_PUSH(reader->system, &reader->system->inputs, input);
            }
        }
    }
}

static void read_interface(Reader *reader, const Steps *steps) {
    System *system = reader->system;
    bool *is_input = calloc((size_t)steps->wire_count + 1, sizeof *is_input);
    if (!is_input) {
        diag_out_of_memory(system->diag);
        return;
    }
    for (size_t i = 0; i < steps->count; i++) {
        if (steps->items[i].kind == STEP_INPUT) {
            is_input[steps->items[i].wire + 1] = true;
        }
    }
    find_inputs(reader, COLUMN_PUBLIC, 1, is_input);
    find_inputs(reader, COLUMN_WITNESS, reader->table.columns[COLUMN_WITNESS], is_input);
    free(is_input);
    for (uint32_t column = 1; column < reader->circuit->public_sizes.count; column++) {
        for (uint32_t row = 0; row < reader->circuit->public_sizes.items[column]; row++) {
            Variable result = variable_at(reader, plonk_cell(COLUMN_PUBLIC, column, (int32_t)row));
            (void)SYSTEM_PUSH(system, &system->results, result);
        }
    }
}

static bool allocate(Reader *reader) {
    System *system = reader->system;
    const Table *table = &reader->table;
    size_t places = cell_place(table, plonk_cell(COLUMN_PUBLIC, table->columns[COLUMN_PUBLIC], 0));
    if (places >= UINT32_MAX) {
        return DIAG_FAIL(system->diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                         "an audit takes a table of fewer than 2^32 cells");
    }
    return (VEC_RESIZE(&system->by_place, places) && VEC_RESIZE(&reader->parents, places) &&
            VEC_RESIZE(&system->relations, reader->circuit->tables.count) &&
            VEC_RESIZE(&reader->column, table->padded_rows * system->field->limbs)) ||
           diag_out_of_memory(system->diag);
}

bool system_read_plonk(System *system, const Layout *layout, const Steps *steps,
                       const Values *honest) {
    const Circuit *circuit = &layout->circuit;
    FileValues file = values_file(honest, &layout->cells);
    Reader reader = {system, layout, circuit, .table = plonk_table(&file)};
    for (size_t at = 0; at < circuit->coefficients.count; at += system->field->limbs) {
        Num value = system_element(system, circuit->coefficients.items + at);
        (void)SYSTEM_PUSH(system, &reader.coefficients, value);
    }
    if (allocate(&reader) && diag_ok(system->diag)) {
        read_copies(&reader);
        read_interface(&reader, steps);
        for (size_t i = 0; i < circuit->gates.count; i++) {
            read_gate(&reader, circuit->gates.items[i]);
        }
        for (size_t i = 0; i < circuit->tables.count; i++) {
            read_table(&reader, circuit->tables.items[i], &system->relations.items[i]);
        }
        for (size_t i = 0; i < circuit->lookup_gates.count; i++) {
            read_lookup_gate(&reader, circuit->lookup_gates.items[i]);
        }
    }
    VEC_FREE(&reader.coefficients);
    VEC_FREE(&reader.parents);
    VEC_FREE(&reader.nodes);
    VEC_FREE(&reader.column);
    return diag_ok(system->diag);
}
