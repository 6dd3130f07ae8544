// Each gate and lookup on each row where its selector is on, with the fixed cells filled in.
#include "audit/system.h"
#include "backend/plonk/cells.h"

typedef struct {
    System *system;
    const Layout *layout;
    const Circuit *circuit;
    const Wiring *wiring;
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
    return wiring_cell(reader->wiring, &reader->layout->cells, cell_place(&reader->table, cell));
}

// A gate or a lookup is taken to belong to the instance that fills its first witness cell. Lanes
// interleave checks differently in each instance, so that cell gives the order too.
static void choose_label(Reader *reader, uint32_t expression, uint32_t row) {
    const Circuit *circuit = reader->circuit;
    Span span = circuit->expressions.items[expression];
    reader->system->label = (Label){0};
    for (uint32_t i = 0; reader->system->block_count && i < span.count; i++) {
        ExprNode node = circuit->nodes.items[span.first + i];
        for (uint32_t k = 0; node.kind == EXPR_TERM && k < node.factors.count; k++) {
            Cell cell = circuit->cells.items[node.factors.first + k];
            int64_t at = (int64_t)row + cell.row;
            if (cell.kind == COLUMN_WITNESS && at >= 0 && at < reader->table.padded_rows) {
                cell.row = (int32_t)at;
                CellOrigin origin =
                    file_cells_origin(&reader->layout->cells, cell_place(&reader->table, cell));
                if (origin.wire != NO_WIRE && origin.unit != NO_UNIT) {
                    reader->system->label =
                        (Label){wiring_call(reader->wiring, origin.unit, origin.instance) + 1,
                                origin.wire << 8 ^ origin.shift};
                }
                return;
            }
        }
    }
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
            choose_label(reader, gate.constraints.first + i, row);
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
            choose_label(reader, lookup.inputs.first, row);
            system_lookup(system, lookup.table);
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

// Writes for each input's wire, and for each port that stands for one, that wire plus one.
// `copied` is scratch, by wire of the top.
static void trace_inputs(const Wiring *wiring, const Steps *top, Wire *copied, Wire *inputs) {
    for (size_t i = 0; i < top->count; i++) {
        const Step *step = &top->items[i];
        if (step->kind == STEP_INPUT) {
            inputs[step->wire] = step->wire + 1;
        } else if (step->kind == STEP_COMPUTE && step_lone_wire(step) != NO_WIRE) {
            copied[step->wire] = inputs[step_lone_wire(step)];
        }
    }
    for (uint32_t i = 0; i < top->calls.count; i++) {
        Scope callee = wiring_scope(wiring, top, i);
        const Wire *arguments = top->arguments.items;
        for (size_t k = 0; k < callee.steps->ports.count; k++) {
            inputs[callee.base + callee.steps->ports.items[k].wire] =
                copied[arguments[top->calls.items[i].first_argument + k]];
        }
    }
}

// Only one cell of an input counts as given, so the others need their copy constraints.
static void find_inputs(Reader *reader, ColumnKind kind, uint32_t column, size_t rows,
                        const Wire *inputs, bool *is_found) {
    for (size_t row = 0; row < rows; row++) {
        Cell cell = plonk_cell(kind, column, (int32_t)row);
        WireCell origin = origin_of(reader, cell);
        Wire input = origin.wire_plus_one && !origin.shift ? inputs[origin.wire_plus_one - 1] : 0;
        if (kind == COLUMN_PUBLIC || (input && !is_found[input])) {
            is_found[input] = true;
            Variable given = variable_at(reader, cell);
            (void)SYSTEM_PUSH(reader->system, &reader->system->inputs, given);
        }
    }
}

static void read_inputs(Reader *reader, const Steps *steps) {
    Wire *inputs = calloc((size_t)reader->wiring->wire_count + 1, sizeof *inputs);
    Wire *copied = calloc((size_t)steps->wire_count + 1, sizeof *copied);
    bool *is_found = calloc((size_t)steps->wire_count + 1, sizeof *is_found);
    if (inputs && copied && is_found) {
        trace_inputs(reader->wiring, steps, copied, inputs);
        find_inputs(reader, COLUMN_PUBLIC, 0,
                    reader->layout->wire_columns[COLUMN_PUBLIC].items[0].count, inputs, is_found);
        for (uint32_t column = 0; column < reader->table.columns[COLUMN_WITNESS]; column++) {
            find_inputs(reader, COLUMN_WITNESS, column, reader->table.rows, inputs, is_found);
        }
    } else {
        diag_out_of_memory(reader->system->diag);
    }
    free(inputs);
    free(copied);
    free(is_found);
}

static void read_results(Reader *reader) {
    System *system = reader->system;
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
    Reader reader = {system, layout, circuit, &honest->wiring, .table = plonk_table(&file)};
    system->block_count = (uint32_t)honest->wiring.calls.count;
    for (size_t at = 0; at < circuit->coefficients.count; at += system->field->limbs) {
        Num value = system_element(system, circuit->coefficients.items + at);
        (void)SYSTEM_PUSH(system, &reader.coefficients, value);
    }
    if (allocate(&reader) && diag_ok(system->diag)) {
        read_copies(&reader);
        read_inputs(&reader, steps);
        read_results(&reader);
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
