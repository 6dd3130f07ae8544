// Finds the wires that the equations force to be bits, and the functions among them.
#include "backend/r1cs/pack/pack.h"
#include "backend/r1cs/pack/packer.h"
#include "support/sort.h"

// With numbers this small, an equation's value fits in 62 bits.
enum { WIDEST_NUMBER = 24, MOST_WIRES = FUNCTION_INPUTS + 1 };

void pack_pin(Packer *packer, const Linear *linear, Wire except) {
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        if (linear->terms[i].wire != except) {
            packer->wires[linear->terms[i].wire].is_pinned = true;
        }
    }
}

static bool is_multiple(const Linear *linear, Wire wire, int64_t coefficient) {
    return linear_count(linear) == 1 && num_is(linear->constant, 0) &&
           linear->terms[0].wire == wire && num_is(linear->terms[0].coefficient, coefficient);
}

Wire r1cs_checked_bit(Form zero) {
    Wire wire = linear_count(zero.left) ? zero.left->terms[0].wire : NO_WIRE;
    bool is_check = is_multiple(zero.left, wire, 1) && is_multiple(zero.right, wire, 1) &&
                    is_multiple(zero.rest, wire, -1);
    return is_check ? wire : NO_WIRE;
}

static bool is_short_and_small(const Linear *linear) {
    bool is_small =
        linear_count(linear) <= MOST_WIRES && num_width(linear_constant(linear)) <= WIDEST_NUMBER;
    for (uint32_t i = 0; is_small && i < linear_count(linear); i++) {
        is_small = num_width(linear->terms[i].coefficient) <= WIDEST_NUMBER;
    }
    return is_small;
}

// True if the equation is of the first degree in one wire, and its others are a few bits.
static bool find_wires(const Packer *packer, Form zero, BitFunction *function) {
    const Linear *parts[] = {zero.left, zero.right, zero.rest};
    Wire bits[COUNT_OF(parts) * MOST_WIRES];
    size_t count = 0;
    uint32_t degree = 0;
    function->out = NO_WIRE;
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        if (!is_short_and_small(parts[part])) {
            return false;
        }
        for (uint32_t i = 0; i < linear_count(parts[part]); i++) {
            Wire wire = parts[part]->terms[i].wire;
            if (packer->wires[wire].is_bit) {
                bits[count++] = wire;
            } else if (function->out == NO_WIRE || function->out == wire) {
                function->out = wire;
                degree += part < 2;
            } else {
                return false;
            }
        }
    }
    function->count = (uint32_t)sort_distinct(bits, count);
    for (uint32_t i = 0; i < function->count && i < FUNCTION_INPUTS; i++) {
        function->inputs[i] = bits[i];
    }
    return function->out != NO_WIRE && degree <= 1 && function->count <= FUNCTION_INPUTS;
}

// Gives the value on each row, with `out` clear; returns the coefficient of `out`.
static int64_t tabulate(const Linear *linear, const BitFunction *function, int64_t *values) {
    int64_t slopes[MOST_WIRES] = {0};
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        uint32_t k = 0;
        while (k < function->count && function->inputs[k] != linear->terms[i].wire) {
            k++;
        }
        slopes[k] = num_small_value(linear->terms[i].coefficient);
    }
    values[0] = num_small_value(linear_constant(linear));
    for (uint32_t row = 1; row < 1U << function->count; row++) {
        values[row] = values[row & (row - 1)] + slopes[__builtin_ctz(row)];
    }
    return slopes[function->count];
}

static bool is_zero(Num modulus, int64_t value) {
    return value == 0 || (num_is_small(modulus) && value % num_small_value(modulus) == 0);
}

// An equation of the first degree that holds for just one of 0 and 1 has no other root.
static bool find_table(Num modulus, Form zero, BitFunction *function) {
    enum { ROWS = 1 << FUNCTION_INPUTS };
    int64_t left[ROWS] = {0};
    int64_t right[ROWS] = {0};
    int64_t rest[ROWS] = {0};
    int64_t out[] = {tabulate(zero.left, function, left), tabulate(zero.right, function, right),
                     tabulate(zero.rest, function, rest)};
    for (uint32_t row = 0; row < 1U << function->count; row++) {
        bool is_set =
            is_zero(modulus, (left[row] + out[0]) * (right[row] + out[1]) + rest[row] + out[2]);
        if (is_set == is_zero(modulus, left[row] * right[row] + rest[row])) {
            return false;
        }
        function->table |= (uint32_t)is_set << row;
    }
    return true;
}

void pack_find_functions(Packer *packer) {
    Builder *builder = packer->builder;
    for (size_t i = 0; i < builder->equations.count; i++) {
        Wire bit = r1cs_checked_bit(builder->equations.items[i]);
        if (bit != NO_WIRE) {
            packer->wires[bit].is_bit = true;
        }
    }
    for (uint32_t i = 0; i < builder->equations.count; i++) {
        Form zero = builder->equations.items[i];
        BitFunction function = {.equation = i};
        if (!zero.left) {
            continue;
        }
        if (find_wires(packer, zero, &function) && find_table(builder->modulus, zero, &function)) {
            BUILDER_PUSH(builder, &packer->functions, function);
            packer->wires[function.out].is_bit = true;
            packer->wires[function.out].function = (uint32_t)packer->functions.count;
        } else {
            function.out = NO_WIRE;
        }
        pack_pin(packer, zero.left, function.out);
        pack_pin(packer, zero.right, function.out);
        pack_pin(packer, zero.rest, function.out);
    }
}
