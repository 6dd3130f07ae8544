#include "plonk/sample.h"

#include <ctype.h>
#include <string.h>

Limb *sample_cell(const Sample *sample, uint32_t kind, uint32_t column, uint32_t row) {
    size_t index = ((size_t)kind * SAMPLE_COLUMNS + column) * sample->stored_rows + row;
    return sample->cells + index * sample->field->limbs;
}

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const Sample *sample = source;
    REQUIRE(first.row >= 0 && (uint32_t)first.row + count <= sample->stored_rows);
    REQUIRE(first.column < sample->table.columns[first.kind]);
    memcpy(elements, sample_cell(sample, first.kind, first.column, (uint32_t)first.row),
           count * sample->field->limbs * sizeof(Limb));
}

static void set_element(const Field *field, Limb *element, long value) {
    mpz_t integer;
    mpz_init_set_si(integer, value);
    field_from_integer(field, element, integer);
    mpz_clear(integer);
}

void sample_set(Sample *sample, uint32_t kind, uint32_t column, uint32_t row, long value) {
    set_element(sample->field, sample_cell(sample, kind, column, row), value);
}

static uint32_t next_expression_start(const Circuit *circuit) {
    if (!circuit->expressions.count) {
        return 0;
    }
    return VEC_LAST(&circuit->expressions).first + VEC_LAST(&circuit->expressions).count;
}

static uint32_t add_node(Circuit *circuit, ExprNode node) {
    REQUIRE(VEC_PUSH(&circuit->nodes, node));
    return (uint32_t)circuit->nodes.count - 1 - next_expression_start(circuit);
}

static Span add_cells(Circuit *circuit, const Cell *cells, uint32_t count) {
    Span span = {(uint32_t)circuit->cells.count, count};
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(VEC_PUSH(&circuit->cells, cells[i]));
    }
    return span;
}

uint32_t sample_term(Sample *sample, long coefficient, const Cell *factors, uint32_t count) {
    Circuit *circuit = &sample->circuit;
    const size_t used = circuit->coefficients.count;
    REQUIRE(VEC_RESIZE(&circuit->coefficients, used + sample->field->limbs));
    set_element(sample->field, circuit->coefficients.items + used, coefficient);
    return add_node(circuit, (ExprNode){.kind = EXPR_TERM,
                                        .coefficient = (uint32_t)(used / sample->field->limbs),
                                        .factors = add_cells(circuit, factors, count)});
}

uint32_t sample_node(Sample *sample, ExprKind kind, uint32_t left, uint32_t right) {
    return add_node(&sample->circuit, (ExprNode){.kind = kind, .left = left, .right = right});
}

void sample_end_expression(Sample *sample) {
    Circuit *circuit = &sample->circuit;
    uint32_t first = next_expression_start(circuit);
    REQUIRE(VEC_PUSH(&circuit->expressions, (Span){first, (uint32_t)circuit->nodes.count - first}));
}

static uint32_t scaled(Sample *sample, long coefficient, Cell cell) {
    return sample_term(sample, coefficient, &cell, 1);
}

static void add_gates(Sample *sample) {
    sample_term(sample, 1, (Cell[]){WITNESS(0, 0), WITNESS(1, 0)}, 2);
    scaled(sample, -1, WITNESS(2, 0));
    sample_node(sample, EXPR_ADD, 0, 1);
    sample_end_expression(sample);
    scaled(sample, 1, WITNESS(0, 1));
    scaled(sample, 1, WITNESS(0, -1));
    sample_term(sample, 2, NULL, 0);
    sample_node(sample, EXPR_SUB, 0, sample_node(sample, EXPR_ADD, 1, 2));
    sample_end_expression(sample);
    REQUIRE(VEC_PUSH(&sample->circuit.gates, (Gate){PRODUCT_SELECTOR, {0, 2}}));

    scaled(sample, 1, WITNESS(0, 0));
    scaled(sample, 1, CONSTANT(2, 0));
    uint32_t cube = sample_node(sample, EXPR_POWER, sample_node(sample, EXPR_ADD, 0, 1), 3);
    sample_node(sample, EXPR_SUB, cube, scaled(sample, 1, WITNESS(2, 0)));
    sample_end_expression(sample);
    REQUIRE(VEC_PUSH(&sample->circuit.gates, (Gate){CUBE_SELECTOR, {2, 1}}));
}

static void add_lookup(Sample *sample) {
    Circuit *circuit = &sample->circuit;
    scaled(sample, 1, WITNESS(0, 0));
    sample_end_expression(sample);
    scaled(sample, 2, WITNESS(0, 0));
    sample_end_expression(sample);
    REQUIRE(VEC_PUSH(&circuit->lookups, (Lookup){0, {3, 2}}));
    REQUIRE(VEC_PUSH(&circuit->lookup_gates, (LookupGate){LOOKUP_SELECTOR, {0, 1}}));
    const Cell columns[] = {CONSTANT(0, 0), CONSTANT(1, 0), CONSTANT(3, 0), CONSTANT(4, 0)};
    const LookupTable table = {TABLE_SELECTOR, 2, add_cells(circuit, columns, 4)};
    REQUIRE(VEC_PUSH(&circuit->tables, table));
}

static void fill_table(Sample *sample) {
    static const long values[COLUMN_KINDS][SAMPLE_COLUMNS][SAMPLE_PADDED_ROWS] = {
        [COLUMN_WITNESS] = {{1, 2, 3, 4, 5}, {0, 9, -1, 0}, {0, 18, -3, 0, 343}},
        [COLUMN_PUBLIC] = {{1}},
        [COLUMN_CONSTANT] =
            {{0, 1, 2, 3}, {0, 2, 4, 6}, {9, 0, 0, 0, 2}, {0, 4, 5, 6}, {0, 8, 10, 12}},
        [COLUMN_SELECTOR] = {{0, 1, 1, 1}, {0, 0, 0, 0, 1}, {1, 1, 1, 1}, {0, 1, 1, 1}},
    };
    for (uint32_t kind = 0; kind < COLUMN_KINDS; kind++) {
        for (uint32_t column = 0; column < SAMPLE_COLUMNS; column++) {
            for (uint32_t row = 0; row < SAMPLE_PADDED_ROWS; row++) {
                sample_set(sample, kind, column, row, values[kind][column][row]);
            }
        }
    }
}

void sample_open_blank(Sample *sample, const char *field_name, uint32_t rows,
                       uint32_t padded_rows) {
    Diag diag = {0};
    Field *field = isdigit((unsigned char)*field_name) ? field_open_modulus(field_name, &diag)
                                                       : field_open_named(field_name, &diag);
    REQUIRE(field);
    *sample = (Sample){
        .field = field,
        .circuit.field = field,
        .table = {field,
                  {3, 1, SAMPLE_COLUMNS, SAMPLE_SELECTORS},
                  rows,
                  padded_rows,
                  sample,
                  read_cells},
        .stored_rows = padded_rows,
        .cells = calloc((size_t)COLUMN_KINDS * SAMPLE_COLUMNS * padded_rows,
                        field->limbs * sizeof(Limb)),
    };
    REQUIRE(sample->cells);
}

void sample_open(Sample *sample, const char *field) {
    sample_open_blank(sample, field, SAMPLE_ROWS, SAMPLE_PADDED_ROWS);
    add_gates(sample);
    add_lookup(sample);
    Circuit *circuit = &sample->circuit;
    REQUIRE(VEC_PUSH(&circuit->copies, (Copy){plonk_cell(COLUMN_PUBLIC, 0, 0), WITNESS(0, 0)}));
    REQUIRE(VEC_PUSH(&circuit->copies, (Copy){WITNESS(1, 1), CONSTANT(2, 0)}));
    REQUIRE(VEC_PUSH(&circuit->public_sizes, 1));
    fill_table(sample);
}

void sample_close(Sample *sample) {
    circuit_free(&sample->circuit);
    free(sample->cells);
    field_close(sample->field);
}

void expect_diag(const Diag *diag, assigner_status status, const char *fragment) {
    if (diag->status != status || !strstr(diag->message, fragment)) {
        fail_msg("wanted status %d with \"%s\", got %d with \"%s\"", status, fragment, diag->status,
                 diag->message);
    }
}

void sample_expect(const Sample *sample, assigner_status status, const char *fragment) {
    Diag diag = {0};
    bool satisfied = plonk_check(1, &sample->circuit, &sample->table, NOWHERE, &diag);
    expect_diag(&diag, status, fragment);
    assert_int_equal(satisfied, status == ASSIGNER_OK);
}
