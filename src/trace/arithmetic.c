// Sums, products and quotients, of integers and of field elements.
#include "trace/node.h"

// Whether `a` is `op` of some node and a constant.
static bool has_constant(const Trace *trace, Term a, Op op) {
    return trace_is(trace, a, op) && term_is_constant(trace_node(trace, a).b);
}

static Term add_node(Trace *trace, Op op, Term a, Term b, Range range) {
    uint32_t zeros = op == OP_MUL ? trace_zeros(trace, a) + trace_zeros(trace, b)
                                  : smaller(trace_zeros(trace, a), trace_zeros(trace, b));
    return node_add(trace,
                    (Node){.op = (uint8_t)op, .zeros = zeros, .a = a, .b = b, .range = range});
}

Term trace_add(Trace *trace, Term a, Term b) {
    NumPool *numbers = trace->numbers;
    node_order(&a, &b);
    Term result = a;
    if (term_is_constant(a)) {
        return num_add(numbers, a, b);
    }
    if (num_is(b, 0) || (term_is_constant(b) && node_map_choice(trace, trace_add, a, b, &result))) {
        return result;
    }
    if (term_is_constant(b) && has_constant(trace, a, OP_ADD)) {
        Node sum = trace_node(trace, a);
        return trace_add(trace, sum.a, num_add(numbers, sum.b, b));
    }
    Range x = trace_range(trace, a);
    Range y = trace_range(trace, b);
    return add_node(trace, OP_ADD, a, b,
                    (Range){num_add(numbers, x.low, y.low), num_add(numbers, x.high, y.high)});
}

// If so, `rest` gets the sum of the others.
static bool has_addend(Trace *trace, Term sum, Term addend, int depth, Term *rest) {
    if (term_is_constant(addend) || !depth || !trace_is(trace, sum, OP_ADD)) {
        return false;
    }
    Node node = trace_node(trace, sum);
    for (int turn = 0; turn < 2; turn++) {
        Term part = turn ? node.b : node.a;
        Term others = NUM_ZERO;
        if (num_equal(part, addend) || has_addend(trace, part, addend, depth - 1, &others)) {
            *rest = trace_add(trace, others, turn ? node.a : node.b);
            return true;
        }
    }
    return false;
}

Term trace_sub(Trace *trace, Term a, Term b) {
    NumPool *numbers = trace->numbers;
    Choice choice;
    if (term_is_constant(b)) {
        return trace_add(trace, a, num_negate(numbers, b));
    }
    if (num_equal(a, b)) {
        return NUM_ZERO;
    }
    if (term_is_constant(a) && node_is_choice(trace, b, &choice)) {
        return trace_select(trace, choice.bit, num_sub(numbers, a, choice.if_set),
                            num_sub(numbers, a, choice.if_clear));
    }
    // Constants move outwards, where they cancel: the difference of two addresses is small.
    if (has_constant(trace, a, OP_ADD)) {
        Node sum = trace_node(trace, a);
        return trace_add(trace, trace_sub(trace, sum.a, b), sum.b);
    }
    if (term_is_node(a) && has_constant(trace, b, OP_ADD)) {
        Node sum = trace_node(trace, b);
        return trace_sub(trace, trace_sub(trace, a, sum.a), sum.b);
    }
    // So is the distance from a pointer to one that was made from it.
    enum { DEPTH = 3 };
    Term rest;
    if (has_addend(trace, a, b, DEPTH, &rest)) {
        return rest;
    }
    if (has_addend(trace, b, a, DEPTH, &rest)) {
        return trace_sub(trace, NUM_ZERO, rest);
    }
    Range x = trace_range(trace, a);
    Range y = trace_range(trace, b);
    return add_node(trace, OP_SUB, a, b,
                    (Range){num_sub(numbers, x.low, y.high), num_sub(numbers, x.high, y.low)});
}

static Range product_range(NumPool *numbers, Range x, Range y) {
    Range range = {num_mul(numbers, x.low, y.low), num_mul(numbers, x.high, y.high)};
    if (num_sign(x.low) >= 0 && num_sign(y.low) >= 0) {
        return range;
    }
    Num first = num_mul(numbers, x.low, y.high);
    Num second = num_mul(numbers, x.high, y.low);
    return (Range){num_min(num_min(range.low, range.high), num_min(first, second)),
                   num_max(num_max(range.low, range.high), num_max(first, second))};
}

Term trace_mul(Trace *trace, Term a, Term b) {
    node_order(&a, &b);
    Term result = a;
    if (term_is_constant(a)) {
        return num_mul(trace->numbers, a, b);
    }
    if (num_is(b, 0)) {
        return b;
    }
    if (num_is(b, 1) || (term_is_constant(b) && node_map_choice(trace, trace_mul, a, b, &result))) {
        return result;
    }
    if (term_is_constant(b) && has_constant(trace, a, OP_MUL)) {
        Node product = trace_node(trace, a);
        return trace_mul(trace, product.a, num_mul(trace->numbers, product.b, b));
    }
    if (trace_is_bit(trace, a) && trace_is_bit(trace, b)) {
        return trace_and(trace, a, b);
    }
    Range range = product_range(trace->numbers, trace_range(trace, a), trace_range(trace, b));
    if (num_equal(a, b)) {
        range.low = num_max(range.low, NUM_ZERO);
    }
    return add_node(trace, OP_MUL, a, b, range);
}

Term trace_shift_left(Trace *trace, Term a, uint32_t bits) {
    return trace_mul(trace, a, num_power_of_two(trace->numbers, bits));
}

Term trace_quotient(Trace *trace, Term a, Term b) {
    if (term_is_constant(b) && num_is_power_of_two(b)) {
        return trace_bits(trace, a, num_trailing_zeros(b), trace_width(trace, a));
    }
    Range x = trace_range(trace, a);
    Range y = trace_range(trace, b);
    Range range = {num_div(trace->numbers, x.low, num_max(y.high, NUM_ONE)),
                   num_div(trace->numbers, x.high, num_max(y.low, NUM_ONE))};
    return node_add(trace, (Node){.op = OP_QUOTIENT, .a = a, .b = b, .range = range});
}

Term trace_remainder(Trace *trace, Term a, Term b) {
    if (term_is_constant(b) && num_is_power_of_two(b)) {
        return trace_bits(trace, a, 0, num_trailing_zeros(b));
    }
    Term quotient = trace_quotient(trace, a, b);
    if (term_is_constant(quotient) && (term_is_constant(b) || num_is(quotient, 0))) {
        return trace_sub(trace, a, trace_mul(trace, quotient, b));
    }
    Num below = num_sub(trace->numbers, num_max(trace_range(trace, b).high, NUM_ONE), NUM_ONE);
    Num high = num_min(trace_range(trace, a).high, below);
    return node_add(trace, (Node){.op = OP_REMAINDER, .a = a, .b = b, .range.high = high});
}

static Term field_node(Trace *trace, Op op, Term a, Term b) {
    return node_add(trace,
                    (Node){.op = (uint8_t)op, .a = a, .b = b, .range.high = trace->last_residue});
}

Term trace_field_reduce(Trace *trace, Term a) {
    if (trace_is_residue(trace, a)) {
        return a;
    }
    return term_is_constant(a) ? num_mod(trace->numbers, a, trace->modulus)
                               : field_node(trace, OP_FIELD_ADD, a, NUM_ZERO);
}

Term trace_field_add(Trace *trace, Term a, Term b) {
    node_order(&a, &b);
    return term_is_constant(a) || num_is(b, 0) ? trace_field_reduce(trace, trace_add(trace, a, b))
                                               : field_node(trace, OP_FIELD_ADD, a, b);
}

Term trace_field_sub(Trace *trace, Term a, Term b) {
    if (term_is_constant(b)) {
        return trace_field_add(trace, a, trace_field_reduce(trace, num_negate(trace->numbers, b)));
    }
    return num_equal(a, b) ? NUM_ZERO : field_node(trace, OP_FIELD_SUB, a, b);
}

Term trace_field_mul(Trace *trace, Term a, Term b) {
    node_order(&a, &b);
    return term_is_constant(a) || num_is(b, 0) || num_is(b, 1)
               ? trace_field_reduce(trace, trace_mul(trace, a, b))
               : field_node(trace, OP_FIELD_MUL, a, b);
}

Term trace_field_inverse(Trace *trace, Term a) {
    return term_is_constant(a) ? num_invert(trace->numbers, a, trace->modulus)
                               : field_node(trace, OP_FIELD_INVERSE, a, NUM_ZERO);
}
