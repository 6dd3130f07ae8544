// Placeholder's gate, permutation and lookup arguments, evaluated at one point.
#include <assigner/known.h>

#include "element.h"

// The steps of a gate share the cells of their challenges. Degree 8 would double a prover's work.
enum { DEGREE = 7, HORNER_STEPS = 4, PERMUTATION_STEPS = 6, PRODUCT_STEPS = 3, SUM_STEPS = 4 };

// The sum of items[k] * theta^k.
static Element horner(const assigner_element *items, size_t count, Element theta) {
    Element sum = 0;
    for (size_t i = 0; i < count; i++) {
        gate_every(HORNER_STEPS, i, HORNER_STEPS + 1);
        sum = add(mul(sum, theta), items[count - 1 - i]);
    }
    return sum;
}

typedef struct {
    const int *items;
    size_t count;
    size_t stride;
} Sizes;

// zkLLVM reads the variable behind the pointer by its own type, so circuits cast arrays of size_t.
static Sizes read_sizes(assigner_sizes given) {
    bool is_wide = __assigner_extent(given.items) == given.count * sizeof(size_t);
    for (size_t i = 0; is_wide && i < given.count; i++) {
        is_wide = given.items[2 * i + 1] == 0;
    }
    return (Sizes){given.items, given.count, is_wide ? 2 : 1};
}

static size_t size_at(Sizes sizes, size_t index) {
    int size = sizes.items[index * sizes.stride];
    REQUIRE(size >= 0, "a verifier's size is negative");
    return (size_t)size;
}

static size_t total(Sizes sizes) {
    size_t sum = 0;
    for (size_t i = 0; i < sizes.count; i++) {
        sum += size_at(sizes, i);
    }
    return sum;
}

void assigner_gate_arg_verifier(assigner_element *result, const assigner_element *selectors,
                                const int *sizes, size_t gate_count,
                                const assigner_element *constraints, size_t constraint_count,
                                const assigner_element *theta) {
    Sizes gates = read_sizes((assigner_sizes){sizes, gate_count});
    REQUIRE(total(gates) == constraint_count,
            "gate_arg_verifier: the gates' sizes do not add up to the number of constraints");
    Element sum = 0;
    size_t done = 0;
    for (size_t gate = gate_count; gate-- > 0;) {
        for (size_t i = 0; i < size_at(gates, gate); i++, done++) {
            gate_every(HORNER_STEPS, done, HORNER_STEPS + 1);
            sum = add(mul(sum, *theta),
                      mul(selectors[gate], constraints[constraint_count - 1 - done]));
        }
    }
    __assigner_gate(0);
    *result = sum;
}

// The polynomials that make a running product start at 1, and end at 0 or 1.
static Element starts_at_one(Element l0, Element v) {
    return mul(l0, sub(1, v));
}

static Element ends_at_a_bit(Element q_last, Element v) {
    return mul(q_last, mul(v, sub(v, 1)));
}

void assigner_permutation_arg_verifier(
    assigner_element result[3], const assigner_element *f, const assigner_element *identity,
    const assigner_element *sigma, size_t count, const assigner_element *l0,
    const assigner_element *v, const assigner_element *v_zeta, const assigner_element *q_last,
    const assigner_element *q_pad, const assigner_element theta[2]) {
    Element before = *v;
    Element after = *v_zeta;
    for (size_t i = 0; i < count; i++) {
        gate_every(PERMUTATION_STEPS, i, DEGREE);
        before = mul(before, add(add(f[i], theta[1]), mul(theta[0], identity[i])));
        after = mul(after, add(add(f[i], theta[1]), mul(theta[0], sigma[i])));
    }
    Element first = starts_at_one(*l0, *v);
    Element step = mul(sub(sub(1, *q_last), *q_pad), sub(after, before));
    Element last = ends_at_a_bit(*q_last, *v);
    __assigner_gate(0);
    result[0] = first;
    result[1] = step;
    result[2] = last;
}

typedef assigner_lookup_argument Lookup;

typedef struct {
    Sizes options_per_table, columns_per_table, constraints_per_gate, inputs_per_constraint;
} Shape;

// Returns the number of sorted columns: one per table option and per lookup constraint.
static size_t check_counts(const Lookup *lookup, const Shape *shape) {
    size_t tables = shape->options_per_table.count;
    REQUIRE(shape->columns_per_table.count == tables && lookup->table_selectors.count == tables &&
                lookup->shifted_table_selectors.count == tables,
            "lookup_arg_verifier: the counts of tables differ");
    size_t cells = 0;
    for (size_t i = 0; i < tables; i++) {
        cells += size_at(shape->options_per_table, i) * size_at(shape->columns_per_table, i);
    }
    REQUIRE(lookup->options.count == cells && lookup->shifted_options.count == cells,
            "lookup_arg_verifier: the options do not match the tables' sizes");
    size_t constraints = total(shape->constraints_per_gate);
    REQUIRE(
        lookup->gate_selectors.count == shape->constraints_per_gate.count &&
            shape->inputs_per_constraint.count == constraints &&
            lookup->table_ids.count == constraints &&
            lookup->inputs.count == total(shape->inputs_per_constraint),
        "lookup_arg_verifier: the selectors, table ids or inputs do not match the gates' sizes");
    size_t columns = total(shape->options_per_table) + constraints;
    REQUIRE(lookup->alphas.count + 1 == columns && lookup->sorted.count + 1 == 3 * columns,
            "lookup_arg_verifier: n options and constraints need n - 1 alphas and 3n - 1 sorted "
            "values");
    return columns;
}

// A row of a table as one element: selector * (id + theta * row[0] + theta^2 * row[1] + ...).
static Element compress(const Lookup *lookup, Element selector, Element id,
                        const assigner_element *row, size_t count) {
    return mul(selector, add(id, mul(*lookup->theta, horner(row, count, *lookup->theta))));
}

// What a value and the next one contribute to the running product.
static Element factor(const Lookup *lookup, Element value, Element next) {
    Element beta = *lookup->beta;
    return add(add(value, *lookup->gamma), mul(beta, add(next, *lookup->gamma)));
}

static Element times_tables(const Lookup *lookup, const Shape *shape, Element product,
                            const Element masks[2]) {
    size_t at = 0;
    for (size_t table = 0; table < shape->options_per_table.count; table++) {
        size_t columns = size_at(shape->columns_per_table, table);
        for (size_t i = 0; i < size_at(shape->options_per_table, table); i++, at += columns) {
            Element value = compress(lookup, lookup->table_selectors.items[table], table + 1,
                                     lookup->options.items + at, columns);
            Element next = compress(lookup, lookup->shifted_table_selectors.items[table], table + 1,
                                    lookup->shifted_options.items + at, columns);
            __assigner_gate(4);
            product = mul(product, factor(lookup, mul(masks[0], value), mul(masks[1], next)));
        }
    }
    return product;
}

static Element times_inputs(const Lookup *lookup, const Shape *shape, Element product) {
    size_t at = 0;
    size_t constraint = 0;
    for (size_t gate = 0; gate < shape->constraints_per_gate.count; gate++) {
        for (size_t i = 0; i < size_at(shape->constraints_per_gate, gate); i++, constraint++) {
            size_t count = size_at(shape->inputs_per_constraint, constraint);
            Element value =
                compress(lookup, lookup->gate_selectors.items[gate],
                         lookup->table_ids.items[constraint], lookup->inputs.items + at, count);
            __assigner_gate(3);
            product = mul(product, factor(lookup, value, value));
            at += count;
        }
    }
    return product;
}

// `sorted` has the columns at the point, then shifted, then all but the last at the table's end.
void assigner_lookup_arg_verifier(assigner_element result[4], const Lookup *lookup) {
    Shape shape = {read_sizes(lookup->options_per_table), read_sizes(lookup->columns_per_table),
                   read_sizes(lookup->constraints_per_gate),
                   read_sizes(lookup->inputs_per_constraint)};
    size_t columns = check_counts(lookup, &shape);
    const assigner_element *sorted = lookup->sorted.items;
    __assigner_gate(1);
    Element masks[2] = {sub(sub(1, lookup->q_last[0]), lookup->q_blind[0]),
                        sub(sub(1, lookup->q_last[1]), lookup->q_blind[1])};
    Element before =
        times_inputs(lookup, &shape, times_tables(lookup, &shape, lookup->v[0], masks));
    Element after = lookup->v[1];
    for (size_t i = 0; i < columns; i++) {
        gate_every(PRODUCT_STEPS, i, DEGREE);
        after = mul(after, factor(lookup, sorted[i], sorted[columns + i]));
    }
    Element seams = 0;
    for (size_t i = 0; i + 1 < columns; i++) {
        gate_every(SUM_STEPS, i, 2);
        Element gap = sub(sorted[i + 1], sorted[2 * columns + i]);
        seams = add(seams, mul(lookup->alphas.items[i], gap));
    }
    __assigner_gate(3);
    Element values[] = {starts_at_one(*lookup->l0, lookup->v[0]),
                        ends_at_a_bit(lookup->q_last[0], lookup->v[0]),
                        mul(masks[0], sub(after, before)), mul(*lookup->l0, seams)};
    __assigner_gate(0);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        result[i] = values[i];
    }
}
