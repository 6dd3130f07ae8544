// Bitwise operations, comparisons and selection.
#include "trace/node.h"

// A mask with more runs of ones than this is cheaper as a lookup than as slices.
enum { MAX_MASK_RUNS = 4 };
enum { WIDEST_WORD = 64, MOST_PARTS = 32 };

static const Range BIT_RANGE = {{0}, {2}};

bool node_is_choice(const Trace *trace, Term term, Choice *choice) {
    if (term_is_constant(term)) {
        return false;
    }
    const Node *node = &trace->nodes.items[term_index(term)];
    if (node->op == OP_SELECT && term_is_constant(node->b) && term_is_constant(node->c)) {
        *choice = (Choice){node->a, node->b, node->c};
        return true;
    }
    *choice = (Choice){term, NUM_ONE, NUM_ZERO};
    return trace_is_bit(trace, term);
}

bool node_map_choice(Trace *trace, Term (*construct)(Trace *, Term, Term), Term a, Term b,
                     Term *result) {
    Choice choice;
    if (!node_is_choice(trace, a, &choice)) {
        return false;
    }
    Term if_set = construct(trace, choice.if_set, b);
    *result = trace_select(trace, choice.bit, if_set, construct(trace, choice.if_clear, b));
    return true;
}

Term trace_not(Trace *trace, Term bit) {
    if (term_is_constant(bit)) {
        return num_small(num_is(bit, 0));
    }
    if (trace_is(trace, bit, OP_NOT)) {
        return trace_node(trace, bit).a;
    }
    return node_add(trace, (Node){.op = OP_NOT, .a = bit, .range = BIT_RANGE});
}

static bool are_opposite(const Trace *trace, Term older, Term newer) {
    return trace_is(trace, newer, OP_NOT) && num_equal(trace_node(trace, newer).a, older);
}

static bool are_disjoint(const Trace *trace, Term a, Term b) {
    return trace_fits(trace, a, trace_zeros(trace, b)) ||
           trace_fits(trace, b, trace_zeros(trace, a));
}

static bool and_as_slices(Trace *trace, Term a, Num mask, Term *result) {
    NumView view;
    mpz_srcptr bits = num_view(&view, mask);
    uint32_t width = smaller(num_width(mask), trace_width(trace, a));
    mp_bitcnt_t starts[MAX_MASK_RUNS];
    size_t runs = 0;
    for (mp_bitcnt_t at = mpz_scan1(bits, 0); at < width;
         at = mpz_scan1(bits, mpz_scan0(bits, at))) {
        if (runs == MAX_MASK_RUNS) {
            return false;
        }
        starts[runs++] = at;
    }
    *result = NUM_ZERO;
    for (size_t run = 0; run < runs; run++) {
        uint32_t start = (uint32_t)starts[run];
        Term slice = trace_bits(trace, a, start, (uint32_t)mpz_scan0(bits, start) - start);
        *result = trace_concat(trace, *result, start, slice);
    }
    return true;
}

static bool and_with_choice(Trace *trace, Term a, Term b, Term *result) {
    // Between bits, the selection would turn back into this AND.
    return !(trace_is_bit(trace, a) && trace_is_bit(trace, b)) &&
           (node_map_choice(trace, trace_and, a, b, result) ||
            node_map_choice(trace, trace_and, b, a, result));
}

Term trace_and(Trace *trace, Term a, Term b) {
    node_order(&a, &b);
    if (term_is_constant(a)) {
        return num_and(trace->numbers, a, b);
    }
    if (are_opposite(trace, a, b) || are_disjoint(trace, a, b)) {
        return NUM_ZERO;
    }
    Term result = a;
    if (num_equal(a, b) || and_with_choice(trace, a, b, &result) ||
        (term_is_constant(b) && and_as_slices(trace, a, b, &result))) {
        return result;
    }
    return node_add(trace, (Node){.op = OP_AND,
                                  .zeros = larger(trace_zeros(trace, a), trace_zeros(trace, b)),
                                  .a = a,
                                  .b = b,
                                  .range.high = num_min(trace_range(trace, a).high,
                                                        trace_range(trace, b).high)});
}

// OR and XOR are linear in the operands and their AND; as nodes they only have better bounds.
static Term add_either(Trace *trace, Op op, Term a, Term b) {
    Term both = trace_and(trace, a, b);
    Range x = trace_range(trace, a);
    Range y = trace_range(trace, b);
    uint32_t width = larger(num_width(x.high), num_width(y.high));
    Range range = {
        op == OP_OR ? num_max(x.low, y.low) : NUM_ZERO,
        num_min(num_all_ones(trace->numbers, width), num_add(trace->numbers, x.high, y.high))};
    if (num_is(both, 0) && num_width(num_add(trace->numbers, x.high, y.high)) == width) {
        return trace_add(trace, a, b);
    }
    return node_add(trace, (Node){.op = (uint8_t)op,
                                  .zeros = smaller(trace_zeros(trace, a), trace_zeros(trace, b)),
                                  .a = a,
                                  .b = b,
                                  .c = both,
                                  .range = range});
}

// Whether `mask` is a constant run of low ones that covers `a`.
static bool covers(Trace *trace, Term mask, Term a) {
    return term_is_constant(mask) && trace_fits(trace, a, num_width(mask)) &&
           num_equal(mask, num_all_ones(trace->numbers, num_width(mask)));
}

Term trace_or(Trace *trace, Term a, Term b) {
    node_order(&a, &b);
    if (term_is_constant(a)) {
        return num_or(trace->numbers, a, b);
    }
    if (are_opposite(trace, a, b)) {
        return NUM_ONE;
    }
    Term result = b;
    if (num_equal(a, b) || covers(trace, b, a) ||
        (term_is_constant(b) && node_map_choice(trace, trace_or, a, b, &result))) {
        return result;
    }
    return add_either(trace, OP_OR, a, b);
}

Term trace_xor(Trace *trace, Term a, Term b) {
    node_order(&a, &b);
    if (term_is_constant(a)) {
        return num_xor(trace->numbers, a, b);
    }
    Term result = NUM_ZERO;
    if (num_equal(a, b) ||
        (term_is_constant(b) && node_map_choice(trace, trace_xor, a, b, &result))) {
        return result;
    }
    return covers(trace, b, a) ? trace_sub(trace, b, a) : add_either(trace, OP_XOR, a, b);
}

// An optimiser turns a == 0 && b == c into (a | b ^ c) == 0, which would take wide values apart.
static Term is_zero_by_parts(Trace *trace, Term a, int *budget) {
    Node node = term_is_node(a) ? trace_node(trace, a) : (Node){0};
    if (node.op == OP_XOR) {
        return trace_equal(trace, node.a, node.b);
    }
    if (node.op != OP_OR) {
        return trace_is_zero(trace, a);
    }
    if ((*budget)-- <= 0) {
        return node_add(trace, (Node){.op = OP_IS_ZERO, .a = a, .range = BIT_RANGE});
    }
    Term first = is_zero_by_parts(trace, node.a, budget);
    return trace_and(trace, first, is_zero_by_parts(trace, node.b, budget));
}

Term trace_is_zero(Trace *trace, Term a) {
    Range range = trace_range(trace, a);
    if (term_is_constant(a) || num_sign(range.low) > 0 || num_sign(range.high) < 0) {
        return num_small(num_is(a, 0));
    }
    Choice choice;
    if (node_is_choice(trace, a, &choice)) {
        return trace_select(trace, choice.bit, num_small(num_is(choice.if_set, 0)),
                            num_small(num_is(choice.if_clear, 0)));
    }
    Node node = trace_node(trace, a);
    if (node.op == OP_MUL && term_is_constant(node.b)) {
        return trace_is_zero(trace, node.a);
    }
    if ((node.op == OP_OR || node.op == OP_XOR) && num_width(range.high) > WIDEST_WORD) {
        int budget = MOST_PARTS;
        return is_zero_by_parts(trace, a, &budget);
    }
    // Wrapping a small signed number leaves only zero at zero.
    if (node.op == OP_BITS && num_is(node.b, 0) &&
        trace_width(trace, node.a) < term_count(node.c)) {
        return trace_is_zero(trace, node.a);
    }
    if (node.op == OP_ADD && term_is_constant(node.b) &&
        num_trailing_zeros(node.b) < trace_zeros(trace, node.a)) {
        return NUM_ZERO;
    }
    return node_add(trace, (Node){.op = OP_IS_ZERO, .a = a, .range = BIT_RANGE});
}

Term trace_equal(Trace *trace, Term a, Term b) {
    if (term_is_constant(a) && term_is_constant(b)) {
        return num_small(num_equal(a, b));
    }
    node_order(&a, &b);
    return trace_is_zero(trace, trace_sub(trace, a, b));
}

Term trace_less(Trace *trace, Term a, Term b) {
    if (term_is_constant(a) && term_is_constant(b)) {
        return num_small(num_compare(a, b) < 0);
    }
    Range x = trace_range(trace, a);
    Range y = trace_range(trace, b);
    if (num_compare(x.high, y.low) < 0 || num_compare(x.low, y.high) >= 0) {
        return num_small(num_compare(x.high, y.low) < 0);
    }
    Term difference = trace_sub(trace, a, b);
    Range range = trace_range(trace, difference);
    Term low;
    Term negative;
    if (num_is(range.high, 0)) {
        return trace_not(trace, trace_is_zero(trace, difference));
    }
    if (num_is(range.low, -1)) {
        return trace_equal(trace, difference, range.low);
    }
    if (node_shows_sign(trace, difference, &low, &negative)) {
        return negative;
    }
    uint32_t width = trace_width(trace, difference);
    Term natural = trace_add(trace, difference, num_power_of_two(trace->numbers, width));
    return trace_not(trace, trace_bits(trace, natural, width, 1));
}

Term trace_arm(const Trace *trace, Term term, Term bit, bool is_set) {
    if (trace_is(trace, term, OP_SELECT) && num_equal(trace_node(trace, term).a, bit)) {
        return is_set ? trace_node(trace, term).b : trace_node(trace, term).c;
    }
    return term;
}

Term trace_merge(Trace *trace, Term bit, Term if_set, Term if_clear) {
    if (term_is_constant(bit)) {
        return num_is(bit, 0) ? if_clear : if_set;
    }
    if (trace_is(trace, bit, OP_NOT)) {
        return trace_merge(trace, trace_node(trace, bit).a, if_clear, if_set);
    }
    if_set = trace_arm(trace, if_set, bit, true);
    if_clear = trace_arm(trace, if_clear, bit, false);
    if (num_equal(if_set, if_clear)) {
        return if_set;
    }
    Range x = trace_range(trace, if_set);
    Range y = trace_range(trace, if_clear);
    return node_add(
        trace, (Node){.op = OP_SELECT,
                      .zeros = smaller(trace_zeros(trace, if_set), trace_zeros(trace, if_clear)),
                      .a = bit,
                      .b = if_set,
                      .c = if_clear,
                      .range = {num_min(x.low, y.low), num_max(x.high, y.high)}});
}

Term trace_select(Trace *trace, Term bit, Term if_set, Term if_clear) {
    if (term_is_constant(bit) || num_equal(if_set, if_clear) || !trace_is_bit(trace, if_set) ||
        !trace_is_bit(trace, if_clear) || (term_is_node(if_set) && term_is_node(if_clear))) {
        return trace_merge(trace, bit, if_set, if_clear);
    }
    if (term_is_constant(if_set) && term_is_constant(if_clear)) {
        return num_is(if_set, 1) ? bit : trace_not(trace, bit);
    }
    if (term_is_constant(if_set)) {
        return num_is(if_set, 1) ? trace_or(trace, bit, if_clear)
                                 : trace_and(trace, trace_not(trace, bit), if_clear);
    }
    return num_is(if_clear, 1) ? trace_or(trace, trace_not(trace, bit), if_set)
                               : trace_and(trace, bit, if_set);
}
