#include "backend/r1cs/pack/pair.h"

#include "circuit/form.h"
#include "support/sort.h"

enum { PAIR_ROWS = 1 << PAIR_INPUTS };

static bool list_inputs(Pair *pair) {
    Wire inputs[2 * FUNCTION_INPUTS];
    size_t count = 0;
    for (size_t i = 0; i < 2; i++) {
        for (uint32_t k = 0; k < pair->functions[i]->count; k++) {
            inputs[count++] = pair->functions[i]->inputs[k];
        }
    }
    pair->count = (uint32_t)sort_distinct(inputs, count);
    for (uint32_t i = 0; i < pair->count && i < PAIR_INPUTS; i++) {
        pair->inputs[i] = inputs[i];
    }
    return pair->count <= PAIR_INPUTS;
}

static bool function_at(const Pair *pair, const BitFunction *function, uint32_t row) {
    uint32_t own_row = 0;
    for (uint32_t i = 0; i < pair->count; i++) {
        for (uint32_t k = 0; k < function->count; k++) {
            own_row |= function->inputs[k] == pair->inputs[i] ? (row >> i & 1) << k : 0;
        }
    }
    return function->table >> own_row & 1;
}

static Num affine_at(NumPool *numbers, const Affine *affine, uint32_t row) {
    Num value = affine->constant;
    for (uint32_t i = 0; i < PAIR_INPUTS; i++) {
        value = row >> i & 1 ? num_add(numbers, value, affine->slopes[i]) : value;
    }
    return value;
}

static Num times(const Builder *builder, Num a, Num b) {
    return builder_reduce(builder, num_mul(builder->numbers, a, b));
}

static Num inverse(const Builder *builder, Num a) {
    return num_invert(builder->numbers, a, builder->modulus);
}

// The coefficient of the product of two inputs in the polynomial that has these values.
static Num cross_term(NumPool *numbers, const Num *values, uint32_t i, uint32_t j) {
    return num_sub(numbers, num_add(numbers, values[1U << i | 1U << j], values[0]),
                   num_add(numbers, values[1U << i], values[1U << j]));
}

// Finds the linear form that is missing from the product, if there is one.
static bool complete_product(const Builder *builder, Pair *pair, const Num *values) {
    NumPool *numbers = builder->numbers;
    pair->rest = (Affine){.constant = values[0]};
    for (uint32_t i = 0; i < pair->count; i++) {
        Num square = times(builder, pair->left.slopes[i], pair->right.slopes[i]);
        pair->rest.slopes[i] =
            num_sub(numbers, num_sub(numbers, values[1U << i], values[0]), square);
    }
    for (uint32_t row = 0; row < 1U << pair->count; row++) {
        Num product = times(builder, affine_at(numbers, &pair->left, row),
                            affine_at(numbers, &pair->right, row));
        Num value = num_add(numbers, product, affine_at(numbers, &pair->rest, row));
        if (!num_is(builder_reduce(builder, num_sub(numbers, value, values[row])), 0)) {
            return false;
        }
    }
    return true;
}

// Inputs x and y are never multiplied. With U and V linear in the other two, s and t, the wanted
// products are x * U + y * V + c * s * t. On bits, and up to linear terms,
// (x / k + U / 2)^2 - (y / k - V / 2)^2 is (x * U + y * V) / k + d * s * t, and k is c / d.
static bool try_product(const Builder *builder, Pair *pair, const Num *values, uint32_t x,
                        uint32_t y) {
    NumPool *numbers = builder->numbers;
    uint32_t others = (PAIR_ROWS - 1) ^ (1U << x) ^ (1U << y);
    uint32_t s = (uint32_t)__builtin_ctz(others);
    uint32_t t = (uint32_t)__builtin_ctz(others & (others - 1));
    Num u[] = {cross_term(numbers, values, x, s), cross_term(numbers, values, x, t)};
    Num v[] = {cross_term(numbers, values, y, s), cross_term(numbers, values, y, t)};
    Num twice_d = num_sub(numbers, times(builder, u[0], u[1]), times(builder, v[0], v[1]));
    Num twice_c = times(builder, num_small(2), cross_term(numbers, values, s, t));
    Num k = num_is(twice_c, 0) ? NUM_ONE : times(builder, twice_c, inverse(builder, twice_d));
    Num half = inverse(builder, num_small(2));
    pair->left = pair->right = (Affine){0};
    pair->left.slopes[x] = pair->left.slopes[y] = NUM_ONE;
    pair->right.slopes[x] = inverse(builder, k);
    pair->right.slopes[y] = num_negate(numbers, pair->right.slopes[x]);
    for (size_t i = 0; i < 2; i++) {
        Num difference = times(builder, half, num_sub(numbers, u[i], v[i]));
        pair->left.slopes[i ? t : s] = times(builder, k, difference);
        pair->right.slopes[i ? t : s] = times(builder, half, num_add(numbers, u[i], v[i]));
    }
    return complete_product(builder, pair, values);
}

// The linear form, without y, that has the values where x XOR y is `differ`, if any does.
static Affine fit_half(NumPool *numbers, const Pair *pair, const Num *values, uint32_t differ) {
    uint32_t base = differ << pair->y;
    Affine affine = {.constant = values[base]};
    for (uint32_t i = 0; i < pair->count; i++) {
        uint32_t row = base ^ (1U << i) ^ (i == pair->x ? 1U << pair->y : 0);
        affine.slopes[i] = i == pair->y ? NUM_ZERO : num_sub(numbers, values[row], values[base]);
    }
    return affine;
}

// Over the integers, since the sum's bound must cover the slack.
static bool try_halves(const Builder *builder, Pair *pair, const Num *values, uint32_t x,
                       uint32_t y) {
    NumPool *numbers = builder->numbers;
    pair->x = x;
    pair->y = y;
    pair->left = fit_half(numbers, pair, values, 0);
    pair->right = fit_half(numbers, pair, values, 1);
    pair->slack = NUM_ZERO;
    for (uint32_t row = 0; row < 1U << pair->count; row++) {
        Num roots[] = {affine_at(numbers, &pair->left, row), affine_at(numbers, &pair->right, row)};
        if (!num_equal(roots[(row >> x ^ row >> y) & 1], values[row])) {
            return false;
        }
        Num gap = num_sub(numbers, num_max(roots[0], roots[1]), num_min(roots[0], roots[1]));
        pair->slack = num_max(pair->slack, gap);
    }
    return true;
}

// A polynomial of the third degree has a cross term that changes with another input.
static bool is_quadratic(NumPool *numbers, const Num *values) {
    bool is_steady = true;
    for (uint32_t j = 1; j < PAIR_INPUTS; j++) {
        for (uint32_t i = 0; i < j; i++) {
            for (uint32_t k = j + 1; is_steady && k < PAIR_INPUTS; k++) {
                is_steady = num_equal(cross_term(numbers, values, i, j),
                                      cross_term(numbers, values + (1U << k), i, j));
            }
        }
    }
    return is_steady;
}

bool pair_solve(const Builder *builder, Pair *pair) {
    NumPool *numbers = builder->numbers;
    if (!list_inputs(pair)) {
        return false;
    }
    Num values[PAIR_ROWS] = {0};
    for (uint32_t row = 0; row < PAIR_ROWS; row++) {
        for (size_t i = 0; i < 2; i++) {
            bool is_set = function_at(pair, pair->functions[i], row);
            values[row] = num_add(numbers, values[row], is_set ? pair->weights[i] : NUM_ZERO);
        }
    }
    pair->is_loose = !is_quadratic(numbers, values);
    for (uint32_t y = 1; y < (pair->is_loose ? pair->count : PAIR_INPUTS); y++) {
        for (uint32_t x = 0; x < y; x++) {
            if (pair->is_loose ? try_halves(builder, pair, values, x, y)
                               : num_is(cross_term(numbers, values, x, y), 0) &&
                                     try_product(builder, pair, values, x, y)) {
                return true;
            }
        }
    }
    return false;
}

static Form affine_form(Builder *builder, const Pair *pair, const Affine *affine) {
    Form form = form_constant(builder, affine->constant);
    for (uint32_t i = 0; i < pair->count; i++) {
        form = form_add(builder, form, form_wire(builder, pair->inputs[i]), affine->slopes[i]);
    }
    return form;
}

Wire pair_constrain(Builder *builder, const Pair *pair, Num margin) {
    Form value = {0};
    for (size_t i = 0; i < 2; i++) {
        value =
            form_add(builder, value, form_wire(builder, pair->functions[i]->out), pair->weights[i]);
    }
    builder->site = builder_wire_site(builder, pair->functions[0]->out);
    Wire z = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = value});
    Form left = affine_form(builder, pair, &pair->left);
    Form right = affine_form(builder, pair, &pair->right);
    if (!pair->is_loose) {
        Form rest = form_minus_wire(builder, affine_form(builder, pair, &pair->rest), z);
        builder_equation(builder, form_add(builder, form_mul(builder, left, right), rest, NUM_ONE));
        return z;
    }
    Wire x = pair->inputs[pair->x];
    Wire y = pair->inputs[pair->y];
    Form if_different = form_minus_wire(builder, form_wire(builder, x), y);
    Form not_x = form_minus_wire(builder, form_constant(builder, NUM_ONE), x);
    Form if_equal = form_minus_wire(builder, not_x, y);
    left = form_minus_wire(builder, form_add(builder, left, if_different, margin), z);
    right = form_minus_wire(builder, form_add(builder, right, if_equal, margin), z);
    builder_equation(builder, form_mul(builder, left, right));
    return z;
}
