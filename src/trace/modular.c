#include "trace/modular.h"

#include "trace/node.h"
#include "trace/wide.h"

static bool is_reduced(const Trace *trace, Term a, Term modulus) {
    return (trace_is(trace, a, OP_MOD) && num_equal(trace_node(trace, a).b, modulus)) ||
           (trace_is_natural(trace, a) &&
            num_compare(trace_range(trace, a).high, trace_range(trace, modulus).low) < 0);
}

// `quotient_bits` matters only for a modulus that is a node, whose range says too little.
static Term reduce(Trace *trace, Term a, Term modulus, uint32_t quotient_bits) {
    NumPool *numbers = trace->numbers;
    Choice choice;
    if (num_equal(modulus, trace->modulus)) {
        return trace_field_reduce(trace, a);
    }
    if (is_reduced(trace, a, modulus)) {
        return a;
    }
    if (term_is_constant(modulus) && term_is_constant(a)) {
        return num_mod(numbers, a, modulus);
    }
    if (term_is_constant(modulus) && node_is_choice(trace, a, &choice)) {
        return trace_select(trace, choice.bit, num_mod(numbers, choice.if_set, modulus),
                            num_mod(numbers, choice.if_clear, modulus));
    }
    Num high = num_sub(numbers, num_max(trace_range(trace, modulus).high, NUM_ONE), NUM_ONE);
    return node_add(trace, (Node){.op = OP_MOD,
                                  .a = a,
                                  .b = modulus,
                                  .c = num_small(term_is_node(modulus) ? quotient_bits : 0),
                                  .range.high = high});
}

Term trace_mod_reduce(Trace *trace, Term a, Term modulus) {
    return reduce(trace, a, modulus, trace_width(trace, a));
}

// Reduced operands keep the quotient by an unknown modulus short.
static Term operand(Trace *trace, Term a, Term modulus) {
    return term_is_node(modulus) ? trace_mod_reduce(trace, a, modulus) : a;
}

Term trace_mod_add(Trace *trace, Term a, Term b, Term modulus) {
    if (num_equal(modulus, trace->modulus)) {
        return trace_field_add(trace, a, b);
    }
    a = operand(trace, a, modulus);
    return reduce(trace, trace_add(trace, a, operand(trace, b, modulus)), modulus, 1);
}

Term trace_mod_sub(Trace *trace, Term a, Term b, Term modulus) {
    if (num_equal(modulus, trace->modulus)) {
        return trace_field_sub(trace, a, b);
    }
    a = term_is_node(modulus) ? trace_add(trace, operand(trace, a, modulus), modulus) : a;
    return reduce(trace, trace_sub(trace, a, operand(trace, b, modulus)), modulus, 1);
}

Term trace_mod_mul(Trace *trace, Term a, Term b, Term modulus) {
    if (num_equal(modulus, trace->modulus)) {
        return trace_field_mul(trace, a, b);
    }
    b = num_equal(a, b) || !is_reduced(trace, a, modulus) ? operand(trace, b, modulus) : b;
    Term product = trace_mul(trace, operand(trace, a, modulus), b);
    return reduce(trace, product, modulus,
                  larger(trace_width(trace, modulus), trace_width(trace, b)));
}

Term trace_mod_guess_ratio(Trace *trace, Term a, Term b, Term modulus) {
    if (term_is_constant(b)) {
        return trace_mod_mul(trace, a, num_invert(trace->numbers, b, modulus), modulus);
    }
    return num_is(a, 0)
               ? a
               : node_add(trace, (Node){.op = OP_RATIO,
                                        .a = a,
                                        .b = b,
                                        .c = modulus,
                                        .range.high = num_sub(trace->numbers, modulus, NUM_ONE)});
}

// The requirement is on `a` itself, so it does not rest on the range that it establishes.
Term trace_require_below(Trace *trace, Term a, Num bound, uint32_t failure) {
    Range range = trace_range(trace, a);
    if (num_compare(range.high, bound) < 0) {
        return a;
    }
    wide_require_less(trace, a, bound, failure);
    range.high = num_sub(trace->numbers, bound, NUM_ONE);
    return num_compare(range.low, range.high) > 0 ? NUM_ZERO
                                                  : node_add(trace, (Node){.op = OP_BOUNDED,
                                                                           .a = a,
                                                                           .b = range.low,
                                                                           .c = range.high,
                                                                           .range = range});
}
